"""TF-IDF as `vectoriser` gives it, but without scikit-learn and SciPy, which are slow to import."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, repeat

import numpy as np

# Chinese and Japanese have no spaces, so there each character is a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]{{2,}}")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


@dataclass(frozen=True)
class Weighed:
    """A sparse matrix with `count` rows, in the order of rows and then of columns."""

    count: int
    rows: np.ndarray
    columns: np.ndarray
    values: np.ndarray

    def __matmul__(self, weights: np.ndarray) -> np.ndarray:
        products = np.zeros((self.count, weights.shape[1]), dtype=np.float32)
        starts = np.flatnonzero(np.diff(self.rows, prepend=-1))
        parts = self.values[:, None] * weights[self.columns]
        products[self.rows[starts]] = np.add.reduceat(parts, starts)
        return products


class Terms:
    """Words and pairs of words, without case or accents."""

    def __init__(self, terms: Sequence[str], idf: np.ndarray) -> None:
        if len(terms) != len(idf):
            raise ValueError(f"{len(terms)} terms for {len(idf)} weights")
        self._columns, self._idf = dict(zip(terms, range(len(terms)), strict=True)), idf

    def weigh(self, texts: Sequence[str]) -> Weighed:
        """A row of length 1 for each text that has a known term."""
        terms, width = list(map(_terms_of, texts)), len(self._idf)
        found = np.fromiter(map(self._columns.get, chain(*terms), repeat(-1)), np.int64)
        cells = np.repeat(np.arange(len(texts)), list(map(len, terms))) * width + found
        cells, counts = np.unique(cells[found >= 0], return_counts=True)
        rows, columns = np.divmod(cells, width)
        values = (1 + np.log(counts)) * self._idf[columns]
        values /= np.sqrt(np.bincount(rows, values**2))[rows]
        return Weighed(len(texts), rows, columns, values.astype(np.float32))


def _terms_of(text: str) -> list[str]:
    words = WORD.findall(_NOT_ASCII.sub(_without_accents, text.lower()))
    return [*words, *map(" ".join, pairwise(words))]


def _without_accents(match: re.Match[str]) -> str:
    parts = unicodedata.normalize("NFKD", match[0])
    return "".join(one for one in parts if not unicodedata.combining(one))
