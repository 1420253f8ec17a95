"""Fitting the map from a model's logits to probabilities, on validation data."""

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit, log_softmax

from esglean.models.card import Calibration

# How far one topic may stray from the curve that all share. A rare topic has too few validation
# units for a curve of its own, and so stays close.
_SLOPE_SPREAD = 0.1
_OFFSET_SPREAD = 0.3


def fit_calibration(
    topic_logits: np.ndarray, topics: np.ndarray, kind_logits: np.ndarray, kinds: np.ndarray
) -> Calibration:
    slopes, offsets = _platt(topic_logits, topics).round(4).tolist()
    temperature = round(_temperature(kind_logits, kinds), 4)
    return Calibration(slopes=slopes, offsets=offsets, kind_temperature=temperature)


def _platt(logits: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Slopes and offsets. Of the parameters, column 0 is shared and the rest are deviations."""
    spread = np.ones((2, 1 + logits.shape[1]))
    spread[:, 1:] = [[_SLOPE_SPREAD], [_OFFSET_SPREAD]]

    def curves(parameters: np.ndarray) -> np.ndarray:
        return np.asarray(parameters[:, :1] + parameters[:, 1:] + [[1.0], [0.0]])

    def cost(flat: np.ndarray) -> tuple[float, np.ndarray]:
        parameters = flat.reshape(spread.shape)
        slopes, offsets = curves(parameters)
        scaled = logits * slopes + offsets
        errors = expit(scaled) - truth
        by_topic = np.stack([(errors * logits).sum(axis=0), errors.sum(axis=0)])
        gradient = np.column_stack([by_topic.sum(axis=1), by_topic]) + parameters / spread**2
        loss = (np.logaddexp(0, scaled) - truth * scaled).sum()
        return loss + ((parameters / spread) ** 2).sum() / 2, gradient.ravel()

    best = minimize(cost, np.zeros(spread.size), jac=True, method="L-BFGS-B")
    return curves(best.x.reshape(spread.shape))


def _temperature(logits: np.ndarray, truth: np.ndarray) -> float:
    if not truth.any():
        return 1.0
    best = minimize_scalar(
        lambda t: -log_softmax(logits / t, axis=1)[truth].sum(), bounds=(0.2, 10)
    )
    return float(best.x)
