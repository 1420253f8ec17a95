"""Pages as tokens with targets, and the pages that training makes up from them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from esglean.evaluation.metrics import label_matrix
from esglean.labelled import LabelledPage, labelled_spans
from esglean.labelled.known import known_initiatives, known_topics
from esglean.models.spans import BEGIN, INSIDE, OUTSIDE, SINGLE, TAG_COUNT, tags_of
from esglean.taxonomy import KINDS, SDGS, TOPICS

# A label that names its own subject, and then values.
_NAMED_ROW = re.compile(r"(?=.{,160}$)(?=(.*?[^\W\d_]{4,}\b){2}|.*[\u4e00-\u9fff]{4}).*\d[%)]?$")


@dataclass(frozen=True)
class Example:
    """Each target has a row for each unit.

    topics, relevant, goals: 1 for each label.
    kinds: 1 for the unit's kind, if it has one.
    moves: 1 for its pair of (previous tag, tag).
    topics_known: 1 for each topic that is labelled, either way.
    known: whether `relevant` is labelled, its page has tags, and its goals are labelled.
    open: 1 if it may have any tag, on a page where other units' tags are labelled.
    partial: 1 if some of its labels may be missing, such as its kind.
    row: 1 if it looks like a table's row that can be understood alone.
    taught, taught_weight: a teacher's logit for each topic, if there is a teacher, and its weight.
    """

    tokens: list[list[int]]
    targets: dict[str, np.ndarray]


def targets_of(page: LabelledPage) -> dict[str, np.ndarray]:
    tags = tags_of(labelled_spans(page), len(page))
    moves = np.zeros((len(page), TAG_COUNT, TAG_COUNT))
    moves[np.arange(len(page)), np.r_[OUTSIDE, tags[:-1]], tags] = 1
    topics_known, tags_known = known_topics(page, list(TOPICS)), np.array(known_initiatives(page))
    targets = {
        "topics": label_matrix([unit.topics for unit in page], list(TOPICS)),
        "topics_known": topics_known,
        "relevant": np.array([[bool(unit.topics)] for unit in page]),
        "kinds": label_matrix([[unit.kind] for unit in page], list(KINDS)),
        "goals": label_matrix([unit.sdgs for unit in page], list(SDGS)),
        "moves": moves,
        "known": np.array(
            [
                [bool(unit.topics) or row.all(), tags_known.any(), bool(unit.sdgs)]
                for unit, row in zip(page, topics_known, strict=True)
            ]
        ),
        "row": np.array([bool(_NAMED_ROW.match(unit.text)) for unit in page]),
        "open": ~tags_known & tags_known.any(),
        "partial": np.array([unit.not_topics is not None for unit in page]) | ~tags_known.all(),
    }
    return {name: values.astype(np.float32) for name, values in targets.items()}


def excerpt(page: Example, start: int, length: int) -> Example:
    """About `length` units from `start`, widened so that no initiative is cut."""
    goes_on = page.targets["moves"][:, :, [BEGIN, INSIDE]].sum(axis=(1, 2)) > 0.5
    while start > 0 and goes_on[start - 1]:
        start -= 1
    end = min(start + length, len(goes_on))
    while end < len(goes_on) and goes_on[end - 1]:
        end += 1
    targets = {name: values[start:end] for name, values in page.targets.items()}
    return Example(page.tokens[start:end], targets)


def cut_up(page: Example, length: int) -> Iterator[Example]:
    """A page in excerpts of about `length` units."""
    start = 0
    while start < len(page.tokens):
        yield (part := spliced([excerpt(page, start, length)]))  # to start outside any span
        start += len(part.tokens)


def spliced(parts: Sequence[Example]) -> Example:
    """One page from excerpts of many. Most real pages keep to one subject, and a network that
    sees only those gives a unit its neighbours' topic, whatever the unit says."""
    targets = {
        name: np.concatenate([part.targets[name] for part in parts]) for name in parts[0].targets
    }
    moves, previous, place = targets["moves"], np.eye(TAG_COUNT)[OUTSIDE], 0
    for part in parts:
        moves[place] = np.outer(previous, moves[place].sum(axis=0))
        place += len(part.tokens)
        previous = moves[place - 1].sum(axis=0)
    return Example([unit for part in parts for unit in part.tokens], targets)


def alone(page: Example, unit: int) -> Example:
    """One unit with no context. Alone, only the action of an initiative is still one."""
    targets = {name: values[unit : unit + 1].copy() for name, values in page.targets.items()}
    in_initiative = 1 - targets["moves"][0, :, OUTSIDE].sum()
    share = in_initiative * targets["kinds"][0, list(KINDS).index("action")]
    kinds = targets["kinds"] if targets["partial"][0] else page.targets["kinds"]
    if not kinds.any():  # then only an initiative of one unit shows its action
        share = targets["moves"][0, :, SINGLE].sum()
        targets["known"][0, 1] *= share == in_initiative
    targets["moves"][:] = 0
    targets["moves"][0, OUTSIDE, [OUTSIDE, SINGLE]] = 1 - share, share
    return Example([page.tokens[unit]], targets)
