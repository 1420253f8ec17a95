"""The soft vote of Deshayes and Murnaghan: calibrated scores, averaged."""

from collections.abc import Sequence

import numpy as np

from esglean.models.card import sigmoid

_EDGE = 1e-9


def logits_of(scores: np.ndarray) -> np.ndarray:
    bounded = scores.astype(np.float64).clip(_EDGE, 1 - _EDGE)
    return np.asarray(np.log(bounded) - np.log1p(-bounded))


def along(curve: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Scores through a rising curve, given as its points' logits: a row in, and a row out.

    Beyond its ends a score moves as far as the nearest end does, so no two scores become equal.
    """
    logits = logits_of(scores)
    return sigmoid(logits + np.interp(logits, curve[0], curve[1] - curve[0]))


def soft_vote(scores: Sequence[np.ndarray], shares: Sequence[float], scale: str) -> np.ndarray:
    """The weighted mean, on the `scale` "probability" or "logit"."""
    if scale == "logit":
        return sigmoid(np.average(list(map(logits_of, scores)), axis=0, weights=shares))
    return np.asarray(np.average(scores, axis=0, weights=shares))
