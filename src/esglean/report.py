"""What an analysis returns: frozen records that lead back to the printed words."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from esglean.pages import page_ranges
from esglean.taxonomy import TOPICS, Topic, select_topics

if TYPE_CHECKING:
    from pandas import DataFrame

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
    introduces a bullet's list, and `table` the id of the table that it belongs to. `numbers` place
    the numbers of a PDF's prose on the page, each with its offset in `text` as its `column`.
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
    numbers: tuple[Cell, ...] = field(default=(), repr=False)
    topics: tuple[str, ...] = ()
    scores: Mapping[str, float] = field(default_factory=dict)
    kind: str | None = None

    def score_of(self, topic: str) -> float:
        """Of one of its `topics`. One that a reviewer gave and no model scored is certain."""
        return self.scores.get(topic, 1.0)


@dataclass(frozen=True, slots=True, kw_only=True)
class Initiative:
    """Consecutive units that describe one thing the company did.

    A `doubtful` one is left out in the balanced mode.
    """

    units: tuple[int, ...]
    score: float
    sdgs: tuple[int, ...]
    doubtful: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Flag:
    """A reason to look at the page before using a figure. It never changes the value."""

    code: str
    message: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Figure:
    """One candidate for a metric in a year. At most one for each of those is `chosen`.

    `value` is in the standard `unit`, and `printed` is the number with its unit as they stand in
    the report. `unit_id` names its `Unit`, `span` is the number's place in that unit's text,
    and `boxes` its place on the page. A value that a reviewer typed has no unit id. `method` is
    market or location, for Scope 2.
    """

    metric: str
    year: int | None
    value: float
    unit: str
    printed: str
    page: int | None = None
    boundary: str | None = None
    method: str | None = None
    score: float
    chosen: bool = False
    unit_id: int | None
    span: tuple[int, int]
    boxes: tuple[Box, ...] = ()
    flags: tuple[Flag, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Target:
    """Something that the company means to reach. What the report does not state is None.

    `unit_id` names its `Unit`. `amount` is in `unit`, and `printed` is both as they stand
    there. `direction` is reduce, increase or reach. `subject` is what is measured, in its words.
    """

    unit_id: int
    page: int | None = None
    text: str
    topic: str | None = None
    subject: str | None = None
    direction: str | None = None
    amount: float | None = None
    unit: str | None = None
    printed: str | None = None
    base_year: int | None = None
    target_year: int | None = None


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
class InitiativeFinding:
    """An initiative with its units. `number` is its place in `Report.initiatives`, from 1."""

    number: int
    score: float
    sdgs: tuple[int, ...]
    units: tuple[Unit, ...]
    doubtful: bool = False

    @property
    def text(self) -> str:
        return " ".join(unit.text for unit in self.units)

    @property
    def page(self) -> int | None:
        return self.units[0].page

    @property
    def topics(self) -> tuple[str, ...]:
        """Those of any of its units, best first."""
        scored = [(-unit.score_of(topic), topic) for unit in self.units for topic in unit.topics]
        return tuple(dict.fromkeys(topic for _, topic in sorted(scored)))


@dataclass(frozen=True, slots=True, kw_only=True)
class Balance:
    """How many of a topic's passages are of each kind."""

    action: int = 0
    figure: int = 0
    target: int = 0
    statement: int = 0

    @property
    def deeds(self) -> int:
        return self.action + self.figure

    @property
    def talk(self) -> int:
        return self.target + self.statement

    @property
    def deeds_share(self) -> float:
        return self.deeds / max(self.deeds + self.talk, 1)


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """Every unit of one report, relevant or not, in reading order.

    >>> report = esglean.analyse("report.pdf")
    >>> {one.metric: one.value for one in report.figures if one.chosen and one.year == 2025}
    {...'water_withdrawal': 305000.0...}
    """

    source: str
    sha256: str
    language: str
    page_count: int
    units: tuple[Unit, ...] = field(repr=False)
    tables: tuple[Table, ...] = field(default=(), repr=False)
    initiatives: tuple[Initiative, ...] = field(default=(), repr=False)
    figures: tuple[Figure, ...] = field(default=(), repr=False)
    targets: tuple[Target, ...] = field(default=(), repr=False)
    warnings: tuple[ReportWarning, ...] = ()
    model: str = ""
    mode: str = "balanced"
    recall_targets: Mapping[str, float] = field(default_factory=dict, repr=False)  # a workspace's
    model_finds_initiatives: bool = field(default=True, repr=False)
    other_topics: tuple[Topic, ...] = field(default=(), repr=False)  # a workspace's own
    file: Path | None = field(default=None, repr=False, compare=False)  # `write` must spare it

    @property
    def known_topics(self) -> dict[str, Topic]:
        return TOPICS | {topic.id: topic for topic in self.other_topics}

    @property
    def model_gives_topics(self) -> bool:
        return not self.units or any(unit.scores for unit in self.units)

    def findings(self, topics: str | Iterable[str] | None = None) -> list[Finding]:
        """The flagged passages on `topics` (default: all), grouped by topic, best first.

        >>> best = esglean.analyse("report.pdf").findings("water")[0]
        >>> best.topic, best.unit.page, best.score > 0.9
        ('water', 1, True)
        """
        rank = {
            topic: place for place, topic in enumerate(select_topics(topics, self.known_topics))
        }
        found = [
            Finding(topic=topic, score=unit.score_of(topic), unit=unit)
            for unit in self.units
            for topic in unit.topics
            if topic in rank
        ]
        return sorted(found, key=lambda one: (rank[one.topic], -one.score, one.unit.id))

    def balance(self, topics: str | Iterable[str] | None = None) -> dict[str, Balance]:
        """Deeds against talk, for each of `topics` that has findings. Empty without kinds."""
        kinds: dict[str, Counter[str]] = {}
        for finding in self.findings(topics):
            if finding.unit.kind:
                kinds.setdefault(finding.topic, Counter())[finding.unit.kind] += 1
        return {topic: Balance(**counts) for topic, counts in kinds.items()}

    def initiative_findings(
        self, topics: str | Iterable[str] | None = None
    ) -> list[InitiativeFinding]:
        """The initiatives with their units and text: all, or those with a unit on `topics`."""
        wanted = set(select_topics(topics, self.known_topics))
        by_id = {unit.id: unit for unit in self.units}
        found = [
            InitiativeFinding(
                number=number, score=one.score, sdgs=one.sdgs, units=units, doubtful=one.doubtful
            )
            for number, one in enumerate(self.initiatives, start=1)
            if (units := tuple(by_id[id] for id in one.units if id in by_id))
        ]
        return [one for one in found if wanted >= TOPICS.keys() or wanted.intersection(one.topics)]

    def to_pandas(
        self, table: str = "findings", *, topics: str | Iterable[str] | None = None
    ) -> "DataFrame":
        """findings, initiatives, figures, targets or warnings, with the columns of their files.

        The table `units` has every unit, flagged or not, and a score for each of `topics`.
        It needs the extra `data`.

        >>> figures = esglean.analyse("report.pdf").to_pandas("figures", topics="water")
        >>> figures.query("chosen and year == 2025")[["value", "unit"]].values.tolist()
        [[305000.0, 'm3']]
        """
        from esglean.export.frames import report_frame

        return report_frame(self, table, topics)

    def _repr_html_(self) -> str:
        from esglean.export.notebook import report_html

        return report_html(self)
