"""Which language a report, and each of its pages, is written in."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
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
_PAGE_LETTERS = 300
_SAMPLE_LENGTH = 1500


def language_name(code: str) -> str:
    return _NAMES.get(code, f"another language (code {code})")


def detect_languages(units: Iterable[Unit]) -> tuple[str, dict[int | None, str]]:
    """The language of most of the text, and that of each page with enough prose to tell."""
    texts = defaultdict(list)
    for unit in units:
        texts[unit.page].append(unit.text)
    by_page = {}
    votes: Counter[str] = Counter()
    for page, parts in texts.items():
        # Names, labels and table rows say little, and mislead the classifier.
        prose = _words(" ".join(part for part in parts if _letters(part) >= 60))
        if _letters(prose) >= _PAGE_LETTERS and (language := _language_of(prose)) != UNKNOWN:
            by_page[page] = language
            votes[language] += len(prose)
    if votes:
        return votes.most_common(1)[0][0], by_page
    return _language_of(_words(" ".join(part for parts in texts.values() for part in parts))), {}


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
