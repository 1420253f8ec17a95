"""The metrics that key figures are sought for, and their units: shipped, and from users' files."""

import hashlib
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from esglean.errors import InputError, UsageError
from esglean.taxonomy import TOPICS
from esglean.taxonomy.files import parsed_toml, read_text
from esglean.wording import did_you_mean

METRICS_FORMAT = 1
MAX_METRICS = 200
_MOST_WORDS = 5_000  # in one list, once the named lists in it are filled in
_MOST_WORDS_IN_ALL = 200_000  # of one file, likewise
_LONGEST_TEXT = 200
_JOINTS = "*_-–—'’ "  # alone, they are no word
_ID = re.compile(r"[a-z][a-z0-9_]{0,63}")
_WHAT = "metrics"

Words = frozenset[str]  # any one of them will do
Name = tuple[Words, ...]  # each must be there, in any order
Files = str | PathLike[str] | Iterable[str | PathLike[str]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Metric:
    """`unit` is the standard one. docs/figures.md says what each list of words does."""

    id: str
    name: str
    unit: str
    topic: str | None = None
    names: tuple[Name, ...] = field(default=(), repr=False)
    stand_ins: tuple[Name, ...] = field(default=(), repr=False)
    stand_in: str = field(default="a related figure", repr=False)
    sure_with: Words = field(default=frozenset(), repr=False)
    also: Words = field(default=frozenset(), repr=False)
    narrower: Words = field(default=frozenset(), repr=False)
    never: Words = field(default=frozenset(), repr=False)
    elsewhere: Words = field(default=frozenset(), repr=False)
    range: tuple[float, float] = field(default=(0, 1e15), repr=False)
    parts: tuple[Name, ...] = field(default=(), repr=False)
    methods: Mapping[str, Words] = field(default_factory=dict, repr=False)


@dataclass(frozen=True, eq=False)
class Metrics:
    """`units` gives, for each standard unit, what a printed one makes of it: likeliest first.

    `totals` are sought only to check the metrics that their `parts` name.
    """

    by_id: Mapping[str, Metric]
    totals: Mapping[str, Metric] = field(repr=False)
    units: Mapping[str, Mapping[str, tuple[float, ...]]] = field(repr=False)
    digest: str = field(repr=False)


def load_metrics(files: Files = ()) -> Metrics:
    """The shipped metrics, extended by the user's TOML files. A fault raises `InputError`.

    >>> esglean.load_metrics().by_id["scope1"].unit
    'tCO2e'
    """
    paths = [files] if isinstance(files, str | PathLike) else list(files)
    return _built(tuple((str(path), read_text(path, _WHAT)) for path in paths))


@cache
def _shipped() -> tuple[tuple[str, str], ...]:
    paths = (Path(__file__).with_name(name) for name in ("units.toml", "metrics.toml"))
    return tuple((path.name, path.read_text(encoding="utf-8")) for path in paths)


@cache
def _built(own: tuple[tuple[str, str], ...]) -> Metrics:
    builder = _Builder()
    for source, text in _shipped() + own:
        try:
            builder.add(parsed_toml(text))
        except UsageError as error:
            raise InputError(source, str(error)) from None
    for metric in (builder.metrics | builder.totals).values():
        # A unit without a table is printed as it is named.
        builder.units.setdefault(metric.unit, {metric.unit.lower().replace(" ", "_"): (1.0,)})
    digest = hashlib.sha256(repr([text for _, text in _shipped() + own]).encode()).hexdigest()
    return Metrics(builder.metrics, builder.totals, builder.units, digest[:16])


class _Builder:
    def __init__(self) -> None:
        self.metrics: dict[str, Metric] = {}
        self.totals: dict[str, Metric] = {}
        self.units: dict[str, dict[str, tuple[float, ...]]] = {}
        self._lists: dict[str, Words] = {}
        self._word_count = 0

    def add(self, file: object) -> None:
        self._word_count = 0
        top = _table(file, "The file", ["format", "words", "units", "metrics", "totals"])
        if str(version := top.pop("format", METRICS_FORMAT)) != str(METRICS_FORMAT):
            raise UsageError(
                f"its format is {version!r:.40}. Write format = {METRICS_FORMAT}, "
                "or upgrade esglean."
            )
        if not any(map(top.get, ("metrics", "totals", "units"))):
            raise UsageError("it defines nothing. Add a [metrics.ID] with a name, unit and names.")
        for key, words in _table(top.get("words", {}), "[words]").items():
            self._lists[key] = self._words(words, f"words.{key}")
        for standards, table in _table(top.get("units", {}), "[units]").items():
            self._add_units(standards, _table(table, f"[units.{standards}]"))
        for part, known in (("metrics", self.metrics), ("totals", self.totals)):
            for id, table in _table(top.get(part, {}), f"[{part}]").items():
                self._add_metric(known, part, id.strip().lower(), table)
                if len(known) > MAX_METRICS:
                    raise UsageError(f"that makes over {MAX_METRICS} {part}. Give fewer.")

    def _add_units(self, standards: str, table: dict[str, Any]) -> None:
        place = f"units.{standards:.70}"
        for printed, given in table.items():
            factors = _numbers(given)
            if not factors or not all(0 < one < math.inf for one in factors):
                raise UsageError(
                    f"{place}: {printed:.70} = {given!r:.40} is no factor. Give how many "
                    f"{standards:.70} it makes, as a number above 0 without quotes."
                )
            for standard in standards.split("|"):
                known = self.units.setdefault(standard, {standard.lower(): (1.0,)})
                known |= dict.fromkeys(self._words(printed, place), factors)

    def _add_metric(self, known: dict[str, Metric], part: str, id: str, table: object) -> None:
        place = f"{part}.{id:.70}"
        if not _ID.fullmatch(id):
            raise UsageError(f"'{id:.70}' is no id. Use a letter, then letters, digits and _.")
        given = _table(table, f"[{place}]", [one.name for one in fields(Metric)][1:])
        earlier = known.get(id)
        found: dict[str, Any] = dict(vars(earlier)) if earlier else {"id": id}
        for key, value in given.items():
            read = self._field(key, value, f"{place}.{key}")
            if earlier and key in ("names", "stand_ins", "parts"):
                read = found[key] + read
            found[key] = found[key] | read if earlier and isinstance(read, frozenset) else read
        if earlier and found["unit"] != earlier.unit:
            raise UsageError(f"{place}: its unit is {earlier.unit}. Leave `unit` out.")
        is_a_method = any(id == f"{m.id}_{k}" for m in self.metrics.values() for k in m.methods)
        for key in ("name", "unit") if is_a_method else ("name", "unit", "names"):
            if not found.get(key):
                raise UsageError(f'{place} lacks `{key}`. Add a line such as {key} = "…".')
        known[id] = Metric(**found)

    def _field(self, key: str, value: object, place: str) -> Any:
        if key in ("names", "stand_ins"):
            names = (text.split() for text in _texts(value, place))
            return tuple(tuple(self._words(one, place) for one in name) for name in names)
        if key in ("sure_with", "also", "narrower", "never", "elsewhere"):
            return self._words(value, place)
        if key == "parts":
            groups = value if isinstance(value, list) else [value]
            return tuple(tuple(self._words(t, place) for t in _texts(g, place)) for g in groups)
        if key == "methods":
            return {name: self._words(one, place) for name, one in _table(value, place).items()}
        if key == "range":
            if len(ends := _numbers(value)) != 2 or not ends[0] < ends[1]:
                raise UsageError(f"{place}: give the least and the most, as in [0, 100].")
            return ends
        if not isinstance(value, str) or not value.strip() or len(value) > _LONGEST_TEXT:
            raise UsageError(f"{place}: {value!r:.40} is no short text. Put one in quotes.")
        if key == "topic" and value.strip().lower() not in TOPICS:
            raise UsageError(f"{place}: '{value}' is no topic. Use one of: {', '.join(TOPICS)}.")
        if key == "unit":
            known = {one.lower(): one for one in self.units} | {"%": "percent"}
            return known.get(value.strip().lower(), value.strip())
        return value.strip().lower() if key == "topic" else " ".join(value.split())

    def _words(self, value: object, place: str) -> Words:
        words: list[str] = []
        for word in (one.strip() for text in _texts(value, place) for one in text.split("|")):
            if word.startswith("$") and word[1:]:
                if word[1:] not in self._lists:
                    raise UsageError(f"{place}: there is no list {word:.40}. Add it to [words].")
                words += self._lists[word[1:]]
            elif len(word) > _LONGEST_TEXT:
                raise UsageError(
                    f"{place}: '{word[:30]}…' has over {_LONGEST_TEXT} characters. Part words by |."
                )
            elif word.strip(_JOINTS):
                words.append("_".join(word.split()))
            if len(words) > _MOST_WORDS:
                raise UsageError(f"{place} has over {_MOST_WORDS:,} words. Give fewer.")
        if not words:
            raise UsageError(f"{place} has no word. Give one, or leave the line out.")
        self._word_count += len(words)
        if self._word_count > _MOST_WORDS_IN_ALL:
            raise UsageError(f"{place}: that makes over {_MOST_WORDS_IN_ALL:,} words. Give fewer.")
        return frozenset(words)


def _table(value: object, place: str, keys: list[str] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise UsageError(f"{place} is no table. Write [metrics.ID], then one key = value a line.")
    if keys is None:
        return dict(value)
    table = {key.strip().lower(): one for key, one in value.items()}
    for key in sorted(table.keys() - set(keys)):
        hint = did_you_mean(key, list(keys))
        raise UsageError(f"{place} has no key '{key:.40}'.{hint} The keys are: {', '.join(keys)}.")
    return table


def _texts(value: object, place: str) -> list[str]:
    texts: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(one, str) and one.strip() for one in texts):
        raise UsageError(f'{place}: {value!r:.40} is no list of texts. Write ["one", "another"].')
    return texts


def _numbers(value: object) -> tuple[float, ...]:
    given: list[Any] = value if isinstance(value, list) else [value]
    are_numbers = all(type(one) in (int, float) and not abs(one) > 1e300 for one in given)
    return tuple(map(float, given)) if are_numbers else ()
