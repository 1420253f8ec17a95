"""What a workspace returns: frozen records."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from esglean.report import Box, Flag, Report, ReportWarning, Unit

Question = Literal["topic", "kind", "initiative", "issue", "figure"]
Subject = Literal["reports", "news"]  # what a model reads
Answer = Literal["accept", "reject", "skip", "note", "undo"]
State = Literal["waiting", "ready", "failed"]
Order = Literal["confident", "uncertain", "nearby"]
Show = Literal["new", "skipped", "others", "disputed", "doubted"]
# Nobody has reviewed the first three. "picked" is another candidate than the rules chose.
FigureState = Literal[
    "found", "unsure", "not_found", "accepted", "picked", "typed", "not_disclosed"
]


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """A report in the library. `file` is the workspace's copy.

    A ready one can be searched and opened. It has findings once it is `scored` too. Its `error`
    says why it could not be read again.
    """

    id: int
    sha256: str
    name: str
    file: Path
    company: str | None
    year: int | None
    sector: str | None
    added_at: str
    state: State
    error: str | None = None
    language: str | None = None
    page_count: int = 0
    unit_count: int = 0
    warnings: tuple[ReportWarning, ...] = ()
    scored: bool = False
    finding_count: int = 0  # by the model alone
    reading: int | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Facets:
    """The companies and years of the reports that have been read."""

    report_count: int
    companies: tuple[str, ...]
    years: tuple[int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Added:
    """`is_new` is false for a report that the library had already. It may have `gained` details."""

    source: str
    entry: Entry
    is_new: bool
    gained: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Anchor:
    """Words and their place. `document` is the SHA-256 of the file.

    `occurrence` counts the earlier units of the page that have the same text.
    """

    document: str
    page: int | None
    text: str
    occurrence: int = 0
    boxes: tuple[Box, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class FigureAnswer:
    """What a decision says of one metric and year. It is whole, so it outlives the candidates.

    `span` and `boxes` are the number's place in the anchor's text and on its page. `seen` holds
    the start of the SHA-256 of each other report that gave a value at the time.
    """

    metric: str
    year: int | None
    way: Literal["accepted", "picked", "typed"] | None = None
    value: float | None = None
    unit: str | None = None
    printed: str | None = None
    boundary: str | None = None
    method: str | None = None
    span: tuple[int, int] | None = None
    boxes: tuple[Box, ...] = ()
    seen: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    """One line of the log. `value` is a kind, goals, a news issue's code, or a figure.

    `model` and `score` are those in use when it was made. `passages` are where its words stand
    today: none while its report is not in the library.
    """

    id: str
    anchor: Anchor
    question: Question
    topic: str | None = None
    answer: Answer
    value: str | tuple[int, ...] | FigureAnswer | None = None
    note: str = ""
    reviewer: str
    made_at: str
    model: str = ""
    score: float | None = None
    undoes: str | None = None
    undone: bool = field(default=False, compare=False)
    passages: tuple[int, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    """The latest answer that stands. It is `disputed` while another reviewer's differs."""

    accepted: bool
    value: str | tuple[int, ...] | None
    disputed: bool
    reviewer: str
    made_at: str
    note: str
    decision: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Passage:
    """A unit in the library. `id` is unique in the workspace, until the report is read again.

    The unit's topics and kind follow the decisions; its scores are the model's alone.
    A topic that is not in `verdicts` is unknown: nobody has reviewed it.
    """

    id: int
    report: Entry
    unit: Unit
    verdicts: Mapping[str, Verdict] = field(default_factory=dict)
    kind_verdict: Verdict | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewedInitiative:
    """The model's initiative if it has no verdict. One that a reviewer drew has no `score`."""

    passages: tuple[int, ...]
    sdgs: tuple[int, ...]
    score: float | None
    verdict: Verdict | None


@dataclass(frozen=True, slots=True, kw_only=True)
class KeyFigure:
    """The answer for one metric and year, and its source. `value` is in the standard `unit`.

    `value` is None in the states unsure, not_found and not_disclosed. Zero is a value. `report`
    is the id of its report, `source` that file's name, and `passage` the id of its `Passage`.
    An unsure one has the page, passage and score of its best candidate.
    """

    company: str | None
    sector: str | None
    year: int | None  # None only if its report has no year either
    metric: str
    unit: str
    report: int
    source: str
    state: FigureState
    value: float | None = None
    printed: str | None = None
    page: int | None = None
    passage: int | None = None
    boundary: str | None = None
    method: str | None = None
    score: float | None = None
    flags: tuple[Flag, ...] = ()
    reviewer: str | None = None
    made_at: str | None = None
    note: str = ""
    disputed: bool = False

    @property
    def reviewed(self) -> bool:
        return self.reviewer is not None


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewedReport:
    """`report` is as `analyse` gives it, with the decisions applied: see `Passage`.

    `passages` follow its units one for one. `initiatives` holds the rejected ones too.
    `figures` has this report's answer and review state for each metric and year. A single page
    has neither figures nor targets.
    """

    entry: Entry
    report: Report
    passages: tuple[Passage, ...] = field(repr=False)
    initiatives: tuple[ReviewedInitiative, ...] = field(repr=False)
    figures: tuple[KeyFigure, ...] = field(default=(), repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Hit:
    """`marks` are the (start, end) of the query's words in the passage's text."""

    passage: Passage
    score: float
    marks: tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Hits:
    """`total` passages match. `remark` says why there are none, or that not all were ranked."""

    hits: tuple[Hit, ...]
    total: int
    remark: str = ""

    def write(
        self, output: str | PathLike[str] | None = None, *, format: str | None = None
    ) -> None:
        """As table, json, jsonl, csv or xlsx: by default, by the file's suffix."""
        from esglean.workspace.listing import write_hits

        write_hits(self, output, format)


@dataclass(frozen=True, slots=True, kw_only=True)
class QueueItem:
    """In the queue of doubted labels, `doubt` says what was answered and what speaks against it.

    `has_keyword` is None unless the topic is the user's own, and has keywords or patterns.
    A `rough` score is of an own topic with few decisions. It ranks, but is no probability.
    """

    passage: Passage
    topic: str
    score: float
    has_keyword: bool | None = None
    rough: bool = False
    doubt: "QueuedDoubt | None" = None


@dataclass(frozen=True, slots=True, kw_only=True)
class QueuedDoubt:
    """The label `given` is that of a `decision`, or of a labelled `file`. `score` is held out."""

    passage: int
    topic: str
    given: bool
    score: float
    reason: str
    decision: str | None = None
    file: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Tally:
    """How far a review has come. About `remaining` relevant passages are still unreviewed.

    `low` and `high` bound that nine times in ten. `flagged` counts the unreviewed ones that reach
    the topic's threshold. `target` is its recall target, if it has one.
    The counts are `rough` guesses for an own topic with few decisions.
    """

    accepted: int
    rejected: int
    disputed: int
    flagged: int
    remaining: float
    low: float
    high: float
    target: float | None = None
    rough: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Neighbour:
    """A decided passage near another in meaning. `similarity` is a cosine."""

    passage: Passage
    verdict: Verdict
    similarity: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Disagreement:
    """Each reviewer's standing decision, oldest first. The last is the one that counts."""

    passage: Passage
    question: Question
    topic: str | None
    decisions: tuple[Decision, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class ModelVersion:
    """`folder` is what `analyse --model` takes. A candidate that was worse has none.

    `training` holds what a retraining learnt from, and its comparison of old and new.
    """

    version: int
    name: str
    key: str
    encoder: str
    origin: Literal["shipped", "folder", "retrained"]
    folder: Path | None
    created_at: str
    reviewer: str | None
    outcome: str
    training: Mapping[str, Any]
    active: bool
    subject: Subject = "reports"

    @property
    def label(self) -> str:
        """How decisions name it, the same in every workspace."""
        return f"{self.name}@{self.key[:8]}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Activation:
    """A moment at which a model was put to use."""

    version: int
    made_at: str
    reviewer: str | None
    reason: str
