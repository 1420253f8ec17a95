"""The lexical model: TF-IDF and logistic regression. It needs no download."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from esglean.models.card import WEIGHTS_FILE, Card
from esglean.models.protocol import PageScores
from esglean.models.terms import WORD, Terms, Weighed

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


def _count_sketch(words: Weighed, hashes: np.ndarray) -> np.ndarray:
    """Each term adds to one column, with a sign, which roughly keeps the angles between texts."""
    found = hashes[words.columns]
    cells, signs = words.rows * _SKETCH_WIDTH + found % _SKETCH_WIDTH, 1 - 2 * (found >> 31)
    sums = np.bincount(cells, signs * words.values, words.count * _SKETCH_WIDTH)
    return sums.reshape(-1, _SKETCH_WIDTH).astype(np.float32)


class LexicalModel:
    def __init__(self, folder: Path, card: Card, device: str | None = None) -> None:
        self.card = card
        self._weights = {
            name: values.astype(np.float32)
            for name, values in load_file(folder / WEIGHTS_FILE).items()
        }
        terms = (folder / TERMS_FILE).read_text(encoding="utf-8").splitlines()
        self._terms = Terms(terms, self._weights["idf"])
        self._hashes = np.fromiter(map(zlib.crc32, map(str.encode, terms)), np.int64)

    def score(
        self, pages: Sequence[Sequence[str]], languages: Sequence[str] = ()
    ) -> Iterator[PageScores]:
        weights, calibration = self._weights, self.card.calibration
        for page in pages:
            words = self._terms.weigh(page)
            mixture = page_mixture(len(page), *weights["mixture"])
            # Not `@`: BLAS would wake threads that spin and take the cores from the encoder.
            mixed = np.einsum("un,nt->ut", mixture, words @ weights["topics.weight"])
            topics = mixed + weights["topics.bias"]
            kinds = words @ weights["kinds.weight"] + weights["kinds.bias"]
            vectors = _count_sketch(words, self._hashes)
            yield PageScores(calibration.topics(topics), calibration.kinds(kinds), (), vectors)
