"""Labelled pages beside scores from a model that did not learn their labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from esglean.assessment import predict
from esglean.evaluation.metrics import label_matrix
from esglean.labelled import LabelledPage, LabelledUnit
from esglean.labelled.known import known_topics
from esglean.labelled.reader import base_language
from esglean.models.protocol import Model
from esglean.progress import Progress, silent, titled
from esglean.taxonomy import TOPICS
from esglean.training.audit import confident
from esglean.training.audit.folds import folds_of
from esglean.training.audit.learner import as_logits, blended, out_of_fold, words_of
from esglean.training.calibration import fit_platt

# Where the learner cannot tell a topic, half of its labels would be doubted for that alone.
FEWEST_LABELS = 10
_LEAST_AUC = 0.7


@dataclass(frozen=True, kw_only=True)
class Scored:
    """Units of one language, with a row for each, and a column for each of the `topics`.

    Of the `known` pairs, only the `checked` ones have a score that can speak against a label.
    `held_out_by` is empty if the scores are a model's own.
    """

    language: str
    units: Sequence[LabelledUnit]
    topics: Sequence[str]
    given: np.ndarray
    known: np.ndarray
    checked: np.ndarray
    scores: np.ndarray
    held_out_by: str = ""

    @cached_property
    def doubts(self) -> np.ndarray:
        return confident.doubted(self.given, self.scores, self.checked)


def scored_by_language(
    pages: Sequence[LabelledPage], model: Model | None = None, progress: Progress = silent
) -> Iterator[Scored]:
    """Each language apart: among others, all labels of a rare one would look unlikely."""
    languages: dict[str, list[LabelledPage]] = {}
    for page in pages:
        languages.setdefault(base_language(page[0].language), []).append(page)
    for language, its in languages.items():
        told = titled(progress, f"({language})") if len(languages) > 1 and language else progress
        yield _by_model(language, its, model, told) if model else _by_the_file(language, its, told)


def _by_the_file(language: str, pages: list[LabelledPage], progress: Progress) -> Scored:
    units, topics = [unit for page in pages for unit in page], list(TOPICS)
    given, known = label_matrix([one.topics for one in units], topics), known_topics(units, topics)
    numbers = np.repeat(np.arange(len(pages)), list(map(len, pages)))
    held_out_by, folds = folds_of(
        {
            "company": [page[0].company for page in pages for _ in page],
            "report": [page[0].report for page in pages for _ in page],
            "page": numbers.tolist(),
        }
    )
    scores, checked = np.zeros(given.shape), np.zeros_like(known)
    columns = np.flatnonzero(confident.label_counts(given, known).min(axis=1) >= FEWEST_LABELS)
    if columns.size:
        labels, stated = given[:, columns], known[:, columns]
        words = words_of([unit.text for unit in units])
        parts = out_of_fold(words, numbers, labels, stated, folds, progress)
        logits = as_logits(blended(parts, labels, stated))
        slopes, offsets = fit_platt(logits, labels, stated)
        scores[:, columns] = expit(logits * slopes + offsets)
    for column in columns:
        rows = known[:, column]
        if roc_auc_score(given[rows, column], scores[rows, column]) >= _LEAST_AUC:
            checked[:, column] = rows
    return Scored(
        language=language,
        units=units,
        topics=topics,
        given=given,
        known=known,
        checked=checked,
        scores=scores,
        held_out_by=held_out_by,
    )


def _by_model(language: str, pages: list[LabelledPage], model: Model, progress: Progress) -> Scored:
    units, topics = [unit for page in pages for unit in page], list(TOPICS)
    given, known = label_matrix([one.topics for one in units], topics), known_topics(units, topics)
    scores, checked = np.zeros(given.shape), np.zeros_like(known)
    if not language or model.card.covers(language):
        columns = [topics.index(topic) for topic in model.card.topics]
        scores[:, columns] = predict(model, pages, progress).topic_scores
        checked[:, columns] = known[:, columns]
    return Scored(
        language=language,
        units=units,
        topics=topics,
        given=given,
        known=known,
        checked=checked & confident.label_counts(given, known).all(axis=1),
        scores=scores,
    )
