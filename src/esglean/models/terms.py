"""TF-IDF as `vectoriser` gives it, but without scikit-learn, which is slow to import."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_matrix

# Chinese and Japanese have no spaces, so there each character is a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]{{2,}}")


class Terms:
    """Words and pairs of words, without case or accents."""

    def __init__(self, terms: Sequence[str], idf: np.ndarray) -> None:
        if len(terms) != len(idf):
            raise ValueError(f"{len(terms)} terms for {len(idf)} weights")
        self._columns, self._idf = {term: place for place, term in enumerate(terms)}, idf

    def weigh(self, texts: Sequence[str]) -> csr_matrix:
        """A row of length 1 for each text that has a known term."""
        found = [sorted(self._counts(text).items()) for text in texts]
        sizes = list(map(len, found))
        columns, counts = np.array([one for row in found for one in row], int).reshape(-1, 2).T
        values = (1 + np.log(counts)) * self._idf[columns]
        rows = np.repeat(np.arange(len(texts)), sizes)
        values /= np.sqrt(np.bincount(rows, values**2))[rows]
        parts = values.astype(np.float32), columns, np.cumsum([0, *sizes])
        return csr_matrix(parts, shape=(len(texts), len(self._idf)))

    def _counts(self, text: str) -> Counter[int]:
        text = text.lower()
        if not text.isascii():
            parts = unicodedata.normalize("NFKD", text)
            text = "".join(one for one in parts if not unicodedata.combining(one))
        words = WORD.findall(text)
        columns = map(self._columns.get, [*words, *map(" ".join, pairwise(words))])
        return Counter(column for column in columns if column is not None)
