"""A retrained head: linear corrections to a base model's logits."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from esglean.errors import ModelError
from esglean.models.arithmetic import bounded_logit, sigmoid, softmax
from esglean.models.card import WEIGHTS_FILE

_TINY = 1e-7  # float32 cannot tell a probability nearer than this from 1
_PAGE_ROWS = 512


@dataclass(frozen=True, eq=False)
class Correction:
    """`vectors @ weight + logits * slope + bias`, with a column for each label."""

    weight: np.ndarray
    slope: np.ndarray
    bias: np.ndarray

    @classmethod
    def none(cls, width: int, labels: int) -> "Correction":
        shapes = (width, labels), (labels,), (labels,)
        return cls(*(np.zeros(shape, dtype=np.float32) for shape in shapes))

    @property
    def changes(self) -> np.ndarray:
        """For each label, whether it is corrected at all."""
        return np.asarray(self.weight.any(axis=0) | (self.slope != 0) | (self.bias != 0))

    def shift(self, logits: np.ndarray, vectors: np.ndarray, columns: np.ndarray) -> np.ndarray:
        weight = self.weight[:, columns]
        # For one page, BLAS would wake threads that spin and take the cores from the encoder.
        small = len(vectors) <= _PAGE_ROWS
        product = np.einsum("ui,il->ul", vectors, weight) if small else vectors @ weight
        return np.asarray(product + logits * self.slope[columns] + self.bias[columns])


@dataclass(frozen=True, eq=False)
class Head:
    """Takes the base model's probabilities and vectors, a row for each unit.

    A topic has two corrections, blended by the base's probability. So what is learnt about
    passages that the base `found` stays with those, and leaves the ones it `missed` alone.
    """

    found: Correction
    missed: Correction
    kind: Correction

    def topics(self, scores: np.ndarray, vectors: np.ndarray) -> np.ndarray:
        corrected = scores.astype(np.float32)
        columns = np.flatnonzero(self.found.changes | self.missed.changes)
        if columns.size and len(scores):
            chances, rows = corrected[:, columns], as_stored(vectors)
            logits = topic_logits(chances)
            found, missed = (one.shift(logits, rows, columns) for one in (self.found, self.missed))
            corrected[:, columns] = sigmoid(logits + chances * found + (1 - chances) * missed)
        return corrected

    def kinds(self, scores: np.ndarray, vectors: np.ndarray) -> np.ndarray:
        if not (self.kind.changes.any() and len(scores)):
            return scores.astype(np.float32)
        logits = kind_logits(scores)
        logits += self.kind.shift(logits, as_stored(vectors), np.arange(scores.shape[1]))
        return softmax(logits)


def as_stored(vectors: np.ndarray) -> np.ndarray:
    """Rounded as a workspace keeps them, so that it and `analyse` give the same scores."""
    return vectors.astype(np.float16, copy=False).astype(np.float32)


def topic_logits(scores: np.ndarray) -> np.ndarray:
    return bounded_logit(scores.astype(np.float32), _TINY)


def kind_logits(scores: np.ndarray) -> np.ndarray:
    return np.asarray(np.log(scores.astype(np.float32).clip(_TINY)))


def read_head(folder: Path) -> Head:
    try:
        stored = load_file(folder / WEIGHTS_FILE)
        return Head(*(_stored_correction(stored, part.name) for part in fields(Head)))
    except (OSError, SafetensorError, KeyError, ValueError) as error:
        raise ModelError(
            f"{folder}: the retrained model is damaged ({error!r}). Copy or retrain it again."
        ) from error


def write_head(head: Head, folder: Path) -> None:
    arrays = {
        f"{part}.{name}": np.ascontiguousarray(array, np.float32)
        for part, correction in vars(head).items()
        for name, array in vars(correction).items()
    }
    (folder / WEIGHTS_FILE).write_bytes(save(arrays))


def _stored_correction(stored: dict[str, np.ndarray], part: str) -> Correction:
    weight, slope, bias = arrays = [stored[f"{part}.{field.name}"] for field in fields(Correction)]
    if weight.ndim != 2 or not weight.shape[1:] == slope.shape == bias.shape:
        raise ValueError(f"the shapes of '{part}' do not match")
    if not all(np.isfinite(array).all() for array in arrays):
        raise ValueError(f"the weights of '{part}' are not numbers")
    return Correction(weight, slope, bias)
