"""What words mean around a figure: the vocabulary, with the words of the metrics and units."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from esglean.taxonomy.metrics import Metric, Metrics, Words

_DATA = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
_SCRIPT = "".join(_DATA["script"]["traditional"].split())
_MOST_REMEMBERED = 200_000  # words
HAN = "\u3400-\u9fff"
_IS_HAN = re.compile(f"[{HAN}]").match
_HAN_YEAR = re.compile("二[零〇○][零〇○一二三四五六七八九]{2}")  # as Hong Kong prints them
_DIGITS = str.maketrans("零〇○一二三四五六七八九", "000123456789")
_UNUSUAL = re.compile("[^ -~][^ -~]*")  # as [^ -~]+, but a search can skip to it
# Readers take these out, but a file of units keeps them. Folded, 862² would be 8622.
_NOTE_MARK = re.compile(r"[⁰¹²³⁴-⁹①-⑨](?<=\d.)[⁰¹²³⁴-⁹]*")
_RAISED_POWER = re.compile("([x×*·(] ?1)0([³⁴-⁹])(?![⁰¹²³⁴-⁹])")
_PARTS = re.compile(r"[\s_'’-]+")

Role = str | Words  # a role of the vocabulary, or a list of words that a metric has


class _Folding(dict[int, str]):
    """One character for each, so that places in the folded text are places in the printed one."""

    def __missing__(self, code: int) -> str:
        plain = unicodedata.normalize("NFKD", chr(code)).lower()
        letters = [one for one in plain if not unicodedata.combining(one)]
        folded = letters[0] if len(letters) == 1 else chr(code)
        self[code] = " " if folded.isspace() else folded
        return self[code]


_FOLDING = _Folding(str.maketrans(_SCRIPT[::2] + "’‘–—−‐‑、。", _SCRIPT[1::2] + "''-----,;"))  # type: ignore[arg-type]


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    # Most of such a text is ASCII too, and bytes put that part in lower case at a stroke.
    lowered = text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")
    if _NOTE_MARK.search(lowered):
        lowered = _RAISED_POWER.sub(r"\1^\2", lowered)
        lowered = _NOTE_MARK.sub(lambda mark: " " * len(mark[0]), lowered)
    folded = _UNUSUAL.sub(lambda run: run[0].translate(_FOLDING), lowered)
    return (
        _HAN_YEAR.sub(lambda year: year[0].translate(_DIGITS), folded) if "二" in text else folded
    )


class Meaning(NamedTuple):
    """`factors` turn a unit into each standard unit; `amount` is a scale's or a number word's."""

    roles: frozenset[Role]
    factors: dict[str, tuple[float, ...]]
    amount: float = 1


class Lexicon:
    def __init__(self, metrics: Metrics) -> None:
        self.metrics = [
            one for one in (*metrics.by_id.values(), *metrics.totals.values()) if one.names
        ]
        self._roles: dict[str, set[Role]] = defaultdict(set)
        self._factors: dict[str, dict[str, tuple[float, ...]]] = defaultdict(dict)
        self._cased: dict[str, dict[str, tuple[float, ...]]] = defaultdict(dict)
        self._amounts: dict[str, float] = {}
        self._meanings: dict[str, Meaning] = {}
        for role, words in _DATA["roles"].items():
            self._add(words.split("|"), role)
        for role in ("scale", "short_scale", "number_word"):
            for words, amount in _DATA[f"{role}s"].items():
                self._amounts |= dict.fromkeys(self._add(words.split("|"), role), amount)
        for standard, forms in metrics.units.items():
            for form, factors in forms.items():
                (term,) = self._add([form], "unit")
                table = self._factors[term] if form == form.lower() else self._cased[form]
                table[standard] = factors
        for metric in self.metrics:
            for words in _lists_of(metric):
                self._add(words, words)
        self.longest_han = max(len(term) for term in self._roles if _IS_HAN(term))
        phrases = [term.split() for term in self._roles if " " in term]
        self.phrase_starts = {
            " ".join(one[:size]) for one in phrases for size in range(1, len(one))
        }
        self.may_name = _finder(self.metrics).search

    def _add(self, words: Iterable[str], role: Role) -> list[str]:
        terms = [term_of(word) for word in words]
        for term in terms:
            self._roles[term].add(role)
        return terms

    def knows(self, term: str) -> bool:
        return term in self._roles

    def knows_phrase(self, phrase: str) -> bool:
        """Only its last word may have an open ending."""
        ends = range(phrase.rfind(" ") + 2, len(phrase) + 1)
        return phrase in self._roles or any(f"{phrase[:end]}*" in self._roles for end in ends)

    def meaning(self, word: str, printed: str) -> Meaning:
        if (found := self._meanings.get(word)) is None:
            if len(self._meanings) > _MOST_REMEMBERED:
                self._meanings.clear()
            found = self._meanings[word] = self._worked_out(word)
        if printed in self._cased:
            return found._replace(factors=found.factors | self._cased[printed])
        return found

    def _worked_out(self, word: str) -> Meaning:
        if word not in self._roles and len(word) > 3:
            word = word.rstrip("0123456789")  # a footnote's mark
        starts = range(word.rfind(" ") + 2, min(len(word), 40) + 1)
        terms = [term for term in (*(f"{word[:end]}*" for end in starts), word) if self.knows(term)]
        factors = {unit: f for term in terms for unit, f in self._factors.get(term, {}).items()}
        roles = frozenset(role for term in terms for role in self._roles[term])
        return Meaning(roles, factors, self._amounts.get(word, 1))


@lru_cache(maxsize=8)
def lexicon_of(metrics: Metrics) -> Lexicon:
    return Lexicon(metrics)


def term_of(word: str) -> str:
    return _PARTS.sub(" ", fold(word.strip())).strip()


def _lists_of(metric: Metric) -> Iterator[Words]:
    for name in (*metric.names, *metric.stand_ins, *metric.parts):
        yield from name
    yield from (
        metric.also,
        metric.narrower,
        metric.never,
        metric.sure_with,
        *metric.methods.values(),
    )


def _finder(metrics: list[Metric]) -> re.Pattern[str]:
    """Finds the first part of any name, quickly, so that most of a report is never cut up."""
    words = {word for one in metrics for name in one.names + one.stand_ins for word in name[0]}
    terms = filter(None, map(term_of, words))  # a stray accent folds to nothing
    stems = {term.split()[0].rstrip("*0123456789") or term for term in terms}
    stems |= {"范畴", "范围", "类别", "perimetre", "portee"}  # the other words for a scope
    tree: dict[str, set[str]] = defaultdict(set)
    for stem in stems:
        tree[stem[0]].add(re.escape(stem[1:]))
    return re.compile("|".join(f"{re.escape(a)}(?:{'|'.join(rest)})" for a, rest in tree.items()))
