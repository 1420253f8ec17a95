"""Scores and thresholds for news: a row for each article, a column for each issue."""

from collections.abc import Sequence

import numpy as np

from esglean.evaluation.metrics import precision_recall_f1


def issue_f1(truth: np.ndarray, flagged: np.ndarray) -> dict[str, float]:
    """`macro` averages the issues that the labels contain, and `weighted` by how often."""
    counts = np.stack([truth & flagged, flagged, truth], axis=-1).sum(axis=0)
    by_issue, support = precision_recall_f1(counts)[:, 2], truth.sum(axis=0)
    return {
        "micro": float(precision_recall_f1(counts.sum(axis=0))[2]),
        "macro": float(by_issue[support > 0].sum() / max((support > 0).sum(), 1)),
        "weighted": float(by_issue @ support / max(support.sum(), 1)),
    }


def top_only(scores: np.ndarray) -> np.ndarray:
    return np.asarray(np.arange(scores.shape[1]) == scores.argmax(axis=1, keepdims=True))


def issue_threshold(
    truth: np.ndarray, scores: np.ndarray, sources: Sequence[str], single: bool
) -> tuple[float, float]:
    """The cut with the highest micro-F1, and that F1. Each source of labels counts the same."""
    scores = scores * top_only(scores) if single else scores
    cuts, groups = np.arange(1, 100) / 100, [np.array(sources) == one for one in sorted({*sources})]
    f1 = np.mean(
        [[issue_f1(truth[rows], scores[rows] >= cut)["micro"] for cut in cuts] for rows in groups],
        0,
    )
    tied = np.flatnonzero(f1 == f1.max())
    return float(cuts[tied[len(tied) // 2]]), float(f1.max())
