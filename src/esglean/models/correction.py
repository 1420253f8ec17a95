"""A retrained head: a linear correction to a base model's logits."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from esglean.errors import ModelError
from esglean.models.card import WEIGHTS_FILE, sigmoid

_TINY = 1e-7  # float32 cannot tell a probability nearer than this from 1
_PAGE_ROWS = 512


@dataclass(frozen=True, eq=False)
class Correction:
    """Adds `vectors @ weight + logits * slope + bias` to the logits. A column for each label."""

    weight: np.ndarray
    slope: np.ndarray
    bias: np.ndarray

    @classmethod
    def none(cls, width: int, labels: int) -> "Correction":
        shapes = (width, labels), (labels,), (labels,)
        return cls(*(np.zeros(shape, dtype=np.float32) for shape in shapes))

    @property
    def changed(self) -> np.ndarray:
        """The columns that it corrects."""
        return np.flatnonzero(self.weight.any(axis=0) | (self.slope != 0) | (self.bias != 0))

    def applied(self, logits: np.ndarray, vectors: np.ndarray, columns: np.ndarray) -> np.ndarray:
        # Rounded as a workspace stores them, so that it and `analyse` give the same scores.
        rows = vectors.astype(np.float16, copy=False).astype(np.float32)
        weight = self.weight[:, columns]
        # For one page, BLAS would wake threads that spin and take the cores from the encoder.
        shift = np.einsum("ui,il->ul", rows, weight) if len(rows) <= _PAGE_ROWS else rows @ weight
        return np.asarray(logits * (1 + self.slope[columns]) + shift + self.bias[columns])


@dataclass(frozen=True, eq=False)
class Head:
    """Takes the base model's probabilities and vectors, a row for each unit."""

    of_topics: Correction
    of_kinds: Correction

    def topics(self, scores: np.ndarray, vectors: np.ndarray) -> np.ndarray:
        corrected, columns = scores.astype(np.float32), self.of_topics.changed
        if columns.size:
            logits = topic_logits(corrected[:, columns])
            corrected[:, columns] = sigmoid(self.of_topics.applied(logits, vectors, columns))
        return corrected

    def kinds(self, scores: np.ndarray, vectors: np.ndarray) -> np.ndarray:
        if not self.of_kinds.changed.size:
            return scores.astype(np.float32)
        logits = self.of_kinds.applied(kind_logits(scores), vectors, np.arange(scores.shape[1]))
        return np.asarray(np.exp(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)))


def topic_logits(scores: np.ndarray) -> np.ndarray:
    bounded = scores.astype(np.float32).clip(_TINY, 1 - _TINY)
    return np.asarray(np.log(bounded) - np.log1p(-bounded))


def kind_logits(scores: np.ndarray) -> np.ndarray:
    return np.asarray(np.log(scores.astype(np.float32).clip(_TINY)))


def read_head(folder: Path) -> Head:
    try:
        stored = load_file(folder / WEIGHTS_FILE)
        return Head(*(_stored_correction(stored, part) for part in ("topics", "kinds")))
    except (OSError, SafetensorError, KeyError, ValueError) as error:
        raise ModelError(
            f"{folder}: the retrained model is damaged ({error!r}). Copy or retrain it again."
        ) from error


def write_head(head: Head, folder: Path) -> None:
    arrays = {
        f"{part}.{field.name}": np.ascontiguousarray(getattr(correction, field.name), np.float32)
        for part, correction in (("topics", head.of_topics), ("kinds", head.of_kinds))
        for field in fields(Correction)
    }
    (folder / WEIGHTS_FILE).write_bytes(save(arrays))


def _stored_correction(stored: dict[str, np.ndarray], part: str) -> Correction:
    weight, slope, bias = arrays = [stored[f"{part}.{field.name}"] for field in fields(Correction)]
    if weight.ndim != 2 or not weight.shape[1:] == slope.shape == bias.shape:
        raise ValueError(f"the shapes of its {part} do not match")
    if not all(np.isfinite(array).all() for array in arrays):
        raise ValueError(f"the weights of its {part} are not numbers")
    return Correction(weight, slope, bias)
