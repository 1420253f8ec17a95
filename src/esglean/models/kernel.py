"""A news model's kernel member: ridge regression on how like each training text a text is.

Likeness is the cosine of their TF-IDF vectors, which folds into a weight for each term, and
optionally a bell curve over the distance of their encoder vectors, which must then be kept.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from esglean.models.terms import Terms

_STEEPNESS = 2.0


class KernelMember:
    def __init__(self, terms: Sequence[str], weights: Mapping[str, np.ndarray]) -> None:
        self._weights = {
            name.removeprefix("kernel."): values.astype(np.float32)
            for name, values in weights.items()
            if name.startswith("kernel.")
        }
        self._terms = Terms(terms, self._weights["idf"])

    def probabilities(self, texts: Sequence[str], vectors: np.ndarray, single: bool) -> np.ndarray:
        weights = self._weights
        scores = self._terms.weigh(texts) @ weights["terms"] + weights["bias"]
        if "vectors" in weights:
            # Not `@`: BLAS would wake threads that spin and take the cores from the encoder.
            cosines = np.einsum("ti,ei->te", vectors, weights["vectors"])
            scores += np.einsum("te,eo->to", nearness(cosines), weights["votes"])
        scores = scores.clip(0, 1)
        return np.asarray(scores / scores.sum(axis=1, keepdims=True).clip(1) if single else scores)


def nearness(cosines: np.ndarray) -> np.ndarray:
    return np.asarray(np.exp(_STEEPNESS * (cosines - 1)))
