"""Logistic regression that starts from, and is drawn back to, given weights."""

from typing import Any

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg
from threadpoolctl import threadpool_limits

from esglean.models.news import probabilities

_BIAS_PENALTY = 0.01  # keeps the bias of an issue with no examples finite
_MOST_STEPS = 40
_CLOSE_ENOUGH = 1e-4


def fit_linear(
    features: Any,
    targets: np.ndarray,
    shares: np.ndarray,
    single: bool,
    penalty: float,
    prior: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Weights as [features, outputs], and biases. `shares` says how much each row counts.

    By Newton's method. scikit-learn takes neither a prior nor targets between 0 and 1, and
    SciPy's L-BFGS is ten times slower on a million weights.
    """
    start = np.zeros((features.shape[1] + 1, targets.shape[1]), dtype=np.float32)
    start[:-1] = 0 if prior is None else prior
    start[-1] = 0 if single else -3
    stiffness = np.append(np.full(features.shape[1], penalty), _BIAS_PENALTY)[:, None]
    stiffness, rows = stiffness.astype(np.float32), shares[:, None].astype(np.float32)

    def forwards(weights: np.ndarray) -> np.ndarray:
        return np.asarray(features @ weights[:-1] + weights[-1])

    def backwards(errors: np.ndarray) -> np.ndarray:
        return np.vstack([features.T @ (rows * errors), (rows * errors).sum(axis=0)])

    def loss(weights: np.ndarray) -> float:
        logits = forwards(weights).astype(np.float64)
        totals = np.logaddexp.reduce(logits, 1) if single else np.logaddexp(0, logits).sum(1)
        pull = (stiffness * (weights - start) ** 2).sum(dtype=np.float64) / 2
        return float(shares @ (totals - (logits * targets).sum(axis=1)) + pull)

    def newton_step(weights: np.ndarray) -> np.ndarray:
        chances = probabilities(forwards(weights), single)
        slope = backwards(chances - targets) + stiffness * (weights - start)

        def curvature(flat: np.ndarray) -> np.ndarray:
            change = chances * forwards(direction := flat.reshape(start.shape))
            change -= chances * (change.sum(axis=1, keepdims=True) if single else change)
            return np.asarray(backwards(change) + stiffness * direction).ravel()

        hessian = LinearOperator((start.size, start.size), curvature, dtype=np.float32)
        return np.asarray(cg(hessian, -slope.ravel(), rtol=0.1, maxiter=30)[0].reshape(start.shape))

    weights, best = start, loss(start)
    with threadpool_limits(1):  # the products are small, and threads only wait for each other
        for _ in range(_MOST_STEPS):
            step, before = newton_step(weights), best
            for length in 0.5 ** np.arange(12):
                if (value := loss(moved := weights + float(length) * step)) < best:
                    weights, best = moved, value
                    break
            if before - best <= _CLOSE_ENOUGH * best:
                break
    return weights[:-1], weights[-1]
