"""Precision, recall and F1 over (unit, topic) pairs, with a bootstrap over reports."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from esglean.evaluation.bootstrap import RESAMPLES, resampled_totals, summarise
from esglean.evaluation.bootstrap import Estimate as Estimate
from esglean.evaluation.bootstrap import Scores as Scores


@dataclass(frozen=True)
class TopicScores:
    """`macro` averages the topics that the labels contain."""

    micro: Scores
    macro: Scores
    topics: dict[str, Scores]


def label_matrix(labels: Sequence[Collection[Hashable]], names: Sequence[Hashable]) -> np.ndarray:
    rows = [[name in row for name in names] for row in labels]
    return np.array(rows, dtype=bool).reshape(len(labels), len(names))


def precision_recall_f1(counts: np.ndarray) -> np.ndarray:
    """Along the last axis, from (correct, flagged, labelled). Nothing over nothing is 0."""
    correct, flagged, labelled = np.moveaxis(counts, -1, 0)
    wholes = np.stack([flagged, labelled, (flagged + labelled) / 2], axis=-1)
    return np.asarray(correct[..., None] / np.where(wholes > 0, wholes, 1))


def score_topics(
    truth: np.ndarray,
    flagged: np.ndarray,
    topics: Sequence[str],
    reports: Sequence[str],
    resamples: int = RESAMPLES,
    seed: int = 0,
) -> TopicScores:
    counts = np.stack([truth & flagged, flagged, truth], axis=-1)
    totals = resampled_totals(counts, reports, resamples, seed)
    by_topic = precision_recall_f1(totals)
    present = totals[..., 2] > 0
    macro = (by_topic * present[..., None]).sum(1) / np.maximum(present.sum(1), 1)[:, None]
    support = truth.sum(axis=0)
    usable = present.sum(axis=1) > 0
    return TopicScores(
        micro=summarise(precision_recall_f1(totals.sum(axis=1)), usable, support.sum()),
        macro=summarise(macro, usable, support.sum()),
        topics={
            topic: summarise(by_topic[:, index], present[:, index], support[index])
            for index, topic in enumerate(topics)
        },
    )


def best_threshold(truth: np.ndarray, scores: np.ndarray) -> tuple[float, float]:
    """The cut, to two decimals, with the highest micro-F1, and that F1."""
    cuts = np.arange(1, 100) / 100
    positives = scores[truth]
    counts = [[(positives >= cut).sum(), (scores >= cut).sum(), len(positives)] for cut in cuts]
    f1 = precision_recall_f1(np.array(counts))[:, 2]
    tied = np.flatnonzero(f1 == f1.max())
    return float(cuts[tied[len(tied) // 2]]), float(f1.max())


def calibration_error(truth: np.ndarray, scores: np.ndarray) -> float:
    """Mean gap between score and hit rate, in bins 0.1 wide, over scores of 0.1 or more.

    Nearly all pairs score close to 0, and counting them would make any model look calibrated.
    """
    kept = scores >= 0.1
    bins = np.minimum((scores[kept] * 10).astype(int), 9)
    gaps = np.bincount(bins, weights=scores[kept] - truth[kept], minlength=10)
    return float(np.abs(gaps).sum() / max(kept.sum(), 1))


def reliability_curve(truth: np.ndarray, scores: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """A row for each bin between `edges` that has pairs: mean score, hit rate, count."""
    counts, sums, hits = (
        np.histogram(scores, edges, weights=one)[0] for one in (None, scores, truth.astype(float))
    )
    used = counts > 0
    return np.column_stack([sums[used] / counts[used], hits[used] / counts[used], counts[used]])
