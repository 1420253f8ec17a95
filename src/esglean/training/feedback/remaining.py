"""How many relevant passages remain unreviewed.

The scores are calibrated, so their sum is the first guess. A reviewer may be stricter or more
lenient than the model's labels: a grid holds every plausible recalibration, the decisions weigh
them, and the range is that of the weighted mixture.
"""

import numpy as np

_LOGIT_EDGES = np.linspace(-10, 6, 33)
# The outer bins are open: they take every score below and above.
BINS = np.concatenate([[0.0], 1 / (1 + np.exp(-_LOGIT_EDGES[1:-1])), [1.0]])

_OFFSET_SPREAD, _SLOPE_SPREAD = 0.7, 0.15
_STEPS = np.linspace(-4, 4, 25)
_OFFSETS, _SLOPES = (grid.ravel() for grid in np.meshgrid(_STEPS, _STEPS))
_LOG_PRIOR = -(_OFFSETS**2 + _SLOPES**2) / 2
_LOGITS = _OFFSET_SPREAD * _OFFSETS[:, None] + np.outer(
    np.exp(_SLOPE_SPREAD * _SLOPES), (_LOGIT_EDGES[1:] + _LOGIT_EDGES[:-1]) / 2
)
_LOG_YES, _LOG_NO = -np.logaddexp(0, -_LOGITS), -np.logaddexp(0, _LOGITS)
_CHANCES = np.exp(_LOG_YES)


def histogram(scores: np.ndarray) -> np.ndarray:
    """How many scores fall in each of the BINS."""
    return np.bincount(np.searchsorted(BINS[1:-1], scores, side="right"), minlength=len(BINS) - 1)


def estimate_remaining(
    unreviewed: np.ndarray, decided_scores: np.ndarray, accepted: np.ndarray
) -> tuple[float, float, float]:
    """The expected count, and the low and high end of a 90% range."""
    scores, yes = np.asarray(decided_scores), np.asarray(accepted, dtype=bool)
    log = _LOG_PRIOR + _LOG_YES @ histogram(scores[yes]) + _LOG_NO @ histogram(scores[~yes])
    weights = np.exp(log - log.max())
    weights /= weights.sum()
    means = _CHANCES @ unreviewed
    expected = float(weights @ means)
    spread = np.sqrt(weights @ ((means - expected) ** 2 + (_CHANCES * (1 - _CHANCES)) @ unreviewed))
    low, high = (
        max(expected - 1.645 * spread, 0),
        min(expected + 1.645 * spread, np.sum(unreviewed)),
    )
    return expected, float(low), float(high)
