"""Where the marks of a profile's small charts go, in percent of their width and height."""

from collections.abc import Iterable, Sequence
from math import log
from typing import Any, NamedTuple

from esglean.figures.across import amount
from esglean.figures.targets.changes import STATUSES
from esglean.profiles.portraits import phrases
from esglean.profiles.portraits.company import no_initiatives
from esglean.workspace.figures.records import STATE_NAMES

_MOST_YEARS = 8
_WIDE_SPREAD = 20  # times the least value


class Column(NamedTuple):
    year: int
    value: float
    x: float
    width: float
    height: float


def columns(trend: Sequence[tuple[int, float]], until: int) -> list[Column]:
    """The years up to `until`, from zero. A year without a value keeps its room, and is empty."""
    shown = [one for one in trend if until - _MOST_YEARS < one[0] <= until]
    if not shown:
        return []
    slots = max(until - shown[0][0] + 1, 4)
    highest = max(value for _, value in shown)
    return [
        Column(
            year,
            value,
            x=round(100 * (slots - (until - year) - 0.5) / slots, 2),
            width=round(64 / slots, 2),
            height=round(100 * max(value, 0) / highest, 2) if highest > 0 else 0,
        )
        for year, value in shown
    ]


def is_wide(low: float, high: float) -> bool:
    return low > 0 and high > _WIDE_SPREAD * low


def along(value: float, low: float, high: float) -> float:
    """A place between two ends, on a logarithmic scale if they are wide apart."""
    if is_wide(low, high):
        value, low, high = log(value), log(low), log(high)
    return round(100 * (value - low) / (high - low), 2) if high > low else 50


def portion(value: float, whole: float) -> float:
    return round(100 * min(value / whole, 1), 2) if whole else 0


def highest(values: Iterable[float | None]) -> float:
    return max((one for one in values if one is not None), default=0)


def rounded(value: float, unit: str = "") -> str:
    """Without the decimals that a conversion leaves on a large number."""
    return amount(round(value, 0 if abs(value) >= 1000 else 1) if abs(value) >= 10 else value, unit)


TOOLS: dict[str, Any] = {
    tool.__name__: tool
    for tool in (columns, is_wide, along, portion, highest, rounded, no_initiatives)
} | {"phrases": phrases, "STATUSES": STATUSES, "STATE_NAMES": STATE_NAMES}
