"""Choosing a model's operating points, from its calibrated scores on the validation pages."""

import logging
from dataclasses import replace

import numpy as np

from esglean.assessment import Predictions
from esglean.evaluation.metrics import best_threshold, precision_recall_f1
from esglean.evaluation.spans import shared_units
from esglean.evaluation.tradeoff import best_cut, cut_for_recall, f_beta, safe_cut_for_recall
from esglean.labelled import labelled_spans
from esglean.models.card import Card
from esglean.models.modes import BALANCED, BETAS, RECALL, Point, plain_point, relevance

log = logging.getLogger(__name__)

# What recall mode is to find in a PDF, of the relevant units and of the (unit, topic) pairs. The
# reader loses some labelled units, so on those that it gives, the model must do better.
UNIT_RECALL, PAIR_RECALL, READER_LOSS = 0.97, 0.90, 0.02
CONFIDENCE = 0.75  # the share of resampled sets of companies in which each must hold
INITIATIVE_RECALL = 0.95  # by Min Match


def with_operating_points(card: Card, validation: Predictions) -> Card:
    """The card with its balanced thresholds, and a measured point for each named mode."""
    generous = _initiative_threshold(validation)
    if not card.topics:
        only = Point(mode=RECALL, threshold=0.5, initiative_threshold=generous)
        return replace(card, points={RECALL: only} if any(validation.doubtful) else {})
    known = validation.topics_known
    # Once scores are calibrated, one cut is best for micro-F1; a cut for each topic overfits.
    threshold, f1 = best_threshold(validation.topics[known], validation.topic_scores[known])
    log.info("Validation: topic micro-F1 %.3f at threshold %.2f", f1, threshold)
    points = [
        Point(mode=BALANCED, threshold=threshold, beta=1),
        replace(recall_point(validation, threshold), initiative_threshold=generous),
        *beta_points(validation),
    ]
    return replace(
        card,
        thresholds=dict.fromkeys(card.topics, threshold),
        points={point.mode: measured(point, validation) for point in points},
    )


def recall_point(validation: Predictions, balanced: float, confidence: float = CONFIDENCE) -> Point:
    """One cut for each of the two recalls. It flags all that the `balanced` threshold does."""
    truth, scores = validation.topics, validation.topic_scores.astype(np.float64).round(4)
    companies = np.array([unit.company for page in validation.pages for unit in page])

    def cut(values: np.ndarray, rows: np.ndarray, recall: float) -> float:
        wanted = recall / (1 - READER_LOSS)
        return min(
            safe_cut_for_recall(values, companies[rows].tolist(), wanted, confidence), balanced
        )

    relevant, sums = np.flatnonzero(truth.any(axis=1)), relevance(scores)
    unit_threshold = cut(sums[relevant], relevant, UNIT_RECALL)
    # What the units' rule alone flags is found at any cut, and what it shuts out, at none.
    best = Point(mode=RECALL, threshold=2, unit_threshold=unit_threshold).flagged(scores)
    keys = np.where(best, 1, scores * (sums >= unit_threshold)[:, None])
    threshold = cut(keys[truth], truth.nonzero()[0], PAIR_RECALL)
    return Point(mode=RECALL, threshold=threshold, unit_threshold=unit_threshold)


def beta_points(labelled: Predictions) -> list[Point]:
    known = labelled.topics_known
    truth, scores = labelled.topics[known], labelled.topic_scores[known].astype(float).round(4)
    return [plain_point(mode, best_cut(truth, scores, beta), beta) for mode, beta in BETAS.items()]


def measured(point: Point, labelled: Predictions) -> Point:
    flagged, truth = point.flagged(labelled.topic_scores), labelled.topics
    counts = (flagged & truth).sum(), (flagged & labelled.topics_known).sum(), truth.sum()
    return with_figures(point, *counts, to_read=flagged.any(axis=1).mean())


def with_figures(
    point: Point, right: float, flagged: float, relevant: float, to_read: float
) -> Point:
    precision, recall, _ = precision_recall_f1(np.array([right, flagged, relevant])).tolist()
    return replace(
        point,
        precision=round(precision, 4),
        recall=round(recall, 4),
        f_beta=round(float(f_beta(precision, recall, point.beta)), 4) if point.beta else None,
        to_read=round(float(to_read), 4),
    )


def _initiative_threshold(validation: Predictions) -> float | None:
    """Each labelled initiative is found down to the best score of those that overlap it."""
    reached: list[float] = []
    pages = zip(validation.pages, validation.initiatives, validation.doubtful, strict=False)
    for page, sure, doubtful in pages:
        found = (*sure, *doubtful)
        spans = [(one.units[0], one.units[-1] + 1) for one in found]
        scores = np.array([one.score if one.doubtful else 1 for one in found])
        overlaps = shared_units(labelled_spans(page), spans) > 0
        reached += (overlaps * scores).max(axis=1, initial=0).tolist()
    if not (reached and any(validation.doubtful)):
        return None
    return min(cut_for_recall(np.array(reached), INITIATIVE_RECALL), 0.5)
