"""Which language a report, and each of its pages, is written in."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from esglean.report import Unit

UNKNOWN = "und"
GARBLED = "zxx"  # no language at all: what a broken font gives

_NAMES = {
    "en": "English",
    "fr": "French",
    "de": "German",
    "es": "Spanish",
    "it": "Italian",
    "nl": "Dutch",
    "pt": "Portuguese",
    "zh": "Chinese",
    "ja": "Japanese",
    "ko": "Korean",
}
_VARIETIES = {"yue": "zh", "wuu": "zh"}  # the classifier takes traditional characters for these
_WORD = re.compile(r"[^\W\d_]+")
# Words that are frequent in English and rare in other languages.
_ENGLISH = frozenset("the and of to our we with that are by from this have its were which".split())
_ENGLISH_SHARE = 0.08
_PASSAGE_LETTERS = 300
_PAGE_UNITS, _PAGELESS_UNITS = 60, 10
_SAMPLE_LENGTH = 1500


def language_name(code: str) -> str:
    return _NAMES.get(code, f"another language (code {code})")


def detect_languages(units: Sequence[Unit]) -> tuple[str, list[tuple[int | None, str]]]:
    """The language of most of the text, and the page and language of each passage of prose."""
    found = []
    votes: Counter[str] = Counter()
    for page, prose in _passages(units):
        if _letters(prose) >= _PASSAGE_LETTERS and (language := _language_of(prose)) != UNKNOWN:
            found.append((page, language))
            votes[language] += len(prose)
    if votes:
        return votes.most_common(1)[0][0], found
    return _language_of(_words(" ".join(unit.text for unit in units))), []


def _passages(units: Sequence[Unit]) -> Iterator[tuple[int | None, str]]:
    """Each page's prose. Units with no page, or a page longer than paper, make several."""
    texts = defaultdict(list)
    for unit in units:
        if _letters(unit.text) >= 60:  # names, labels and table rows mislead the classifier
            texts[unit.page].append(unit.text)
    for page, parts in texts.items():
        size = _PAGE_UNITS if page else _PAGELESS_UNITS
        for start in range(0, len(parts), size):
            yield page, _words(" ".join(parts[start : start + size]))


def _words(text: str) -> str:
    return " ".join(_WORD.findall(text.lower()))


def _letters(text: str) -> int:
    """In bytes, since one Chinese character says as much as three Latin letters."""
    return len("".join(_WORD.findall(text)).encode())


def _language_of(text: str) -> str:
    words = text.split()
    if not words:
        return UNKNOWN
    # The classifier takes most of a second to load, and plain English does not need it.
    english = sum(word in _ENGLISH for word in words) / len(words)
    if english >= _ENGLISH_SHARE and len(text.encode()) < 1.2 * len(text):
        return "en"
    language, confidence = _classifier().classify(text[:_SAMPLE_LENGTH])
    return _VARIETIES.get(language, str(language)) if confidence >= 0.5 else UNKNOWN


@cache
def _classifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


class RunningLanguage:
    """The language of the text read lately, known in time to cut that text into sentences."""

    def __init__(self) -> None:
        self.code = "en"

    def feed(self, text: str) -> None:
        """Take in a page, or a paragraph."""
