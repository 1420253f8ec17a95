"""Text as it is compared: without case and accents, and with each Chinese character a word."""

import re
import unicodedata
from functools import lru_cache

WORD = re.compile(r"[^\W_]+")
# Thai, Lao, Myanmar, Khmer, kana and Han are written without spaces.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U000323af"
_UNSPACED = re.compile(f"[{UNSPACED}]")
_IGNORED = re.compile("[\u0300-\u036f\u00ad\u200b-\u200d\u2060\ufeff™℠]")
_OTHER_THAN_ASCII = re.compile("[^\0-\x7f]")
_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})


def fold(text: str) -> str:
    return _OTHER_THAN_ASCII.sub(lambda found: _fold_character(found[0]), text).lower()


def origins(text: str) -> list[int]:
    """For each character of `fold(text)`, its place in `text`."""
    if text.isascii():
        return list(range(len(text)))
    return [place for place, character in enumerate(text) for _ in _fold_character(character)]


def words_of(text: str) -> list[str]:
    return WORD.findall(fold(text))


def letters_of(text: str) -> str:
    """What stays the same when a reader changes its mind on spaces, hyphens and quotes."""
    return "".join(words_of(text)) or text.strip()


def is_unspaced(word: str) -> bool:
    return bool(_UNSPACED.fullmatch(word))


def encodable(text: str) -> str:
    """A file name or an argument that is not UTF-8 arrives with lone surrogates."""
    return re.sub("[\0\ud800-\udfff]", "\ufffd", text)


@lru_cache(maxsize=2**15)
def _fold_character(character: str) -> str:
    if _IGNORED.match(character):
        return ""
    bare = _IGNORED.sub("", unicodedata.normalize("NFKD", character).casefold())
    plain = unicodedata.normalize("NFC", bare).translate(_LETTERS)
    return _UNSPACED.sub(r" \g<0> ", "".join(c if c.isprintable() else " " for c in plain))
