"""Logits, probabilities and vectors."""

import numpy as np


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))


def bounded_logit(chances: np.ndarray, edge: float = 1e-4) -> np.ndarray:
    """The default `edge` suits scores, which have four decimals."""
    bounded = chances.clip(edge, 1 - edge)
    return np.asarray(np.log(bounded) - np.log1p(-bounded))


def softmax(logits: np.ndarray) -> np.ndarray:
    return np.asarray(np.exp(logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True)))


def unit_length(vectors: np.ndarray) -> np.ndarray:
    """A vector of zeros stays one."""
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9))
