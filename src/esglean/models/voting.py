"""The soft vote of Deshayes and Murnaghan: calibrated scores, averaged."""

from collections.abc import Sequence

import numpy as np

from esglean.models.arithmetic import bounded_logit, sigmoid

_EDGE = 1e-9


def logits_of(scores: np.ndarray) -> np.ndarray:
    return bounded_logit(scores.astype(np.float64), _EDGE)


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
