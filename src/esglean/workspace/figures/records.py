"""What `Workspace.figures` returns. `KeyFigure` is with the workspace's other records."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from esglean.report import Figure
from esglean.workspace.records import Decision, FigureState, KeyFigure

__all__ = [
    "STATES",
    "STATE_NAMES",
    "Candidate",
    "FigureCell",
    "FigureQueue",
    "FigureShow",
    "FigureState",
    "KeyFigure",
    "MetricFile",
    "unit_name",
]

FigureShow = Literal["new", "skipped", "others", "disputed", "all"]

STATES: tuple[FigureState, ...] = get_args(FigureState)
STATE_NAMES: Mapping[FigureState, str] = {
    "found": "found, not reviewed",
    "unsure": "unsure, not reviewed",
    "not_found": "not found, not reviewed",
    "accepted": "accepted",
    "picked": "picked",
    "typed": "typed",
    "not_disclosed": "not disclosed",
}


def unit_name(unit: str) -> str:
    """For people, where a unit stands without a value."""
    return "%" if unit == "percent" else unit


@dataclass(frozen=True, slots=True, kw_only=True)
class Candidate:
    """A printed number that may be the figure. `id` is what `Figures.decide` takes.

    `figure` has its value, span and boxes, and is `chosen` if the rules chose it in its report.
    `text` is that of its `passage`. At most one candidate of a cell `stands`.
    """

    id: str
    figure: Figure
    report: int
    source: str
    report_year: int | None
    passage: int | None  # None if a reviewer took it, and a newer reader has lost its words
    text: str
    stands: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class FigureCell:
    """One company, year and metric: the `figure` that stands, and `why` that one does.

    `by_report` is what each report says by itself. `candidates` are those of all these reports,
    the standing one first, then the best. `decisions` is the cell's log, oldest first.
    """

    figure: KeyFigure
    why: str
    by_report: tuple[KeyFigure, ...]
    candidates: tuple[Candidate, ...]
    decisions: tuple[Decision, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class FigureQueue:
    """`items` are one stretch of the `total` that match.

    `counts` (by state), `flagged` and `disputed` are of all figures of the companies, years and
    metrics asked for, whatever is shown. `waiting` reports have not been searched yet.
    """

    items: tuple[KeyFigure, ...]
    total: int
    counts: Mapping[FigureState, int]
    flagged: int
    disputed: int
    waiting: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class MetricFile:
    """A user's file of metrics. `file` is the workspace's copy."""

    name: str
    file: Path
