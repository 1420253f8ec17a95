"""`evaluate`: a model's answers against labelled units."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike

import numpy as np

from esglean.evaluation.metrics import Scores, calibration_error, label_matrix, score_topics
from esglean.labelled import LabelledPage, read_labelled
from esglean.models.card import Card
from esglean.models.catalogue import ModelChoice, resolve_model
from esglean.models.protocol import Model
from esglean.progress import Progress, silent, tracked
from esglean.storage import user_path
from esglean.taxonomy import KINDS


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """`macro` averages the topics that occur in the labels."""

    model: str
    languages: tuple[str, ...]
    report_count: int
    unit_count: int
    micro: Scores
    macro: Scores
    topics: dict[str, Scores]
    kind_accuracy: float | None
    calibration_error: float


@dataclass(frozen=True, kw_only=True)
class Predictions:
    """Labels and scores side by side, a row for each unit."""

    pages: list[LabelledPage]
    topics: np.ndarray
    topic_scores: np.ndarray
    kinds: np.ndarray
    kind_scores: np.ndarray

    def evaluate(self, card: Card) -> Evaluation:
        units = [unit for page in self.pages for unit in page]
        reports = [unit.report for unit in units]
        scores = score_topics(self.topics, card.flagged(self.topic_scores), card.topics, reports)
        right = (self.kinds.argmax(1) == self.kind_scores.argmax(1))[self.kinds.any(axis=1)]
        return Evaluation(
            model=card.name,
            languages=tuple(sorted({unit.language for unit in units} - {""})),
            report_count=len(set(reports)),
            unit_count=len(units),
            micro=scores.micro,
            macro=scores.macro,
            topics=scores.topics,
            kind_accuracy=float(right.mean()) if len(right) and card.kinds else None,
            calibration_error=calibration_error(self.topics, self.topic_scores),
        )


def evaluate(
    path: str | PathLike[str],
    *,
    model: ModelChoice = None,
    languages: str | Iterable[str] | None = None,
    progress: Progress = silent,
) -> Evaluation:
    """Score a model on a file of labelled units, at the thresholds on its card.

    `languages` defaults to those that the model covers; "all" takes every unit.
    """
    scorer = resolve_model(model)
    wanted = [languages] if isinstance(languages, str) else list(languages or scorer.card.languages)
    pages = read_labelled(user_path(path), () if "all" in wanted else wanted)
    return predict(scorer, pages, progress).evaluate(scorer.card)


def predict(model: Model, pages: list[LabelledPage], progress: Progress = silent) -> Predictions:
    units = [unit for page in pages for unit in page]
    texts = [[unit.text for unit in page] for page in pages]
    scored = list(tracked(model.score(texts), len(pages), "Scoring", progress))
    return Predictions(
        pages=pages,
        topics=label_matrix([unit.topics for unit in units], model.card.topics),
        topic_scores=np.concatenate([page.topics for page in scored]),
        kinds=label_matrix([[unit.kind] for unit in units], list(KINDS)),
        kind_scores=np.concatenate([page.kinds for page in scored]),
    )
