"""How many relevant passages remain unreviewed.

The scores are calibrated, so their sum is the first guess. A reviewer may be stricter or more
lenient than the model's labels: a grid holds every plausible recalibration, the decisions weigh
them, and the range is that of the weighted mixture.
"""

import numpy as np

_LOGIT_EDGES = np.linspace(-10, 6, 33)
# The outer bins are open: they take every score below and above.
BINS = np.concatenate([[0.0], 1 / (1 + np.exp(-_LOGIT_EDGES[1:-1])), [1.0]])

# Chosen on the validation companies. Mistakes come in runs, so a decision counts for less than
# an independent one, and the count varies more than independent passages would make it.
_OFFSET_SPREAD, _SLOPE_SPREAD = 0.5, 0.1
_DECISION_WEIGHT, _CLUMPING = 0.3, 1.5
_NINE_IN_TEN = 1.645  # standard deviations

_STEPS = np.linspace(-4, 4, 25)
_OFFSETS, _SLOPES = (grid.ravel() for grid in np.meshgrid(_STEPS, _STEPS))
_LOG_PRIOR = -(_OFFSETS**2 + _SLOPES**2) / 2
_LOGITS = _OFFSET_SPREAD * _OFFSETS[:, None] + np.outer(
    np.exp(_SLOPE_SPREAD * _SLOPES), (_LOGIT_EDGES[1:] + _LOGIT_EDGES[:-1]) / 2
)
_LOG_YES, _LOG_NO = -np.logaddexp(0, -_LOGITS), -np.logaddexp(0, _LOGITS)
_CHANCES, _VARIANCES = np.exp(_LOG_YES), np.exp(_LOG_YES + _LOG_NO)


def histogram(scores: np.ndarray) -> np.ndarray:
    """How many scores fall in each of the BINS."""
    return np.bincount(np.searchsorted(BINS[1:-1], scores, side="right"), minlength=len(BINS) - 1)


def estimate_remaining(
    unreviewed: np.ndarray, decided_scores: np.ndarray, accepted: np.ndarray
) -> tuple[float, float, float]:
    """The expected count, and the low and high end of a 90% range.

    `unreviewed` is a `histogram`. The decided passages' scores are under the same model.
    """
    weights = _weights(decided_scores, accepted)
    counts = np.asarray(unreviewed, dtype=np.float64)
    means = _CHANCES @ counts
    expected = float(weights @ means)
    if not expected:
        return 0.0, 0.0, 0.0
    variance = weights @ ((means - expected) ** 2 + _CLUMPING * (_VARIANCES @ counts))
    low, high = (_quantile(expected, variance, side * _NINE_IN_TEN) for side in (-1, 1))
    return expected, min(low, expected), max(min(high, float(counts.sum())), expected)


def expected_chances(
    scores: np.ndarray, decided_scores: np.ndarray, accepted: np.ndarray
) -> np.ndarray:
    """For unreviewed passages with these scores, the chance that the reviewer would accept."""
    chances = _weights(decided_scores, accepted) @ _CHANCES
    middles = (_LOGIT_EDGES[1:] + _LOGIT_EDGES[:-1]) / 2
    return np.asarray(np.interp(scores, 1 / (1 + np.exp(-middles)), chances))


def _weights(decided_scores: np.ndarray, accepted: np.ndarray) -> np.ndarray:
    """How likely each recalibration is."""
    scores, yes = np.asarray(decided_scores), np.asarray(accepted, dtype=bool)
    fit = _LOG_YES @ histogram(scores[yes]) + _LOG_NO @ histogram(scores[~yes])
    logs = _LOG_PRIOR + _DECISION_WEIGHT * fit
    weights = np.exp(logs - logs.max())
    return np.asarray(weights / weights.sum())


def _quantile(mean: float, variance: float, deviations: float) -> float:
    """Of a gamma distribution, by Wilson and Hilferty's cube, as a whole count."""
    spread = variance / mean**2 / 9
    return float(round(mean * max(1 - spread + deviations * spread**0.5, 0) ** 3))
