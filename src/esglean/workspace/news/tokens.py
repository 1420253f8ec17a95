"""An article's words, as names are sought in them and copies compared."""

import re
from functools import lru_cache
from typing import NamedTuple

from esglean.workspace.words import UNSPACED, words_of

_TOKEN = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
_JOINERS = ("and", "et")  # a name may have them or "&"


class Token(NamedTuple):
    """A word, or one Chinese character. `key` is without case and accents."""

    key: str
    written: str
    start: int
    end: int


def tokens_of(text: str) -> list[Token]:
    every = (Token(_key(one[0]), one[0], *one.span()) for one in _TOKEN.finditer(text))
    return [token for token in every if token.key and token.key not in _JOINERS]


def keys_of(text: str) -> list[str]:
    return [key for key in map(_key, _TOKEN.findall(text)) if key and key not in _JOINERS]


def phrase(keys: list[str] | tuple[str, ...]) -> str:
    """For the full-text index. Keys hold only letters and digits, so nothing is an operator."""
    return f'"{" ".join(keys)}"'


@lru_cache(maxsize=2**16)
def _key(written: str) -> str:
    return "".join(words_of(written))
