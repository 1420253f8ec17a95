"""The words of each unit, as numbers. They are counted once for a reading, and cached."""

import zlib
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save
from scipy.sparse import csr_matrix

from esglean.pages import by_page
from esglean.storage import replacing
from esglean.training.own.features import TERMS
from esglean.workspace.database import Db, Store
from esglean.workspace.readings import id_range
from esglean.workspace.vectors import vectors_path
from esglean.workspace.words import words_of

_COUNTER = "terms-1"  # takes an encoder's place in the cache, and is swept like one
_STEM_LETTERS = 6
_SHORT = (
    8  # so many terms are added to each unit's length, or a lone word would outweigh a sentence
)


class Text(NamedTuple):
    page: int | None
    text: str


def texts_of(db: Db, reading: int) -> list[Text]:
    query = "SELECT page, text FROM units WHERE id BETWEEN ? AND ? ORDER BY id"
    return [Text(*row) for row in db.execute(query, id_range(reading))]


def count_terms(texts: Iterable[str]) -> csr_matrix:
    return _matrix(*_terms(texts))


def terms_of(store: Store, db: Db, reading: int, digest: str) -> tuple[csr_matrix, np.ndarray]:
    """A reading's words, and the number of each unit's page, counted from 0."""
    path = vectors_path(store, _COUNTER, digest)
    try:
        arrays = load_file(path)
    except (OSError, SafetensorError):
        units = texts_of(db, reading)
        sizes = list(map(len, by_page(units)))
        terms, lengths = _terms(unit.text for unit in units)
        pages = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        arrays = {"terms": terms, "lengths": lengths, "pages": pages}
        with replacing(path) as scratch:
            scratch.write_bytes(save(arrays))
    return _matrix(arrays["terms"], arrays["lengths"]), arrays["pages"]


def _terms(texts: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each text's stems and pairs of stems, one text after another, and how many each has."""
    terms, lengths = list[int](), []
    for text in texts:
        stems = list(map(_stem, words_of(text)))
        its = {*stems, *((first * 8191 + second) % TERMS for first, second in pairwise(stems))}
        terms += sorted(its)
        lengths.append(len(its))
    return np.array(terms, np.int32), np.array(lengths, np.int32)


@lru_cache(maxsize=2**16)
def _stem(word: str) -> int:
    """Crude, but it serves any language."""
    return zlib.crc32(word.removesuffix("s")[:_STEM_LETTERS].encode()) % TERMS


def _matrix(terms: np.ndarray, lengths: np.ndarray) -> csr_matrix:
    values = np.repeat((lengths + _SHORT) ** -0.5, lengths).astype(np.float32)
    return csr_matrix((values, terms, np.append(0, lengths.cumsum())), (len(lengths), TERMS))
