"""Checks across the reports of one company. They flag, and never change a value."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from esglean.report import Flag

_JUMP = 5  # times; such a change comes more often from a new boundary than from the business
_SLIP = 300  # a slip of a thousand, on top of a real change of up to threefold
_FEW = 25  # a count below it can multiply by chance
_ALWAYS_WHOLE = 100_000

# Not the 2 of CO2e. A space parts thousands only before three digits.
_NUMBER = re.compile(r"(?<![A-Za-z\d])\d+(?:[.,'’]\d+|\s\d{3}(?!\d))*")
_DECIMALS = re.compile(r"[.,](?:\d{1,2}|\d{4,})$")
_SHORTEST_ROUNDED, _DIGITS_KEPT = 4, 2


@dataclass(frozen=True, slots=True, kw_only=True)
class Stated:
    """What one report gives for a metric in a year. `value` is in the standard `unit`."""

    value: float
    unit: str = ""
    printed: str = ""
    source: str = ""
    page: int | None = None
    boundary: str | None = None
    report_year: int | None = None

    def __str__(self) -> str:
        boundary = f" ({self.boundary})" if self.boundary else ""
        page = f", page {self.page}" if self.page else ""
        return f"{amount(self.value, self.unit)}{boundary} in {self.source}{page}"


def amount(value: float, unit: str = "", exact: bool = False) -> str:
    """For people: no exponent, and no more digits than a report is likely to have printed."""
    number = f"{value:,.{6 if exact else _decimals(abs(value))}f}"
    number = number.rstrip("0").rstrip(".") if "." in number else number
    return number + {"percent": "%", "count": "", "rate": "", "": ""}.get(unit, f" {unit}")


def _decimals(size: float) -> int:
    """Two are kept as they were printed. More come from a conversion, and give way to 4 digits."""
    if size >= _ALWAYS_WHOLE or not size:
        return 0
    if math.isclose(size, round(size, 2)):
        return 2
    return max(0, (3 if size >= 1 else 2) - math.floor(math.log10(size)))


def last_digit(stated: Stated) -> float:
    """What the last digit that counts is worth in the standard unit. A word is exact.

    The digits alone tell, whatever the unit and the separators: "1.25 Mt" is 125 steps.
    """
    if not (number := _NUMBER.search(stated.printed)):
        return 0.0
    digits = "".join(str(int(one)) for one in number[0] if one.isdecimal()).lstrip("0")
    if len(digits) >= _SHORTEST_ROUNDED and not _DECIMALS.search(number[0]):
        digits = digits[:_DIGITS_KEPT] + digits[_DIGITS_KEPT:].rstrip("0")  # "35,000" is rounded
    return abs(stated.value) / float(digits) if digits else 0.0


def agree(one: Stated, other: Stated) -> bool:
    """Whether both can be the same quantity, each rounded as it is printed."""
    slack = (last_digit(one) + last_digit(other)) / 2
    apart = abs(one.value - other.value)
    return math.isclose(one.value, other.value) or apart < slack * (1 - 1e-6)


def precedence(year: int | None, report_year: int | None) -> tuple[bool, float]:
    """Sorts a year's own report first, then later ones from the nearest, then the rest."""
    if year is None or report_year is None:
        return True, math.inf
    return report_year < year, abs(report_year - year)


def restatements(own: Stated, others: Iterable[Stated]) -> tuple[Flag, ...]:
    """One flag for each other report that gives another value for the same metric and year."""
    return tuple(_difference(own, other) for other in others if not agree(own, other))


def jumps(series: Mapping[int, Stated]) -> dict[int, Flag]:
    """For both years of each step that is a jump. Zeros are stepped over."""
    flags: dict[int, Flag] = {}
    for pair in pairwise(sorted(year for year, one in series.items() if one.value)):
        for year, other in (pair, pair[::-1]):
            own, its = series[year], series[other]
            if message := jump(own.value, its.value, own.unit, f"{other}, {its}"):
                flags.setdefault(year, Flag(code="jump", message=message))
    return flags


def jump(value: float, other: float, unit: str, others_name: str) -> str | None:
    """What to say of `value`, if it is so far from the `other` year's that both want a look."""
    low, high = sorted((abs(value), abs(other)))
    if not low or high < _JUMP * low or (unit == "count" and high < _FEW):
        return None
    size = f"{high / low:,.0f} times {'larger' if abs(value) == high else 'smaller'}"
    check = "the units of both" if high >= _SLIP * low else "whether both count the same things"
    return f"It is {size} than the value for {others_name}. Check {check}."


def _difference(own: Stated, other: Stated) -> Flag:
    if not own.report_year or not other.report_year or own.report_year == other.report_year:
        return Flag(code="differs", message=f"Another report gives {other}.")
    if own.report_year < other.report_year:
        message = f"A later report restates it as {other}{_change(own, other)}."
    else:
        message = f"It restates {other}{_change(other, own)}."
    return Flag(code="restated", message=message)


def _change(earlier: Stated, later: Stated) -> str:
    if not earlier.value:
        return ""
    change = 100 * (later.value - earlier.value) / abs(earlier.value)
    shown = float(f"{abs(change):.2g}") if abs(change) < 10 else round(abs(change))
    return f": {amount(shown, 'percent')} {'more' if change > 0 else 'less'}"
