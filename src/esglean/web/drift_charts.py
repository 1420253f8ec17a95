"""Where the marks of the Drift page's charts go. The template draws them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil

from esglean.workspace.drift.records import Interval, Period, ScoreBand

WIDTH, HEIGHT = 420, 190
LEFT, RIGHT, TOP, BOTTOM = 38, 412, 10, 166
_MOST_PERIODS, _LABEL_WIDTH, _INSET = 60, 64, 26


@dataclass(frozen=True)
class Mark:
    """One period. `label` is empty where it would run into its neighbour's."""

    period: Period
    label: str
    x: float
    accepted: float
    predicted: float
    low: float
    high: float


@dataclass(frozen=True)
class Bars:
    """One band of scores: its left edge, and the top of each side's bar."""

    band: ScoreBand
    x: float
    width: float
    reference: float
    new: float


def height_of(share: float, ceiling: float = 1.0) -> float:
    return round(BOTTOM - share / ceiling * (BOTTOM - TOP), 1)


def marks(periods: Sequence[Period], interval: Interval) -> list[Mark]:
    """On a true axis of time, so that a pause in reviewing shows as a gap."""
    shown = periods[-_MOST_PERIODS:]
    days = [date.fromisoformat(period.start) for period in shown]
    placed, free_from = [], 0.0
    for period, day in zip(shown, days, strict=True):
        along = (day - days[0]) / (days[-1] - days[0]) if len(days) > 1 else 0.5
        x = round(LEFT + _INSET + along * (RIGHT - LEFT - 2 * _INSET), 1)
        label = ""
        if x >= free_from:
            label = f"{day:%b %Y}" if interval == "month" else f"{day.day} {day:%b}"
            free_from = x + _LABEL_WIDTH
        shares = period.accepted, period.predicted, period.low, period.high
        placed.append(Mark(period, label, x, *map(height_of, shares)))
    return placed


def ceiling_of(bands: Sequence[ScoreBand]) -> float:
    """The top of the axis: a multiple of 20%, so that its half is round too."""
    return ceil(max(max(band.reference, band.new) for band in bands) * 5 - 1e-9) / 5


def bars(bands: Sequence[ScoreBand]) -> list[Bars]:
    width, ceiling = round((RIGHT - LEFT) / len(bands), 1), ceiling_of(bands)
    tops = [(height_of(band.reference, ceiling), height_of(band.new, ceiling)) for band in bands]
    return [
        Bars(band, round(LEFT + place * width, 1), width, *tops[place])
        for place, band in enumerate(bands)
    ]
