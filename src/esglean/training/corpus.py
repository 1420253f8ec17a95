"""A recipe's data, split so that no company stands on both sides."""

import hashlib
from dataclasses import dataclass

from esglean.errors import InputError
from esglean.labelled import LabelledPage, read_labelled
from esglean.training.recipe import Recipe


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
    for side, part in (("training", training), ("validation", validation)):
        if len({bool(unit.topics) for page in part for unit in page}) < 2:
            raise InputError(
                path, f"the {side} companies need units with a topic and without. Label more."
            )
    return Corpus(training, validation)


def validation_companies(companies: set[str], share: float) -> set[str]:
    """Chosen by a hash of the name, not by the seed, so that all recipes share one split."""
    shuffled = sorted(companies, key=lambda name: hashlib.sha256(name.encode()).digest())
    return set(shuffled[: min(max(round(share * len(companies)), 1), len(companies) - 1)])
