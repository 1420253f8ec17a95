"""What a head learns from: decisions, and a sample of the library to hold in place."""

from dataclasses import dataclass

import numpy as np

from esglean.models.correction import as_stored

KIND = -1  # in place of a topic's column: the decision names the unit's kind
BACKGROUND_UNITS = 2000
_DAMPING = 1.4  # the higher, the less the directions are evened out
_MAIN_SHARE = 0.95


@dataclass(frozen=True, eq=False)
class Lessons:
    """A row for each decision. What has no row is unknown.

    `question` is a topic's column or KIND. `answer` is 1 to accept and 0 to reject, or the kind's
    column. `company` and `page` only tell which rows share one. The rest is what the base model
    made of the unit.
    """

    question: np.ndarray
    answer: np.ndarray
    company: np.ndarray
    page: np.ndarray
    topics: np.ndarray
    kinds: np.ndarray
    vectors: np.ndarray

    def __len__(self) -> int:
        return len(self.question)

    def __getitem__(self, rows: np.ndarray) -> "Lessons":
        return Lessons(*(column[rows] for column in vars(self).values()))


class Background:
    """An even sample of the library's units, and the coordinates in which a head is fitted.

    These are centred on the sample, so a weight cannot lift or sink the whole library. They are
    also partly whitened: a direction along which all units vary a lot is costly to use.
    """

    def __init__(self, topics: np.ndarray, kinds: np.ndarray, vectors: np.ndarray) -> None:
        self.topics, self.kinds = topics, kinds
        rows = as_stored(vectors)
        self._mean = rows.mean(axis=0)
        centred = (rows - self._mean).astype(np.float64)
        variances, axes = np.linalg.eigh(centred.T @ centred / len(rows))
        # A small or repetitive library spans few directions. Evening out the rest inflates noise.
        total = max(variances.sum(), 1e-4)
        main = 1 + (np.cumsum(variances[::-1]) < _MAIN_SHARE * total).sum()
        damped = variances.clip(0) + _DAMPING * total / main
        length = np.sqrt(max((variances / damped).sum(), 1e-2))  # of a typical unit: made 1
        self._axes = (axes / np.sqrt(damped) / length).astype(np.float32)
        self.points = self.place(vectors)

    def place(self, vectors: np.ndarray) -> np.ndarray:
        return np.asarray((as_stored(vectors) - self._mean) @ self._axes)

    def centre_of(self, topic: int) -> np.ndarray:
        """The point of a typical passage on the topic."""
        scores = self.topics[:, topic]
        return np.asarray(scores @ self.points / max(scores.sum(), 1e-6))

    def for_vectors(self, weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The weight and bias that do to vectors what `weight` does to points."""
        raw = self._axes @ weight
        return raw, -self._mean @ raw
