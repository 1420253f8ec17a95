"""`audit`: the labels of a file that are most likely wrong."""

import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from os import PathLike
from pathlib import Path

from esglean.errors import InputError, UsageError
from esglean.labelled import labelled_files, read_labelled
from esglean.models.card import Card
from esglean.models.catalogue import ModelChoice, resolve_model
from esglean.progress import Progress, silent
from esglean.storage import sha256_of, user_path
from esglean.taxonomy import select_topics
from esglean.training.audit import confident
from esglean.training.audit.records import Audit, Doubt, Noise, noise_of
from esglean.training.audit.scoring import FEWEST_LABELS, Scored, scored_by_language

log = logging.getLogger(__name__)


def audit(
    path: str | PathLike[str],
    *,
    topics: str | Iterable[str] | None = None,
    model: ModelChoice = None,
    languages: str | Iterable[str] | None = None,
    progress: Progress = silent,
) -> Audit:
    """Rank the topic labels of a file or folder that are most likely wrong.

    They are scored out of fold, by a learner that sees only this file. With `model`, its scores
    are used instead, which is sound only if it never learnt from these labels.

    >>> doubt = esglean.audit("labelled.jsonl", model="lexical").doubts[0]
    >>> doubt.text, doubt.topic, doubt.given
    ('Revenue rose again.', 'water', True)
    """
    chosen, file = select_topics(topics), user_path(path)
    scorer = None if model is None else resolve_model(model)
    card = scorer.card if scorer else None
    if card and not card.topics:
        raise UsageError(f"The model {card.name} gives no topics. Name another, or none.")
    wanted = [languages] if isinstance(languages, str) else list(languages or ())
    pages = read_labelled(file, () if "all" in wanted else wanted)
    if not any(unit.topics for page in pages for unit in page):
        raise InputError(file, 'no unit has "topics", and only those are audited. Label some.')
    if card and _has_learnt(card, file):
        log.warning(
            "%s: the model %s was trained on this file, so it repeats its mistakes, and the audit "
            "will miss them. Name no model.",
            *(file, card.name),
        )
    parts, noise = list(scored_by_language(pages, scorer, progress)), dict[str, Noise]()
    for part in parts:
        estimates = noise_of(part.given, part.scores, part.known, part.checked)
        for topic, one in zip(part.topics, estimates, strict=True):
            if topic in chosen and one != Noise():
                noise[topic] = noise.get(topic, Noise()) + one
    if not any(one.yes for one in noise.values()):
        raise InputError(file, _why_unchecked(card))
    doubts = (doubt for part in parts for doubt in _doubts(part) if doubt.topic in chosen)
    return Audit(
        doubts=tuple(sorted(doubts, key=attrgetter("confidence"))),
        noise=noise,
        method=_method(parts, card),
        file=file.absolute(),
    )


def _has_learnt(card: Card, path: Path) -> bool:
    """A card holds the hash of each file that it was trained on."""
    return any(sha256_of(file) in json.dumps(card.data) for file in labelled_files(path))


def _why_unchecked(card: Card | None) -> str:
    if card:
        return (
            f"{card.name} can check none of these labels. It needs units with and without one of "
            f"its topics, in {' or '.join(card.languages) or 'any language'}. Name another model."
        )
    return (
        f"no topic can be learnt from it alone. That takes at least {FEWEST_LABELS} units with the "
        f"topic and {FEWEST_LABELS} without, on several pages. Label more, or give --model."
    )


def _method(parts: Sequence[Scored], card: Card | None) -> str:
    if card:
        return f"The scores are those of {card.name}: sound only if it never learnt these labels."
    ways = dict.fromkeys(part.held_out_by for part in parts if part.checked.any())
    apart = ", each language apart" if parts[1:] else ""
    return f"The scores are out of fold, by {' or '.join(ways)}, from this file alone{apart}."


def _doubts(part: Scored) -> Iterator[Doubt]:
    for row, column in confident.ranked(part.given, part.scores, part.doubts).tolist():
        unit = part.units[row]
        yield Doubt(
            topic=part.topics[column],
            given=bool(part.given[row, column]),
            score=round(float(part.scores[row, column]), 4),
            text=unit.text,
            report=unit.report,
            company=unit.company,
            page=unit.page,
            line=unit.line,
        )
