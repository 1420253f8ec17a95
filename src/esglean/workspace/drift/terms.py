"""The words that a topic's vocabulary is made of."""

import re
from functools import lru_cache
from itertools import chain

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from esglean.reading.function_words import FUNCTION_WORDS

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
# A word starts with a letter, since years and amounts change in every report. Chinese and
# Japanese have no spaces, so every pair of their characters counts.
_WORD = re.compile(rf"\b[^\W\d_{_UNSPACED}][^\W_{_UNSPACED}]+")
_PAIR = re.compile(rf"(?=([{_UNSPACED}]{{2}}))")
_DATED = re.compile(r"(?:fy|cy|q|h)\d+")
_EMPTY = ENGLISH_STOP_WORDS.union(*FUNCTION_WORDS.values(), ("ve", "ll", "fy"))
_LONGEST_TEXT = 2000


def terms_of(text: str) -> frozenset[str]:
    chunks = text[:_LONGEST_TEXT].lower().split()
    return frozenset(chain.from_iterable(map(_terms_between_spaces, chunks)))


@lru_cache(maxsize=2**16)
def _terms_between_spaces(chunk: str) -> tuple[str, ...]:
    words = (word for word in _WORD.findall(chunk) if word not in _EMPTY)
    return (*(word for word in words if not _DATED.fullmatch(word)), *_PAIR.findall(chunk))
