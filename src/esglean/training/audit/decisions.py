"""Analysts' decisions beside scores from heads that did not learn them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from esglean.progress import Progress, silent, tracked
from esglean.training.audit import confident
from esglean.training.audit.folds import folds_of
from esglean.training.feedback.fitting import fit_head
from esglean.training.feedback.lessons import Background, Lessons


@dataclass(frozen=True)
class HeldOut:
    """A row for each decision and a column for each topic, of which one is `known`."""

    given: np.ndarray
    scores: np.ndarray
    known: np.ndarray
    by: str

    @property
    def checked(self) -> np.ndarray:
        """Both answers must occur: each sets the threshold that the other is measured by."""
        return np.asarray(self.known & confident.label_counts(self.given, self.known).all(axis=1))

    @property
    def doubts(self) -> np.ndarray:
        return confident.doubted(self.given, self.scores, self.checked)


def held_out(
    lessons: Lessons, reports: Sequence[object], background: Background, progress: Progress = silent
) -> HeldOut:
    """Of decisions on topics. Where no other fold decided a topic, the base model scores it."""
    by, folds = folds_of(
        {"company": lessons.company.tolist(), "report": reports, "page": lessons.page.tolist()}
    )
    scores = np.zeros(lessons.topics.shape)
    for held in tracked(folds, len(folds), "Auditing", progress):
        is_taught = np.isin(lessons.question, lessons.question[held])
        is_taught[held] = False
        head = fit_head(lessons[is_taught], background)
        scores[held] = head.topics(lessons.topics[held], lessons.vectors[held])
    known = lessons.question[:, None] == np.arange(lessons.topics.shape[1])
    return HeldOut(known & (lessons.answer[:, None] == 1), scores, known, by)
