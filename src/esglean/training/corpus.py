"""A recipe's data, split so that no company stands on both sides."""

import hashlib
from dataclasses import dataclass

from esglean.errors import InputError
from esglean.labelled import LabelledPage, read_labelled
from esglean.training.more_labels import read_more_labels
from esglean.training.recipe import Recipe
from esglean.training.settings import Lexical, Tagger


@dataclass(frozen=True)
class Corpus:
    training: list[LabelledPage]
    validation: list[LabelledPage]


def load_corpus(recipe: Recipe) -> Corpus:
    data = recipe.data
    path = recipe.locate(data.labelled)
    pages = read_labelled(path, data.languages)
    companies = {page[0].company for page in pages}
    if len(companies) < 2:
        raise InputError(
            path,
            "training needs two companies or more, so that one can be held out. "
            'Give each unit its "company".',
        )
    held_out = validation_companies(companies, data.validation_share)
    training = [page for page in pages if page[0].company not in held_out]
    validation = [page for page in pages if page[0].company in held_out and not page[0].targeted]
    if isinstance(recipe.method, Lexical) and not all(page[0].has_topics for page in pages):
        raise InputError(path, 'it has no "topics". Label them, or train a [tagger] on it.')
    if isinstance(recipe.method, Tagger):  # it would learn that the other reports have none
        training = [page for page in training if page[0].has_initiatives]
        validation = [page for page in validation if page[0].has_initiatives]
    by_topic = pages[0][0].has_topics and not isinstance(recipe.method, Tagger)
    wanted = "a topic" if by_topic else "an initiative"
    if data.more_labels:
        sources = recipe.locate(data.more_labels), recipe.locate(data.unlabelled)
        training += read_more_labels(*sources, held_out)
    training = _share_of(training, data.training_share)
    for side, part in (("training", training), ("validation", validation)):
        units = [unit for page in part for unit in page]
        if len({bool(unit.topics if by_topic else unit.initiative) for unit in units}) < 2:
            raise InputError(
                path, f"the {side} companies need units with {wanted} and without. Label more."
            )
    return Corpus(training, validation)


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
