"""Precision against recall: F-beta (as in Deshayes and Murnaghan), and cuts for a recall."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from esglean.evaluation.bootstrap import resampled_totals

# Every threshold of two significant digits. Finer ones would only fit noise.
CUTS = np.concatenate([np.arange(1, 100), np.arange(100, 1000, 10), np.arange(1000, 10_000, 100)])
CUTS = CUTS / 10_000


def f_beta(precision: np.ndarray | float, recall: np.ndarray | float, beta: float) -> np.ndarray:
    """Their harmonic mean, with recall weighing beta² times as much. Nothing over nothing is 0."""
    whole = np.asarray(beta**2 * precision + recall)
    return np.asarray((1 + beta**2) * precision * recall / np.where(whole > 0, whole, 1))


def reaching(scores: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """For each of the CUTS, how many of the scores reach it, or how much of their weight."""
    passed = np.searchsorted(CUTS, scores, side="right")
    return np.bincount(passed, weights, minlength=len(CUTS) + 1)[::-1].cumsum()[::-1][1:]


def best_cut(truth: np.ndarray, scores: np.ndarray, beta: float) -> float:
    """The one of the CUTS with the highest F-beta. Of equals, the middle one."""
    right, flagged = reaching(scores[truth]), reaching(scores)
    values = f_beta(right / np.maximum(flagged, 1), right / max(truth.sum(), 1), beta)
    tied = np.flatnonzero(values == values.max())
    return float(CUTS[tied[len(tied) // 2]])


def cut_for_recall(scores: np.ndarray, recall: float, weights: np.ndarray | None = None) -> float:
    """The highest of the CUTS that this share of the relevant `scores` reach, else the lowest."""
    total = len(scores) if weights is None else weights.sum()
    enough = reaching(scores, weights) >= recall * total - 1e-9
    return float(CUTS[max(enough.sum() - 1, 0)])


def safe_cut_for_recall(
    scores: np.ndarray, groups: Sequence[str], recall: float, confidence: float
) -> float:
    """As `cut_for_recall`, and also in the share `confidence` of a bootstrap over the groups."""

    def falls_short(cut: float) -> bool:
        counts = np.column_stack([scores >= cut, np.ones(len(scores))])
        found, relevant = resampled_totals(counts, groups).T
        recalls = found / relevant
        return bool(min(recalls[0], np.quantile(recalls, 1 - confidence)) < recall - 1e-9)

    return float(CUTS[max(bisect_left(CUTS.tolist(), True, key=falls_short) - 1, 0)])


def precision_at_recall(truth: np.ndarray, scores: np.ndarray, recall: float) -> float:
    """At the highest threshold that reaches the recall. `truth` must hold a yes."""
    relevant = np.sort(scores[truth])[::-1]
    flagged = scores >= relevant[max(int(np.ceil(recall * len(relevant) - 1e-9)), 1) - 1]
    return float(truth[flagged].mean())
