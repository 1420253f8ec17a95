"""A goals recipe's texts, split into training and validation."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from esglean.errors import InputError
from esglean.labelled import read_labelled
from esglean.training.goals import sources
from esglean.training.goals.settings import Goals
from esglean.training.goals.sources import Sample, columns, goals_in, words_of
from esglean.training.recipe import Recipe

_SPLITS = ("training", "validation")
_SHARED_WORDS = 10  # so many in a row are a quotation, not a coincidence


@dataclass(frozen=True)
class GoalsCorpus:
    training: list[Sample]
    validation: list[Sample]
    excluded: int  # training texts that were dropped because an outside test has them


def load_goals_corpus(recipe: Recipe, settings: Goals) -> GoalsCorpus:
    pages = read_labelled(recipe.locate(recipe.data.labelled), recipe.data.languages)
    found = [*sources.initiatives(pages), *sources.unrelated(pages)]
    if settings.abstracts:
        folder = recipe.locate(settings.abstracts)
        found += [*sources.abstracts(folder), *sources.definitions(folder)]
    if settings.sentences:
        found += sources.sentences(recipe.locate(settings.sentences))
    published = _merged(found)

    splits: dict[str, list[Sample]] = {split: [] for split in _SPLITS}
    written = recipe.locate(settings.written)
    for split, sample in _judged(written, "text", "written"):
        splits[split].append(sample)
    for split, samples in splits.items():
        if not any(sample.goals for sample in samples):
            raise InputError(written, f"no {split} text has a goal. Add some.")
    if settings.relabelled:
        path = recipe.locate(settings.relabelled)
        for split, sample in _judged(path, "id", "relabelled"):
            if sample.text not in published:
                raise InputError(path, f"no other text has the id {sample.text}. Remove its line.")
            splits[split].append(replace(sample, text=published.pop(sample.text).text))

    limits = {"abstracts": settings.abstract_texts, "unrelated": settings.unrelated_texts}
    training = splits["training"] + list(_limited(published, limits))
    outside = [recipe.locate(name) for name in settings.exclude]
    kept = without(training, (text for path in outside for (text,) in columns(path, "text")))
    return GoalsCorpus(
        training=without(kept, (sample.text for sample in splits["validation"])),
        validation=splits["validation"],
        excluded=len(training) - len(kept),
    )


def without(samples: Iterable[Sample], texts: Iterable[str]) -> list[Sample]:
    """The samples that neither are one of `texts` nor share a run of words with one."""
    taken = {run for text in texts for run in _runs(text)}
    return [sample for sample in samples if taken.isdisjoint(_runs(sample.text))]


def _runs(text: str) -> Iterator[tuple[str, ...]]:
    words = words_of(text)
    for start in range(max(len(words) - _SHARED_WORDS, 0) + 1):
        yield tuple(words[start : start + _SHARED_WORDS])


def _merged(samples: Iterable[Sample]) -> dict[str, Sample]:
    """A set with one goal a row repeats a text that has several."""
    by_id: dict[str, Sample] = {}
    for sample in samples:
        first = by_id.get(sample.id, sample)
        by_id[sample.id] = replace(first, goals=first.goals | sample.goals)
    return by_id


def _limited(samples: dict[str, Sample], limits: dict[str, int]) -> Iterator[Sample]:
    """Ids are hashes, so their order is a fair draw."""
    seen: Counter[str] = Counter()
    for _, sample in sorted(samples.items()):
        seen[sample.source] += 1
        if seen[sample.source] <= limits.get(sample.source, len(samples)):
            yield sample


def _judged(path: Path, key: str, source: str) -> Iterator[tuple[str, Sample]]:
    for text, split, *cells in columns(path, key, "split", "goals", "near", "unsure"):
        if split not in _SPLITS:
            raise InputError(path, f"the split is {split!r}. Use {' or '.join(_SPLITS)}.")
        yield split, Sample(text, source, *(goals_in(cell, path) for cell in cells))
