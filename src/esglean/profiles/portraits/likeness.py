"""How alike initiatives are, in their wording and in their meaning."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from esglean.models.arithmetic import unit_length
from esglean.reading.function_words import FUNCTION_WORDS
from esglean.workspace.words import fold, is_unspaced, words_of

_IGNORED = frozenset(
    fold(word) for language in ("en", "fr", "de", "es", "it") for word in FUNCTION_WORDS[language]
) | {"see", "voir", "page", "pages"}
_NUMBER = re.compile(r"^\d+$|\d\d")  # FY2016 is one, and CO2 and 5G are not
_STEM = 6  # letters: "recycled" and "recycling" agree, in any language with endings
_UNSEEN = 20  # texts imagined beside those given, so that among few, what is shared still counts


def terms_of(text: str) -> list[str]:
    """Stems and pairs of them, which catch the names of programmes. Chinese has only the pairs.

    Numbers are left out, since they are what changes when a programme is reported again.
    """
    stems = [
        word.removesuffix("s")[:_STEM]
        for word in words_of(text)
        if (len(word) > 1 or is_unspaced(word))
        and not _NUMBER.search(word)
        and word not in _IGNORED
    ]
    terms = [*(stem for stem in stems if not is_unspaced(stem)), *map(" ".join, pairwise(stems))]
    return list(dict.fromkeys(terms)) or [text]


def word_vectors(texts: Sequence[str]) -> sparse.csr_array:
    """A row of length one for each text. A term weighs less the more of the texts have it."""
    terms = list(map(terms_of, texts))
    counts = Counter(term for its in terms for term in its)
    column = {term: place for place, term in enumerate(counts)}
    weights = np.log((len(texts) + _UNSEEN) / np.array(list(counts.values()), np.float32))
    rows = np.repeat(np.arange(len(texts)), [len(its) for its in terms])
    columns = np.array([column[term] for its in terms for term in its], np.int64)
    lengths = np.sqrt(np.bincount(rows, weights[columns] ** 2, len(texts)))
    values = (weights[columns] / lengths[rows]).astype(np.float32)
    return sparse.csr_array((values, (rows, columns)), shape=(len(texts), len(column)))


def centred(vectors: np.ndarray) -> np.ndarray:
    """Rows of length one, without what all initiatives have in common. Zeros stay zeros."""
    known = vectors.any(axis=1, keepdims=True)
    moved = (vectors - vectors.sum(axis=0) / (int(known.sum()) + _UNSEEN)) * known
    return unit_length(moved)
