"""What `compare` returns. The many small records are named tuples, which are quicker to make."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from esglean.progress import Progress, silent
from esglean.taxonomy import Topic
from esglean.taxonomy.metrics import Metric
from esglean.workspace.records import FigureState
from esglean.workspace.summaries.records import Excerpt, ReportSummary

if TYPE_CHECKING:
    from pandas import DataFrame

FORMAT = 1  # of every file that a comparison is written to

Peers = Literal["sector", "all", "chosen"]


class ComparedTopic(NamedTuple):
    """One company on one topic. `Method` defines the measures.

    `passages` includes the `accepted` and not the `rejected`. `reporting_peers` of the row's
    `peer_count` report on the topic. With too few peers, all from `peer_median` to `points` is
    None. `weight` is a share of 1, and `points` what the topic adds to the row's risk. A
    rough topic is never a `gap`, weighs 0, and has nothing from `shortfall` to `points`.
    `trend` has a coverage for each of the row's `years`, and `change` is since the one before.
    """

    topic: str
    passages: int
    accepted: int
    rejected: int
    deeds: int | None  # None if the model gives no kinds
    coverage: float
    reported: bool
    reporting_peers: int
    gap: bool
    peer_median: float | None
    percentile: float | None
    shortfall: float | None
    talk: float | None
    risk: float | None
    points: float | None
    weight: float
    change: float | None
    trend: tuple[float, ...]


class ComparedFigure(NamedTuple):
    """One company's key figure for `year`. Its `state` and `value` are a `KeyFigure`'s.

    `report` is an `Entry.id`, `source` its file's name, and `passage` a `Passage.id`.
    `percentile` is among the `peer_count` peers that have a value: high means large, not good.
    `trend` has each (year, value), oldest first. `change` is a share of the value before this one.
    """

    metric: str
    state: FigureState
    year: int | None = None
    value: float | None = None
    printed: str | None = None
    report: int | None = None
    source: str | None = None
    page: int | None = None
    passage: int | None = None
    boundary: str | None = None
    flags: tuple[str, ...] = ()  # messages
    reviewer: str | None = None
    peer_count: int = 0
    too_few_peers: bool = True
    percentile: float | None = None
    change: float | None = None
    trend: tuple[tuple[int, float], ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class ComparedCompany:
    """One company in `year`, from all its `reports` of that year. `length` is their ESG passages.

    `years` are all in which it has a scored report, oldest first. `risk` is the weighted mean of
    its topics'. `notes` say why its scores are rough or missing.
    """

    company: str
    sector: str | None
    year: int
    reports: tuple[ReportSummary, ...] = field(repr=False)
    length: int
    years: tuple[int, ...]
    peer_count: int
    too_few_peers: bool
    risk: float | None
    notes: tuple[str, ...]
    topics: Mapping[str, ComparedTopic] = field(repr=False)
    figures: Mapping[str, ComparedFigure] = field(repr=False)

    @property
    def gaps(self) -> tuple[str, ...]:
        """Topics that peers report on and this company does not, the most usual first."""
        found = [cell for cell in self.topics.values() if cell.gap]
        return tuple(cell.topic for cell in sorted(found, key=lambda one: -one.reporting_peers))


@dataclass(frozen=True, slots=True, kw_only=True)
class LeftOut:
    """A report, or without `report` a whole company, that is in no row. `reason` has the cure."""

    name: str
    report: int | None
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Method:
    """The words that every page and file shows. `terms` are (name, definition)."""

    formula: str
    terms: tuple[tuple[str, str], ...]
    caveat: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Comparison:
    """`rows` are by company. Without a `year`, each has its latest.

    `sectors` and `years` are all that the library has. `materiality` names the table of weights,
    and is None for equal ones. `notes` concern the whole comparison: show them with it.
    `sector_notes` take their place where only one sector's rows are shown. `rough` topics are the
    user's own with few decisions: they have a coverage, and no part in gaps or risk.
    """

    rows: tuple[ComparedCompany, ...] = field(repr=False)
    topics: Mapping[str, Topic] = field(repr=False)
    metrics: Mapping[str, Metric] = field(repr=False)
    sector: str | None
    year: int | None
    peers: Peers
    materiality: str | None
    method: Method = field(repr=False)
    notes: tuple[str, ...]
    sector_notes: Mapping[str, tuple[str, ...]] = field(repr=False)
    rough: tuple[str, ...]
    left_out: tuple[LeftOut, ...]
    sectors: tuple[str, ...] = field(repr=False)
    years: tuple[int, ...] = field(repr=False)
    model: str
    mode: str
    folder: Path = field(repr=False)  # the workspace's

    def row(self, company: str) -> ComparedCompany:
        """By its name, in any case and with or without accents."""
        from esglean.profiles.comparison.choosing import find_name

        rows = {row.company: row for row in self.rows}
        return rows[find_name(company, rows, "company", "The comparison")]

    def evidence(
        self, company: str | None = None, topic: str | None = None, *, limit: int | None = None
    ) -> dict[tuple[str, str], list[Excerpt]]:
        """By company and topic, the passages that a cell counts, best first. Default: all cells."""
        from esglean.profiles.comparison.evidence import evidence

        return evidence(self, company, topic, limit)

    def label_of(self, topic: str) -> str:
        """The topic's name, marked if it is rough."""
        return self.topics[topic].name + " (rough)" * (topic in self.rough)

    def write(
        self,
        output: str | PathLike[str] | None = None,
        *,
        format: str | None = None,
        progress: Progress = silent,
    ) -> None:
        """As table, csv, json, jsonl, html, xlsx or parquet: by default, by the file's suffix."""
        from esglean.profiles.comparison.output.formats import write

        write(self, output, format, progress)

    def to_pandas(self) -> "DataFrame":
        """A row for each company and topic or key figure, as in Parquet. Needs the extra `data`."""
        from esglean.export.frames import frame_of
        from esglean.profiles.comparison.output.parquet import COMPARISON, typed_rows

        return frame_of(COMPARISON, typed_rows(self))

    def _repr_html_(self) -> str:
        from esglean.profiles.comparison.output.notebook import comparison_html

        return comparison_html(self)
