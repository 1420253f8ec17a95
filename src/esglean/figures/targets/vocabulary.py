"""The phrases of each language, from the files in `words/`."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from esglean.figures.numbers import NUMBER, UNSPACED_NUMBER

CHINESE = re.compile("[\u3400-\u9fff]")
LETTER = "a-zß-öø-ÿœ"

_YEAR = (
    r"(?:[fc]y ?)?(?:19\d\d|20\d\d|2100)(?:/ ?(?:20)?\d\d)?(?!\d|,\d{3}|\.\d ?%)"
    r"|[fc]y ?\d\d(?:/\d\d)?(?!\d)"
)
_NUMBERS = {".": UNSPACED_NUMBER, ",": NUMBER}
# A hyphen inside a word is dropped, so that "net-zero" is "net zero".
# A footnote's number is parted from its word, and a sum from its currency.
_GLUED = rf"[{LETTER}]{{4,30}}(?=\d\d?\b)|(?:usd|eur|gbp|sgd|aud|chf|rmb)(?=\d)"
_REST = rf"({_GLUED}|[{LETTER}][{LETTER}\d³²]*|(?<![{LETTER}])-|[^\s-])"
_PLAIN = {"’": "'", "‘": "'", "‑": "-", "‐": "-", "\xa0": " ", "\u202f": " ", "₂": "2", "İ": "i"}


@dataclass(frozen=True, slots=True)
class Meaning:
    """`lists` names the lists that a phrase is in. `value` is that of a scale or a number."""

    lists: frozenset[str]
    value: float = 0
    unit: str | None = None
    topic: str | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Vocabulary:
    """`phrases` are by their first token, longest first. `token` has groups year, number, other."""

    language: str
    decimal: str
    amount_last: bool
    gate: tuple[str, ...]
    token: re.Pattern[str]
    measure: re.Pattern[str]
    folding: dict[str, str]
    foldable: re.Pattern[str]
    phrases: dict[str, list[tuple[list[str], Meaning]]]
    same: dict[str, str]
    apart: tuple[dict[str, str], ...]

    def has_cue(self, text: str) -> bool:
        """A quick look for a word that a target may be stated with."""
        lowered = text.lower()
        return any(map(lowered.__contains__, self.gate))

    def has_measure(self, text: str) -> bool:
        """A quick look for an amount or a deadline. Many sentences have only a year."""
        return bool(self.measure.search(self.fold(text)))

    def fold(self, text: str) -> str:
        """In lower case and simplified characters, each at the place that it had."""
        return self.foldable.sub(lambda found: self.folding[found[0]], text).lower()


def vocabulary_for(text: str, language: str) -> Vocabulary:
    """That of the report's `language`, unless `text` is plainly in another."""
    if not text.isascii() and CHINESE.search(text):
        return load_vocabulary("zh")
    if language == "fr":
        return load_vocabulary("en" if " by 20" in text else "fr")
    return load_vocabulary("fr" if "’ici " in text or "'ici " in text else "en")


@cache
def load_vocabulary(language: str) -> Vocabulary:
    own, shared = _read(language), _read("symbols")
    token = re.compile(f"(?! )(?:({_YEAR})|({_NUMBERS[own['decimal']]})|{_REST})")
    lists: dict[str, set[str]] = defaultdict(set, {",": {"comma"}})
    fields: dict[str, dict[str, Any]] = defaultdict(dict)

    def key(phrase: str) -> str:
        return " ".join(found[0] for found in token.finditer(phrase))

    for data in (shared, own):
        for phrase, name in _entries(data["lists"]):
            lists[key(phrase)].add(name)
        for table, field in (("units", "unit"), ("topics", "topic")):
            for phrase, name in _entries(data.get(table, {})):
                lists[key(phrase)].add(field)
                fields[key(phrase)][field] = name
    for own_lists in lists.values():
        if "ratio" in own_lists:
            own_lists.add("word")  # it is still part of a subject, as an unknown word is
    for table, name in (("scales", "scale"), ("numerals", "numeral"), ("shares", "share")):
        for phrase, value in own[table].items():
            lists[key(phrase)].add(name)
            fields[key(phrase)]["value"] = value
    phrases = defaultdict(list)
    for phrase in sorted(lists, key=len, reverse=True):
        tokens = phrase.split()
        phrases[tokens[0]].append((tokens, Meaning(frozenset(lists[phrase]), **fields[phrase])))
    folding = _PLAIN | {pair[0]: pair[1] for pair in own.get("fold", "").split()}
    return Vocabulary(
        language=language,
        decimal=own["decimal"],
        amount_last=own.get("amount_last", False),
        gate=tuple(own["gate"]),
        token=token,
        measure=_measure(lists),
        folding=folding,
        foldable=re.compile(f"[{re.escape(''.join(folding))}]"),
        phrases=dict(phrases),
        same=dict(_entries(own["same"])),
        apart=tuple(dict(_entries(group)) for group in own["apart"]),
    )


@cache
def currencies() -> frozenset[str]:
    symbols = _read("symbols")
    signs = {sign for sign, name in _entries(symbols["lists"]) if name == "currency"}
    return frozenset(unit for sign, unit in _entries(symbols["units"]) if sign in signs)


def _measure(lists: dict[str, set[str]]) -> re.Pattern[str]:
    def longest_tokens(*names: str) -> str:
        phrases = [phrase for phrase, own in lists.items() if not own.isdisjoint(names)]
        return "|".join(sorted({re.escape(max(one.split(), key=len)) for one in phrases}))

    amounts = longest_tokens("neutral", "zero", "halve", "double", "share")
    return re.compile(
        rf"(?<!\d)(?!20\d\d(?![\d%]))\d|%|年|[分成]|illion|cent|{amounts}"
        rf"|(?:{longest_tokens('by')}).{{0,25}}\d|\d .{{0,8}}(?:{longest_tokens('due')})"
    )


def _read(name: str) -> dict[str, Any]:
    file = Path(__file__).with_name("words") / f"{name}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8"))


def _entries(table: dict[str, str]) -> Iterator[tuple[str, str]]:
    for name, phrases in table.items():
        for phrase in filter(None, map(str.strip, phrases.split(","))):
            yield phrase, name
