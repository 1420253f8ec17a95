"""The base of a rate, such as "per 200,000 hours worked": how many, and of what."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

RATE = "rate"  # the unit of a rate that is taken as printed, whatever its base

_SCALES = {"hundred": 1e2, "thousand": 1e3, "mille": 1e3, "k": 1e3, "千": 1e3, "万": 1e4}
_SCALES |= dict.fromkeys(("million", "millions", "mio", "mn", "m", "百万"), 1e6)
_SCALES |= {"二十万": 2e5, "十万": 1e5}
_SCALE = "|".join(sorted(_SCALES, key=len, reverse=True))
_HOURS = r"(?:man|work|person)?(?:hours?|hrs)\b|heures?\b|(?:工作)?小时|工时"
_PEOPLE = (
    r"(?:employees?|workers?|people|persons|staff|colleagues|ftes?|salaries|collaborateurs)\b"
    r"|员工|职工|人"
)
# For folded text. Hours are tried first, since "employee hours" counts no people.
_BASE = re.compile(
    r"(?:\b(?:per|par|pour) |/ ?|每 ?)(?:(?:every|one|a|un) )?"
    rf"(?P<number>\d{{1,3}}(?:[,. ]\d{{3}}){{1,3}}|\d{{1,9}})? ?(?:(?P<scale>{_SCALE})(?![a-z]))?"
    r"[ -]?(?:d')?[个名]?"
    rf"(?:(?:[a-z]+[ -]){{0,2}}?(?P<hours>{_HOURS})|(?:[a-z]+[ -]){{0,3}}?(?:{_PEOPLE}))"
    r"(?: worked\b| travaillees\b)?"
)


class Base(NamedTuple):
    """`start` and `end` are its place in a text."""

    size: float
    is_of_hours: bool
    start: int
    end: int


def bases_in(folded: str) -> Iterator[Base]:
    for found in _BASE.finditer(folded):
        size = int(re.sub(r"\D", "", found["number"] or "1")) * _SCALES.get(found["scale"], 1)
        if size > 1:  # "per employee" makes an intensity, which is no rate of events
            yield Base(size, bool(found["hours"]), *found.span())


@lru_cache(maxsize=256)
def base_of(unit: str) -> Base | None:
    """Of a metric's unit that is one, as "per million hours" is."""
    return next((one for one in bases_in(unit.lower()) if one[2:] == (0, len(unit))), None)


def is_rate(unit: str) -> bool:
    return unit == RATE or base_of(unit) is not None


def factor_of(printed: Base, unit: str) -> float | None:
    """What a rate on that base makes in `unit`. Hours and people do not convert."""
    if not (standard := base_of(unit)):
        return 1.0
    return standard.size / printed.size if standard.is_of_hours == printed.is_of_hours else None
