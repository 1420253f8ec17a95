"""Isotonic calibration, the shares of a vote, and a map between two encoders' vectors."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from sklearn.isotonic import isotonic_regression
from sklearn.metrics import average_precision_score

from esglean.models.voting import logits_of, soft_vote

_LEAST_HITS = 30  # of either answer in a step of the curve. Smaller steps follow the noise
_SHARE_STEPS = 10
_RIDGE = 1e-2


def fit_isotonic(scores: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """A curve for `along`, through the middle of each step, since flat steps would tie scores."""
    order = np.argsort(scores, kind="stable")
    scores, truth = scores[order], truth[order]
    fitted = isotonic_regression(truth.astype(np.float64))
    ends = np.flatnonzero((np.diff(fitted) > 0) & (np.diff(scores) > 0)) + 1
    hits, starts = np.r_[0, truth.cumsum()], [0]

    def is_large(start: int, end: int) -> bool:
        found = hits[end] - hits[start]
        return bool(min(found, end - start - found) >= _LEAST_HITS)

    for end in ends.tolist():
        if is_large(starts[-1], end) and is_large(end, len(truth)):
            starts.append(end)
    if len(starts) < 2:  # too few labels to bend a curve
        return np.zeros((2, 1))
    sizes = np.diff([*starts, len(truth)])
    points = [np.add.reduceat(one.astype(np.float64), starts) / sizes for one in (scores, truth)]
    return np.maximum.accumulate(logits_of(np.array(points)), axis=1)


def best_shares(scores: Sequence[np.ndarray], truth: np.ndarray, scale: str) -> list[float]:
    """In tenths, for the best average precision."""
    tenths = product(range(_SHARE_STEPS, -1, -1), repeat=len(scores))
    tried = [[one / _SHARE_STEPS for one in row] for row in tenths if sum(row) == _SHARE_STEPS]
    return max(tried, key=lambda one: average_precision_score(truth, soft_vote(scores, one, scale)))


def fit_alignment(own: np.ndarray, wanted: np.ndarray, rank: int) -> dict[str, np.ndarray]:
    """Reduced-rank regression: `own @ in @ out + bias` comes near `wanted`."""
    own, wanted = own.astype(np.float64), wanted.astype(np.float64)
    centred, aim = own - own.mean(axis=0), wanted - wanted.mean(axis=0)
    spread = centred.T @ centred
    ridge = max(_RIDGE * np.trace(spread) / len(spread), 1e-9) * np.eye(len(spread))
    full = np.linalg.solve(spread + ridge, centred.T @ aim)
    kept = np.linalg.eigh(full.T @ spread @ full)[1][:, -rank:]
    bias = wanted.mean(axis=0) - own.mean(axis=0) @ full @ kept @ kept.T
    return {"in": full @ kept, "out": kept.T, "bias": bias}
