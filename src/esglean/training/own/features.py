"""What an own topic is learnt from: each unit's vector and words, and three cues."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from esglean.models.arithmetic import bounded_logit

TERMS = 2**18  # words and pairs of words are hashed into so many columns
_NEIGHBOUR_SHARE = 0.1  # chosen on the validation companies


@dataclass(frozen=True)
class Features:
    """A row for each unit. `cues_of` gives the `cues`."""

    vectors: np.ndarray
    words: sparse.csr_matrix
    cues: np.ndarray

    def __len__(self) -> int:
        return len(self.vectors)

    def __getitem__(self, rows: np.ndarray) -> "Features":
        return Features(self.vectors[rows], self.words[rows], self.cues[rows])

    def in_context(self, pages: np.ndarray, rows: np.ndarray) -> "Features":
        """Those `rows`, each with a share of its neighbours."""
        mixture = neighbour_mixture(pages)[rows]
        return Features(mixture @ self.vectors, mixture @ self.words, self.cues[rows])


def cues_of(matched: np.ndarray, parent: np.ndarray | None, talk: np.ndarray | None) -> np.ndarray:
    """Whether each unit has a keyword, is on the parent topic, and is a mere statement."""
    cues = np.zeros((len(matched), 3), np.float32)
    cues[:, 0] = matched
    if parent is not None:  # below a half it counts against. Above, it tells no children apart
        cues[:, 1] = bounded_logit(parent).clip(-6, 0)
    if talk is not None:  # headings and filler are mostly taken for statements
        cues[:, 2] = talk - 0.5
    return cues


def joined(parts: Sequence[Features]) -> Features:
    return Features(
        np.concatenate([part.vectors for part in parts]),
        sparse.vstack([part.words for part in parts], format="csr"),
        np.concatenate([part.cues for part in parts]),
    )


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Widened from half precision, with no second copy of a whole library's vectors."""
    wide = np.asarray(vectors).astype(np.float32)
    wide /= np.sqrt(np.einsum("ij,ij->i", wide, wide)).clip(1e-9)[:, None]
    return wide


def neighbour_mixture(pages: np.ndarray) -> sparse.csr_matrix:
    """Row i gives a weighted mean of unit i and those beside it on its page.

    It is linear, so mixing features to learn from is the same as mixing their scores.
    """
    places = np.arange(len(pages))
    linked = places[:-1][np.diff(pages) == 0]
    rows, columns = (np.concatenate([places, linked + k, linked + 1 - k]) for k in (0, 1))
    shares = np.where(rows == columns, 1, _NEIGHBOUR_SHARE)
    shares = (shares / np.bincount(rows, shares)[rows]).astype(np.float32)
    return sparse.csr_matrix((shares, (rows, columns)))
