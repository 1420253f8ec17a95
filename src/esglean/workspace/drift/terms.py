"""The words that a topic's vocabulary is made of."""

import re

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
    lowered = text[:_LONGEST_TEXT].lower()
    words = set(_WORD.findall(lowered)) - _EMPTY
    pairs = () if lowered.isascii() else _PAIR.findall(lowered)
    return frozenset(word for word in words if word.isalpha() or not _DATED.fullmatch(word)).union(
        pairs
    )
