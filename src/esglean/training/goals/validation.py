"""Turning logits into probabilities and decisions, and scoring them, on the validation texts."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from esglean.models.arithmetic import sigmoid
from esglean.training.goals.heads import judgements
from esglean.training.goals.sources import Sample

_LOGIT_LIMIT = 15.0  # a text without words has no real logit, and must not bend the curve


def calibrate(samples: Sequence[Sample], logits: np.ndarray) -> tuple[np.ndarray, float]:
    """Platt's slope and offset, and the threshold that is best for the balanced accuracy.

    All goals share them: each has too few validation texts for a curve of its own. The threshold
    is where a second curve, with the balanced weights, crosses one half. A search would be noisier.
    """
    truth, _, unsure = judgements(samples)
    curve = _platt(logits, truth, ~unsure).astype(np.float16)
    slope, offset = _platt(logits, truth, balanced_weights(samples) * truth.size)
    cut = np.array(-offset / slope)
    return curve, round(float(sigmoid(curve[0] * cut + curve[1])), 3)


def balanced_weights(samples: Sequence[Sample]) -> np.ndarray:
    """For each goal: half for its texts, a quarter for near misses, a quarter for the rest."""
    truth, near, unsure = judgements(samples)
    parts = ((0.5, truth), (0.25, near), (0.25, ~(truth | near | unsure)))
    weights = np.sum([share * part / part.sum(axis=0).clip(min=1) for share, part in parts], axis=0)
    return np.asarray(weights / weights.sum())


def validation_scores(samples: Sequence[Sample], flagged: np.ndarray) -> dict[str, float]:
    truth, near, unsure = judgements(samples)
    without_goal = ~(truth | unsure).any(axis=1)
    shares = {
        "precision": truth[flagged & ~unsure],
        "recall": flagged[truth],
        "near_misses_flagged": flagged[near],
        "texts_without_a_goal_flagged": flagged[without_goal].any(axis=1),
    }
    scores = {"balanced_accuracy": (balanced_weights(samples) * (flagged == truth)).sum()}
    scores |= {name: cells.mean() for name, cells in shares.items() if cells.size}
    return {name: round(float(value), 4) for name, value in scores.items()}


def _platt(logits: np.ndarray, truth: np.ndarray, weights: np.ndarray) -> np.ndarray:
    column = logits.clip(-_LOGIT_LIMIT, _LOGIT_LIMIT).reshape(-1, 1)
    fitted = LogisticRegression().fit(column, truth.ravel(), sample_weight=weights.ravel())
    return np.append(fitted.coef_, fitted.intercept_)
