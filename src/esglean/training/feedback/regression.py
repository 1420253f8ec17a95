"""Logistic regression on top of given logits, which chooses how far to shrink its weights.

The strength of the prior is the one with the highest evidence, in Laplace's approximation
(Rasmussen and Williams, Gaussian Processes for Machine Learning, algorithm 3.1). Decisions that
the logits already explain get a strong prior, and a pattern of disagreement gets a weak one.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit

_EVIDENCE_ROWS = 300  # the evidence costs the cube of this
_DOUBT = 2.0  # the log evidence that each step to a weaker prior must gain
_NEWTON_STEPS = 30


def fit_blocks(
    blocks: Sequence[np.ndarray],
    scales: Sequence[Sequence[float]],
    quirks: csr_matrix,
    logits: np.ndarray,
    truth: np.ndarray,
) -> list[np.ndarray]:
    """Weights for each block of features, whose prior deviation is one of its rising `scales`.

    `quirks` are further features, with a prior deviation of 1. Their weights are thrown away.
    """
    rows = np.linspace(0, len(truth) - 1, min(len(truth), _EVIDENCE_ROWS)).round().astype(int)
    kernels = [(block[rows] @ block[rows].T).astype(np.float64) for block in blocks]
    shared = (quirks[rows] @ quirks[rows].T).toarray()
    trials = []
    for steps in product(*(range(len(options)) for options in scales)):
        chosen = [options[step] for options, step in zip(scales, steps, strict=True)]
        kernel = shared + sum(scale**2 * one for scale, one in zip(chosen, kernels, strict=True))
        dual, evidence = _laplace(kernel, logits[rows], truth[rows])
        trials.append((evidence - _DOUBT * sum(steps), chosen, dual))
    _, chosen, dual = max(trials, key=lambda trial: trial[0])
    if len(rows) == len(truth):
        return [scale**2 * (dual @ block) for scale, block in zip(chosen, blocks, strict=True)]
    scaled = np.hstack([scale * block for scale, block in zip(chosen, blocks, strict=True)])
    ends = np.cumsum([block.shape[1] for block in blocks])
    *parts, _ = np.split(_primal(scaled, quirks, logits, truth), ends)
    return [scale * part for scale, part in zip(chosen, parts, strict=True)]


def log_losses(logits: np.ndarray, truth: np.ndarray) -> np.ndarray:
    return np.asarray(np.logaddexp(0, logits) - truth * logits)


def _laplace(kernel: np.ndarray, logits: np.ndarray, truth: np.ndarray) -> tuple[np.ndarray, float]:
    """The dual weights at the posterior's mode, and the log evidence."""

    def cost(dual: np.ndarray) -> float:
        shift = kernel @ dual
        return float(dual @ shift / 2 + log_losses(logits + shift, truth).sum())

    dual = np.zeros(len(truth))
    lowest = cost(dual)
    for _ in range(_NEWTON_STEPS):
        shift = kernel @ dual
        chances = expit(logits + shift)
        root = np.sqrt(chances * (1 - chances))
        factor = cho_factor(np.eye(len(truth)) + root[:, None] * kernel * root, check_finite=False)
        pull = root**2 * shift + truth - chances
        step = pull - root * cho_solve(factor, root * (kernel @ pull), check_finite=False) - dual
        while (reached := cost(dual + step)) > lowest + 1e-9:  # from a sure mistake it overshoots
            step /= 2
        dual, gain, lowest = dual + step, lowest - reached, reached
        if gain < 1e-3:
            break
    return dual, -lowest - float(np.log(np.diag(factor[0])).sum())


def _primal(
    features: np.ndarray, quirks: csr_matrix, logits: np.ndarray, truth: np.ndarray
) -> np.ndarray:
    """The same mode, at a cost that grows only in step with the rows."""
    width, transposed = features.shape[1], quirks.T

    def cost(weights: np.ndarray) -> tuple[float, np.ndarray]:
        shifted = logits + quirks @ weights[width:] + features @ weights[:width].astype(np.float32)
        errors = (expit(shifted) - truth).astype(np.float32)
        gradient = weights + np.concatenate([errors @ features, transposed @ errors])
        return weights @ weights / 2 + log_losses(shifted, truth).sum(), gradient

    start, options = np.zeros(width + quirks.shape[1]), {"ftol": 1e-6, "maxiter": 300}
    return np.asarray(minimize(cost, start, jac=True, method="L-BFGS-B", options=options).x)
