"""Which language a report, and each of its pages, is written in."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from esglean.reading.function_words import FUNCTION_WORDS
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
    "sv": "Swedish",
    "da": "Danish",
    "no": "Norwegian",
    "fi": "Finnish",
    "pl": "Polish",
    "cs": "Czech",
    "ro": "Romanian",
    "ca": "Catalan",
    "el": "Greek",
    "ru": "Russian",
    "zh": "Chinese",
    "ja": "Japanese",
    "ko": "Korean",
}
# The classifier takes traditional characters for the first two, and some headlines for the last.
_VARIETIES = {"yue": "zh", "wuu": "zh", "nb": "no", "nn": "no", "pcm": "en"}
_LANGUAGES_OF = {
    word: [language for language, words in FUNCTION_WORDS.items() if word in words]
    for word in frozenset().union(*FUNCTION_WORDS.values())
}
_ONLY_ENGLISH = frozenset(word for word, own in _LANGUAGES_OF.items() if own == ["en"])
_WORD = re.compile(r"[^\W\d_]+")
_HAN = re.compile(r"[\u4e00-\u9fff]+")
_KANA = re.compile(r"[\u3041-\u30fa]+")
_HANGUL = re.compile(r"[\uac00-\ud7a3]+")
# A broken font gives Chinese characters too, but not these.
_COMMON_HAN = re.compile("[的及和與与在為为了是有年公司之於于本以等中業业行人用理度]")
_FUNCTION_SHARE, _LEAD = 0.14, 2
_PASSAGE_LETTERS = 300
_PAGE_UNITS, _PAGELESS_UNITS = 60, 10
_SAMPLE_LENGTH, _RUNNING_SAMPLE_LENGTH = 1000, 300
_VOCABULARY_PASSAGES = 200


def language_name(code: str) -> str:
    return _NAMES.get(code, f"another language (code {code})")


def detect_languages(units: Sequence[Unit]) -> tuple[str, list[tuple[int | None, str]]]:
    """The language of most of the text, and the page and language of each passage of prose."""
    passages = [(page, size, sample, guess(sample)) for page, size, sample in _passages(units)]
    vocabulary = _Vocabulary([(sample, one) for _, _, sample, one in passages if one])
    found = []
    votes: Counter[str] = Counter()
    for page, size, sample, guessed in passages:
        language = guessed or vocabulary.language_of(sample) or classify(sample)
        if language != UNKNOWN:
            found.append((page, language))
            votes[language] += size
    if votes:
        return votes.most_common(1)[0][0], found
    sample = _sample([unit.text for unit in units])
    return guess(sample) or classify(sample), []


class RunningLanguage:
    """The language of the text read lately, known in time to cut that text into sentences."""

    def __init__(self) -> None:
        self.code = "en"

    def feed(self, text: str) -> None:
        """Take in a page, or a paragraph. One that leaves doubt changes nothing."""
        start = max(len(text) - _RUNNING_SAMPLE_LENGTH, 0) // 2  # a page's edges are furniture
        self.code = guess(text[start : start + _RUNNING_SAMPLE_LENGTH]) or self.code


def _passages(units: Sequence[Unit]) -> Iterator[tuple[int | None, int, str]]:
    """The size and a sample of each page's prose. A page longer than paper makes several."""
    texts = defaultdict(list)
    for unit in units:  # names, labels and table rows mislead
        if unit.role not in ("row", "header") and size_of(unit.text) >= 70:
            texts[unit.page].append(unit.text)
    for page, parts in texts.items():
        step = _PAGE_UNITS if page else _PAGELESS_UNITS
        for start in range(0, len(parts), step):
            passage = parts[start : start + step]
            sample = _sample(passage)
            if size_of("".join(_WORD.findall(sample, 0, 700))) >= _PASSAGE_LETTERS:
                yield page, sum(map(size_of, passage)), sample


def size_of(text: str) -> int:
    """In bytes, since one Chinese character says as much as three Latin letters."""
    return len(text) if text.isascii() else len(text.encode(errors="replace"))


def _sample(texts: list[str]) -> str:
    step = max(sum(map(len, texts)) // _SAMPLE_LENGTH, 1)
    return " ".join(texts[::step])[:_SAMPLE_LENGTH]


def guess(text: str) -> str | None:
    """By script or by function words, where they leave no doubt."""
    if size_of(text) > 1.5 * len(text):
        return _by_script(text)
    words = text.split()  # with their case, or the Y and EL of a table would be Spanish
    hits = [word for word in words if word in _LANGUAGES_OF]
    if len(different := set(hits)) < 3:
        return None
    if different <= FUNCTION_WORDS["en"] and len(different & _ONLY_ENGLISH) >= 2:  # a short cut
        return "en" if len(hits) >= _FUNCTION_SHARE * len(words) else None
    scores = Counter([language for word in hits for language in _LANGUAGES_OF[word]])
    (best, most), (rival, second), *_ = [*scores.most_common(2), ("", 0)]
    # Neighbouring languages share many words, so only those that part them are weighed.
    shared = sum(best in _LANGUAGES_OF[word] and rival in _LANGUAGES_OF[word] for word in hits)
    is_clear = most - shared >= max(2, _LEAD * (second - shared))
    return best if is_clear and most >= _FUNCTION_SHARE * len(words) else None


def _by_script(text: str) -> str | None:
    han, kana, hangul = (sum(map(len, run.findall(text))) for run in (_HAN, _KANA, _HANGUL))
    if max(han, kana, hangul) < len(text) / 5:
        return None
    if hangul > han or kana > han / 5:
        return "ko" if hangul > kana else "ja"
    return "zh" if len(_COMMON_HAN.findall(text)) > han / 50 else None


class _Vocabulary:
    """The words of the report's main language, to place a list that has no function words."""

    def __init__(self, settled: list[tuple[str, str]]) -> None:
        votes = Counter(language for _, language in settled)
        self._language = max(votes, key=votes.__getitem__, default=None)
        self._samples = [sample for sample, language in settled if language == self._language]
        self._words: set[str] = set()

    def language_of(self, text: str) -> str | None:
        if not self._words:
            step = len(self._samples) // _VOCABULARY_PASSAGES + 1
            self._words = set(" ".join(self._samples[::step]).lower().split())
        words = [word for word in _WORD.findall(text.lower()) if len(word) > 3]
        known = sum(word in self._words for word in words)
        return self._language if known > 0.35 * len(words) else None


def classify(text: str) -> str:
    """The last resort, which most reports never need to load."""
    from esglean.reading.identifier import load_identifier

    words = " ".join(_WORD.findall(text.lower()))
    if not words:
        return UNKNOWN
    language, confidence = load_identifier().classify(words)
    return _VARIETIES.get(language, str(language)) if confidence >= 0.5 else UNKNOWN
