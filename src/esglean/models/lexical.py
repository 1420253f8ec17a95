"""The lexical model: TF-IDF and logistic regression. It needs no download."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file
from scipy.sparse import csr_matrix

from esglean.models.card import WEIGHTS_FILE, Card
from esglean.models.protocol import PageScores
from esglean.models.terms import WORD, Terms

TERMS_FILE = "terms.txt"
_SKETCH_WIDTH = 512  # retrained models depend on the sketch, so it must never change


def vectoriser(**options: Any) -> Any:
    """For fitting. `Terms` gives the same weights from what it fitted."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer(
        token_pattern=WORD.pattern,
        ngram_range=(1, 2),
        sublinear_tf=True,
        strip_accents="unicode",
        dtype=np.float32,
        **options,
    )


def page_mixture(length: int, neighbour_weight: float, page_weight: float) -> np.ndarray:
    """Row i says how much each unit's words count for unit i: the page often names the subject."""
    neighbours = np.eye(length, k=1) + np.eye(length, k=-1)
    return np.asarray(np.eye(length) + neighbour_weight * neighbours + page_weight / max(length, 1))


def _count_sketch(terms: Sequence[str]) -> csr_matrix:
    """Each term adds to one column, with a sign, which roughly keeps the angles between texts."""
    hashes = np.array([zlib.crc32(term.encode()) for term in terms], dtype=np.int64)
    signs = (1 - 2 * (hashes >> 31)).astype(np.float32)
    places = np.arange(len(terms)), hashes % _SKETCH_WIDTH
    return csr_matrix((signs, places), shape=(len(terms), _SKETCH_WIDTH))


class LexicalModel:
    def __init__(self, folder: Path, card: Card, device: str | None = None) -> None:
        self.card = card
        self._weights = {
            name: values.astype(np.float32)
            for name, values in load_file(folder / WEIGHTS_FILE).items()
        }
        terms = (folder / TERMS_FILE).read_text(encoding="utf-8").splitlines()
        self._terms = Terms(terms, self._weights["idf"])
        self._sketch = _count_sketch(terms)

    def score(
        self, pages: Sequence[Sequence[str]], languages: Sequence[str] = ()
    ) -> Iterator[PageScores]:
        weights, calibration = self._weights, self.card.calibration
        for page in pages:
            words = self._terms.weigh(page)
            mixture = page_mixture(len(page), *weights["mixture"])
            topics = mixture @ (words @ weights["topics.weight"]) + weights["topics.bias"]
            kinds = words @ weights["kinds.weight"] + weights["kinds.bias"]
            vectors = (words @ self._sketch).toarray()
            yield PageScores(calibration.topics(topics), calibration.kinds(kinds), (), vectors)
