"""A recipe's data, split so that no company stands on both sides."""

import hashlib
import logging
from dataclasses import dataclass, replace
from pathlib import Path

from esglean.errors import InputError
from esglean.labelled import LabelledPage, LabelledUnit, read_labelled
from esglean.labelled.known import known_initiatives, learnable_topics
from esglean.taxonomy import TOPICS
from esglean.training.audit.pruning import pruned
from esglean.training.more_labels import read_more_labels, read_unlabelled
from esglean.training.recipe import Recipe
from esglean.training.sentence_labels import read_sentence_labels
from esglean.training.settings import Lexical, Tagger
from esglean.wording import counted

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Corpus:
    training: list[LabelledPage]
    validation: list[LabelledPage]


def load_corpus(recipe: Recipe) -> Corpus:
    data = recipe.data
    path = recipe.locate(data.labelled)
    pages = read_labelled(path, data.languages)
    companies = {page[0].company for page in pages}
    _check_names(recipe, companies)
    if len(companies) < 2:
        raise InputError(
            path,
            "training needs two companies or more, so that one can be held out. "
            'Give each unit its "company".',
        )
    held_out = validation_companies(companies, data.validation_share) | set(data.also_validate_on)
    training = [page for page in pages if page[0].company not in held_out]
    validation = [page for page in pages if page[0].company in held_out and not page[0].targeted]
    has_topics = any(
        unit.topics or unit.not_topics or (unit.has_topics and unit.not_topics is None)
        for page in pages
        for unit in page
    )
    if isinstance(recipe.method, Lexical) and not (
        has_topics and all(page[0].has_topics for page in pages)
    ):
        raise InputError(path, 'it has no "topics". Label them, or train a [tagger] on it.')
    if isinstance(recipe.method, Tagger):  # it would learn that the other reports have none
        _check_for_tagger(pages, path)
        training = [page for page in training if all(known_initiatives(page))]
        validation = [page for page in validation if all(known_initiatives(page))]
    by_topic = has_topics and pages[0][0].has_topics and not isinstance(recipe.method, Tagger)
    wanted = "a topic" if by_topic else "an initiative"
    for labels in data.more_labels:
        sources = recipe.locate(labels), recipe.locate(data.unlabelled)
        training += read_more_labels(*sources, held_out)
    if data.sentences:
        sources = recipe.locate(data.sentence_labels), recipe.locate(data.sentences)
        training += read_sentence_labels(*sources, data.sentence_language)
    training = _share_of(training, data.training_share)
    if data.without_topics:
        training, validation = (
            [[_without(unit, data.without_topics) for unit in page] for page in part]
            for part in (training, validation)
        )
    for side, part in (("training", training), ("validation", validation)):
        units = [unit for page in part for unit in page]
        if len(_topic_answers(units) if by_topic else _initiative_answers(units)) < 2:
            raise InputError(
                path, f"the {side} companies need units with {wanted} and without. Label more."
            )
    if by_topic:
        _check_topics(training, validation, path)
    if data.prune and not by_topic:
        raise InputError(path, "`prune` doubts topics, and this file has none. Take it out.")
    return Corpus(pruned(training) if data.prune else training, validation)


def unlabelled_pages(recipe: Recipe, corpus: Corpus) -> list[LabelledPage]:
    """Those of the training companies that have no labels, for a teacher to label."""
    if not recipe.data.unlabelled:
        return []
    companies = {page[0].company for page in corpus.training}
    labelled = {(page[0].report, page[0].page) for page in corpus.training}
    pages = [
        page
        for page in read_unlabelled(recipe.locate(recipe.data.unlabelled))
        if page[0].company in companies and (page[0].report, page[0].page) not in labelled
    ]
    return _share_of(pages, recipe.data.training_share) if pages else []


def _check_names(recipe: Recipe, companies: set[str]) -> None:
    data = recipe.data
    for key, named, known in (
        ("also_validate_on", data.also_validate_on, companies),
        ("without_topics", data.without_topics, set(TOPICS)),
    ):
        if unknown := sorted(set(named) - known):
            raise InputError(
                recipe.path,
                f"`{key}` names {unknown[0]!r}. Choose among: {', '.join(sorted(known))}.",
            )


def _without(unit: LabelledUnit, hidden: tuple[str, ...]) -> LabelledUnit:
    """As if nobody had thought of those topics. A kind or a goal would give them away."""
    kept = tuple(topic for topic in unit.topics if topic not in hidden)
    others = TOPICS if unit.not_topics is None and unit.has_topics else unit.not_topics or ()
    return replace(
        unit,
        topics=kept,
        not_topics=tuple(topic for topic in others if topic not in (*hidden, *kept)),
        kind=unit.kind if kept else None,
        sdgs=unit.sdgs if kept and kept == unit.topics else (),
    )


def _topic_answers(units: list[LabelledUnit]) -> set[bool]:
    """Which of yes and no occur. A unit that nobody labelled gives neither."""
    whole = {bool(unit.topics) for unit in units if unit.topics or unit.not_topics is None}
    return whole | {False for unit in units if unit.not_topics}


def _initiative_answers(units: list[LabelledUnit]) -> set[bool]:
    return {bool(unit.initiative) for unit in units if unit.has_initiatives}


def _check_topics(training: list[LabelledPage], validation: list[LabelledPage], path: Path) -> None:
    learnt = set(learnable_topics([unit for page in training for unit in page]))
    if not learnt:
        raise InputError(
            path,
            'no topic is in both the "topics" and the "not_topics" of the training companies. '
            "Label units with a topic and without that same topic.",
        )
    units = [unit for page in validation for unit in page]
    has_no = any(one.not_topics is None or learnt.intersection(one.not_topics) for one in units)
    if not (has_no and any(learnt.intersection(unit.topics) for unit in units)):
        raise InputError(
            path,
            f"the validation companies ({', '.join(sorted({unit.company for unit in units}))}) "
            f"need units with and without a topic that can be learnt: {', '.join(sorted(learnt))}. "
            "Label more.",
        )


def _check_for_tagger(pages: list[LabelledPage], path: Path) -> None:
    """The tagger has no way to leave one unit's tag open."""
    partial = sum(len(set(known_initiatives(page))) > 1 for page in pages)
    if partial and not any(all(known_initiatives(page)) for page in pages):
        raise InputError(
            path,
            "a [tagger] needs pages whose initiatives are all labelled, and there is none. "
            "Train an [encoder], which can learn from part of a page.",
        )
    if partial:
        log.warning("%s: the tagger leaves out %s.", path, counted(partial, "partly labelled page"))


def validation_companies(companies: set[str], share: float) -> set[str]:
    """Chosen by a hash of the name, not by the seed, so that all recipes share one split."""
    shuffled = sorted(companies, key=_digest)
    return set(shuffled[: min(max(round(share * len(companies)), 1), len(companies) - 1)])


def _share_of(pages: list[LabelledPage], share: float) -> list[LabelledPage]:
    """A smaller share is part of every larger one."""
    drawn = sorted(range(len(pages)), key=lambda index: _digest(str(index)))
    return [pages[index] for index in sorted(drawn[: max(round(share * len(pages)), 1)])]


def _digest(name: str) -> bytes:
    return hashlib.sha256(name.encode()).digest()
