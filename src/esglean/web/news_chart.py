"""Where the bars of a company's news go. All issues share one axis of time, and one scale."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from esglean.workspace.news.records import Coverage

HEIGHT = 28
_FEWEST_PERIODS, _MOST_PERIODS, _MOST_LABELS = 6, 36, 6
_LOWEST_BAR = 4


@dataclass(frozen=True)
class Period:
    """`since` and `until` are months. `x` and `width` are percentages of the axis."""

    name: str
    since: str
    until: str
    x: float
    width: float
    label: str


@dataclass(frozen=True)
class Bar:
    period: Period
    count: int
    height: float


@dataclass(frozen=True)
class Chart:
    """`left_out` is whether any article has no date, or one before the first period."""

    unit: str
    periods: list[Period]
    bars: dict[str, list[Bar]]
    highest: int
    left_out: bool


def chart_of(coverage: Sequence[Coverage]) -> Chart | None:
    months = {one.issue.code: [_month(day) for day in one.dates if day] for one in coverage}
    if not (every := [month for its in months.values() for month in its]):
        return None
    units = (("month", 1), ("quarter", 3), ("year", 12))
    unit, size = next(
        (one for one in units if max(every) // one[1] - min(every) // one[1] < _MOST_PERIODS),
        units[-1],
    )
    last = max(every) // size
    first = max(min(min(every) // size, last - _FEWEST_PERIODS + 1), last - _MOST_PERIODS + 1)
    periods = {at: _period(at, size, first, last) for at in range(first, last + 1)}
    counts = {
        code: Counter(month // size for month in its if month // size >= first)
        for code, its in months.items()
    }
    highest = max(count for its in counts.values() for count in its.values())
    bars = {
        code: [
            Bar(periods[at], count, max(round(HEIGHT * count / max(highest, 2), 1), _LOWEST_BAR))
            for at, count in sorted(its.items())
        ]
        for code, its in counts.items()
    }
    left_out = any(counts[one.issue.code].total() < len(one.dates) for one in coverage)
    return Chart(unit, list(periods.values()), bars, highest, left_out)


def _month(day: date) -> int:
    return day.year * 12 + day.month - 1


def _period(at: int, size: int, first: int, last: int) -> Period:
    start, end = (
        date(month // 12, month % 12 + 1, 1) for month in (at * size, (at + 1) * size - 1)
    )
    name = {1: f"{start:%b %Y}", 3: f"Q{at % 4 + 1} {start.year}", 12: str(start.year)}[size]
    count = last - first + 1
    steps = {1: (1, 2, 3, 6), 3: (1, 2, 4, 8), 12: (1, 2, 5, 10)}[size]
    step = next(step for step in steps if count <= step * _MOST_LABELS)
    x = 100 * (at - first) / count
    has_room = x + 100 / _MOST_LABELS / 1.5 <= 100
    label = name if at % step == 0 and has_room else ""
    return Period(name, f"{start:%Y-%m}", f"{end:%Y-%m}", round(x, 2), round(100 / count, 2), label)
