"""The lexical model: TF-IDF and logistic regression. It needs no download."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file
from sklearn.feature_extraction.text import TfidfVectorizer

from esglean.models.card import WEIGHTS_FILE, Card
from esglean.models.protocol import PageScores

TERMS_FILE = "terms.txt"


def vectoriser(**options: Any) -> TfidfVectorizer:
    return TfidfVectorizer(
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


class LexicalModel:
    def __init__(self, folder: Path, card: Card) -> None:
        self.card = card
        self._weights = {
            name: values.astype(np.float32)
            for name, values in load_file(folder / WEIGHTS_FILE).items()
        }
        terms = (folder / TERMS_FILE).read_text(encoding="utf-8").splitlines()
        self._vectoriser = vectoriser(vocabulary=terms)
        self._vectoriser.idf_ = self._weights["idf"]

    def score(self, pages: Sequence[Sequence[str]]) -> Iterator[PageScores]:
        weights, calibration = self._weights, self.card.calibration
        for page in pages:
            words = self._vectoriser.transform(page)
            mixture = page_mixture(len(page), *weights["mixture"])
            topics = mixture @ (words @ weights["topics.weight"]) + weights["topics.bias"]
            kinds = words @ weights["kinds.weight"] + weights["kinds.bias"]
            yield PageScores(calibration.topics(topics), calibration.kinds(kinds))
