"""What `profile` and `sector_profile` return: frozen records that lead to the printed words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import Literal, Self

from esglean.figures.targets.changes import Status
from esglean.profiles.comparison.records import (
    ComparedCompany,
    ComparedFigure,
    ComparedTopic,
    LeftOut,
)
from esglean.report import Balance, Target
from esglean.taxonomy import Topic
from esglean.taxonomy.metrics import Metric
from esglean.workspace.news.records import Disclosure
from esglean.workspace.summaries.records import Excerpt, ReportSummary

FORMAT = 1  # of a profile in JSON


@dataclass(frozen=True, slots=True, kw_only=True)
class Place:
    """Words in a report. `report` is an `Entry.id`, and `passages` are `Passage.id`s."""

    company: str
    report: int
    source: str
    year: int
    page: int | None
    page_label: str | None
    passages: tuple[int, ...]
    text: str

    @classmethod
    def of(
        cls,
        report: ReportSummary,
        page: int | None,
        page_label: str | None,
        passages: Sequence[int],
        text: str,
    ) -> Self:
        return cls(
            company=report.company or "",
            report=report.id,
            source=report.name,
            year=report.year or 0,
            page=page,
            page_label=page_label,
            passages=tuple(passages),
            text=text,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class DistinctInitiative:
    """One initiative with all its `places`, the latest first. `text` is that of the first place."""

    text: str
    sdgs: tuple[int, ...]
    topics: tuple[str, ...]
    first_year: int
    last_year: int
    score: float
    accepted: bool
    places: tuple[Place, ...] = field(repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class SdgCount:
    """A year's distinct initiatives on one goal, or on None. `rate` is per 100 ESG passages.

    `new` ones are in no earlier report. It is None if there is no earlier report.
    """

    sdg: int | None
    initiatives: int
    rate: float
    new: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class TargetState:
    """`status` is None if there is no earlier report. `differences` say in words what moved."""

    wording: str
    target: Target
    status: Status | None
    differences: tuple[str, ...] = ()
    earlier: Place | None = None
    later: Place | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class TopicMove:
    """Coverage in the earlier and the later year, where the move is too large for chance."""

    topic: str
    move: Literal["started", "stopped", "rose", "fell"]
    before: float
    after: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Changes:
    """Since the company's previous year in the library. Both deeds' shares may be None.

    `figures` are those with an earlier value, and `targets` those that changed or vanished.
    """

    since: int
    topics: tuple[TopicMove, ...]
    deeds_before: float | None
    deeds_after: float | None
    figures: tuple[ComparedFigure, ...]
    targets: tuple[TargetState, ...]
    new_initiatives: int
    continued_initiatives: int
    dropped_initiatives: int
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class NewsIssue:
    """One company's `articles` on one issue, and whether its reports treat the issue's topics."""

    company: str
    issue: str
    articles: int
    disclosure: Disclosure


@dataclass(frozen=True, slots=True, kw_only=True)
class Peer:
    """`likeness`, from 0 to 1, is how alike the two companies' coverage of the topics is."""

    company: str
    sector: str | None
    year: int
    likeness: float
    same_sector: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class InitiativeGroup:
    """Like initiatives. `places` has one for each company, and the first stands for them."""

    topic: str | None
    sdgs: tuple[int, ...]
    places: tuple[Place, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class SdgChance:
    """`chance` is worked out without the company's own `initiatives`: None with too few others.

    `base_rate` is the share of its sector's other companies that act on the goal: `acting` of
    them. `because` has the topics whose mention raises the chance the most.
    """

    sdg: int
    chance: float | None
    base_rate: float | None
    acting: int
    because: tuple[str, ...]
    initiatives: int


@dataclass(frozen=True, slots=True, kw_only=True)
class SectorTopic:
    """The quartiles of the companies' coverage, and how many are `reporting` on the topic.

    Those count alike in `deeds`, a share. `change` is the median of those with an earlier year.
    """

    topic: str
    reporting: int
    low: float
    median: float
    high: float
    deeds: float | None
    change: float | None


@dataclass(frozen=True, slots=True, kw_only=True)
class SectorFigure:
    """`companies` have a value. `change` is the median among the `compared`, which have two.

    It is a share of the earlier value, but points for a metric in percent.
    """

    metric: str
    companies: int
    low: float | None
    median: float | None
    high: float | None
    compared: int
    change: float | None


@dataclass(frozen=True, slots=True, kw_only=True)
class SectorSdg:
    """`companies` act on the goal. `initiatives` are distinct, and of the companies `read`."""

    sdg: int
    companies: tuple[str, ...]
    initiatives: int
    rate: float  # per 100 ESG passages, the mean of the companies read


@dataclass(frozen=True, slots=True, kw_only=True)
class _Written:
    topic_names: Mapping[str, Topic] = field(repr=False)
    metrics: Mapping[str, Metric] = field(repr=False)
    notes: tuple[str, ...]
    left_out: tuple[LeftOut, ...]
    model: str
    mode: str

    def write(
        self, output: str | PathLike[str] | None = None, *, format: str | None = None
    ) -> None:
        """As table or json: by default, by the file's suffix."""
        from esglean.profiles.portraits.output.formats import write

        assert isinstance(self, Profile | SectorProfile)
        write(self, output, format)


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile(_Written):
    """A company in one `year`. `topics` and `figures` are the cells of `compare`.

    `evidence` has each topic's best passages, and `balance` is empty without kinds.
    `initiatives` are those of every year up to this one.
    `lacking` has what its `similar` companies do and it does not, the most usual first.
    """

    company: str
    sector: str | None
    year: int
    years: tuple[int, ...]
    reports: tuple[ReportSummary, ...] = field(repr=False)
    length: int
    peer_count: int
    topics: Mapping[str, ComparedTopic] = field(repr=False)
    evidence: Mapping[str, tuple[Excerpt, ...]] = field(repr=False)
    balance: Mapping[str, Balance] = field(repr=False)
    figures: Mapping[str, ComparedFigure] = field(repr=False)
    initiatives: tuple[DistinctInitiative, ...] = field(repr=False)
    sdgs: tuple[SdgCount, ...] = field(repr=False)
    targets: tuple[TargetState, ...] = field(repr=False)
    news: tuple[NewsIssue, ...] = field(repr=False)
    changes: Changes | None = field(repr=False)
    similar: tuple[Peer, ...] = field(repr=False)
    lacking: tuple[InitiativeGroup, ...] = field(repr=False)
    likely_sdgs: tuple[SdgChance, ...] = field(repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class SectorProfile(_Written):
    """Each company in `year`, or else in its latest. `companies` are the rows of `compare`.

    Initiatives, targets and news are those of the companies `read`: all, unless they are many.
    `targets` are those that changed or vanished.
    """

    sector: str
    year: int | None
    companies: tuple[ComparedCompany, ...] = field(repr=False)
    read: tuple[str, ...] = field(repr=False)
    topics: Mapping[str, SectorTopic] = field(repr=False)
    figures: Mapping[str, SectorFigure] = field(repr=False)
    sdgs: tuple[SectorSdg, ...] = field(repr=False)
    shared: tuple[InitiativeGroup, ...] = field(repr=False)
    targets: tuple[TargetState, ...] = field(repr=False)
    news: tuple[NewsIssue, ...] = field(repr=False)
