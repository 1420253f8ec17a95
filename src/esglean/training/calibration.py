"""Fitting the map from a model's logits to probabilities, on validation data."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit, log_softmax

from esglean.evaluation.spans import judged_spans, shared_units, span_counts, span_f1
from esglean.models.arithmetic import bounded_logit
from esglean.models.spans import Chances, best_spans
from esglean.pages import Span
from esglean.report import Initiative

# How far one topic may stray from the curve that all share. A rare topic has too few validation
# units for a curve of its own, and so stays close.
_SLOPE_SPREAD = 0.1
_OFFSET_SPREAD = 0.3
_F1_SUM_NOISE = 0.05


def fit_platt(logits: np.ndarray, truth: np.ndarray, known: np.ndarray | bool = True) -> np.ndarray:
    """Slopes and offsets, from the `known` pairs.

    Of the parameters, column 0 is shared and the rest are deviations.
    """
    spread = np.ones((2, 1 + logits.shape[1]))
    spread[:, 1:] = [[_SLOPE_SPREAD], [_OFFSET_SPREAD]]

    def curves(parameters: np.ndarray) -> np.ndarray:
        return np.asarray(parameters[:, :1] + parameters[:, 1:] + [[1.0], [0.0]])

    def cost(flat: np.ndarray) -> tuple[float, np.ndarray]:
        parameters = flat.reshape(spread.shape)
        slopes, offsets = curves(parameters)
        scaled = logits * slopes + offsets
        errors = (expit(scaled) - truth) * known
        by_topic = np.stack([(errors * logits).sum(axis=0), errors.sum(axis=0)])
        gradient = np.column_stack([by_topic.sum(axis=1), by_topic]) + parameters / spread**2
        loss = ((np.logaddexp(0, scaled) - truth * scaled) * known).sum()
        return loss + ((parameters / spread) ** 2).sum() / 2, gradient.ravel()

    best = minimize(cost, np.zeros(spread.size), jac=True, method="L-BFGS-B")
    return curves(best.x.reshape(spread.shape))


def fit_temperature(logits: np.ndarray, truth: np.ndarray) -> float:
    if not truth.any():
        return 1.0
    best = minimize_scalar(
        lambda t: -log_softmax(logits / t, axis=1)[truth].sum(), bounds=(0.2, 10)
    )
    return round(float(best.x), 4)


def best_cost(
    pages: Sequence[Chances],
    labelled: Sequence[Sequence[Span]],
    known: Sequence[Sequence[bool]] | None = None,
) -> float:
    """What a span must be worth, for the best sum of Min Match F1 and Exact Match F1.

    That sum's peak is flat and noisy. But a span raises an F1 only if its chance is above half
    that F1, so the cost nearest to half the sum wins among those that are about as good.
    `known` says which units of each page are labelled. The default is all.
    """

    def f1_sum(cost: float) -> float:
        found = [list(best_spans(chances, cost)) for chances in pages]
        if known is not None:
            found = list(map(judged_spans, found, labelled, known))
        return sum(span_f1(np.sum(list(map(span_counts, labelled, found)), axis=0)))

    costs = np.arange(20, 101, 4) / 100
    scores = np.array([f1_sum(cost) for cost in costs])
    good = costs[scores >= scores.max() - _F1_SUM_NOISE]
    return float(good[np.abs(good - scores.max() / 2).argmin()])


def fit_overlap(
    found: Sequence[Sequence[Initiative]], labelled: Sequence[Sequence[Span]]
) -> tuple[float, float]:
    """The slope and offset that make a span's score its chance of overlapping a labelled one."""
    spans = ([(one.units[0], one.units[-1] + 1) for one in page] for page in found)
    truth = np.concatenate([shared.any(axis=1) for shared in map(shared_units, spans, labelled)])
    logits = bounded_logit(np.array([one.score for page in found for one in page]))
    slope, offset = fit_platt(logits[:, None], truth[:, None]).round(4).ravel().tolist()
    return slope, offset
