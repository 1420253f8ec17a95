"""What an analysis returns: frozen records that lead back to the printed words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from esglean.pages import page_ranges
from esglean.taxonomy import select_topics

Role = Literal["sentence", "heading", "bullet", "footnote", "caption", "header", "row"]


@dataclass(frozen=True, slots=True)
class Box:
    """`box` is (x0, y0, x1, y1) in points from the top left of the page as displayed."""

    page: int
    box: tuple[float, float, float, float]


@dataclass(frozen=True, slots=True, kw_only=True)
class Cell:
    """`column` counts from 0. `headers` are the texts above it, from the top header row down."""

    text: str
    column: int
    headers: tuple[str, ...] = ()
    boxes: tuple[Box, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """What the rows of one table share. `id` is its place in `Report.tables`."""

    id: int
    caption: str | None = None
    footnotes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Unit:
    """One sentence, bullet, heading or table row. `page` counts from 1.

    `section` holds the headings above it, outermost first. `lead_in` is the id of the unit that
    introduces a bullet's list, and `table` the id of the table that it belongs to.
    """

    id: int
    text: str
    page: int | None = None
    page_label: str | None = None
    boxes: tuple[Box, ...] = ()
    role: Role = "sentence"
    section: tuple[str, ...] = ()
    lead_in: int | None = None
    table: int | None = None
    cells: tuple[Cell, ...] = ()
    topics: tuple[str, ...] = ()
    scores: Mapping[str, float] = field(default_factory=dict)
    kind: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Initiative:
    """Consecutive units that describe one thing the company did."""

    units: tuple[int, ...]
    score: float
    sdgs: tuple[int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportWarning:
    """Why results may be missing or wrong. No `pages` means the whole report."""

    message: str
    pages: tuple[int, ...] = ()

    def __str__(self) -> str:
        return (
            f"{page_ranges(self.pages).capitalize()}: {self.message}"
            if self.pages
            else self.message
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Failure:
    """A file that could not be read. The message names the file, the cause and the cure."""

    source: str
    message: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """One unit on one topic."""

    topic: str
    score: float
    unit: Unit


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """Every unit of one report, relevant or not, in reading order."""

    source: str
    sha256: str
    language: str
    page_count: int
    units: tuple[Unit, ...] = field(repr=False)
    tables: tuple[Table, ...] = field(default=(), repr=False)
    initiatives: tuple[Initiative, ...] = field(default=(), repr=False)
    warnings: tuple[ReportWarning, ...] = ()
    model: str = ""

    def findings(self, topics: str | Iterable[str] | None = None) -> list[Finding]:
        """The flagged passages on `topics` (default: all), grouped by topic, best first."""
        rank = {topic: place for place, topic in enumerate(select_topics(topics))}
        found = [
            Finding(topic=topic, score=unit.scores[topic], unit=unit)
            for unit in self.units
            for topic in unit.topics
            if topic in rank
        ]
        return sorted(found, key=lambda one: (rank[one.topic], -one.score, one.unit.id))
