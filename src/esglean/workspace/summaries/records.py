"""What `workspace.summaries` returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from esglean.report import Balance
from esglean.taxonomy import Topic


class Counts(NamedTuple):
    """One topic's `passages`: those that the model flags and nobody rejected, and the `accepted`.

    The four kinds add up to `passages`, unless the model gives none. The `rejected` are not in it.
    """

    passages: int = 0
    accepted: int = 0
    rejected: int = 0
    action: int = 0
    figure: int = 0
    target: int = 0
    statement: int = 0

    @property
    def unreviewed(self) -> int:
        return self.passages - self.accepted

    @property
    def balance(self) -> Balance:
        return Balance(
            action=self.action, figure=self.figure, target=self.target, statement=self.statement
        )


class ReportSummary(NamedTuple):
    """A report in the library, by its `Entry.id`. One that has a `problem` has no counts.

    `length` counts its ESG passages: those that the model alone flags on any topic that it came
    with, in the balanced mode. So no decision, mode or own topic moves it.
    """

    id: int
    name: str
    company: str | None
    year: int | None
    sector: str | None
    language: str | None
    page_count: int
    unit_count: int
    length: int
    problem: str | None  # why it is not scored, and the cure
    warned_pages: int = 0  # those that a warning concerns


@dataclass(frozen=True, kw_only=True)
class Summary:
    """The whole library at one moment. `reports` are by company, latest year first.

    `counts` has an axis for `reports`, one for `topics`, and one for the fields of `Counts`.
    `unscored` topics are the user's own that some scored report has no scores for yet. `rough`
    ones are the user's own with so few decisions that their counts are guesses.
    """

    reports: tuple[ReportSummary, ...] = field(repr=False)
    topics: Mapping[str, Topic] = field(repr=False)
    counts: np.ndarray = field(repr=False, compare=False)
    unscored: tuple[str, ...] = ()
    rough: tuple[str, ...] = ()
    model: str
    mode: str
    recall_targets: Mapping[str, float]
    has_kinds: bool

    def of(self, *reports: int) -> dict[str, Counts]:
        """For each topic, summed over the reports with these ids."""
        rows = [place for place, one in enumerate(self.reports) if one.id in reports]
        summed = self.counts[rows].sum(axis=0).tolist()
        return dict(zip(self.topics, map(Counts._make, summed), strict=True))


class Excerpt(NamedTuple):
    """A passage that a count holds. `id` is the `Passage`'s, and `report` the `Entry`'s.

    `score` is None for an accepted topic that the model has not scored.
    """

    id: int
    report: int
    page: int | None
    page_label: str | None
    text: str
    kind: str | None
    score: float | None
    accepted: bool


class InitiativeSummary(NamedTuple):
    """An initiative that stands: the model's if nobody decided on it, or an `accepted` one.

    `topics` are those of any of its passages. One that a reviewer drew has no `score`.
    """

    report: int
    passages: tuple[int, ...]
    page: int | None
    page_label: str | None
    text: str
    topics: tuple[str, ...]
    sdgs: tuple[int, ...]
    score: float | None
    accepted: bool


class Weight(NamedTuple):
    """`whose` is a sector or a company as the table names it, or None for everyone."""

    topic: str
    weight: float
    whose: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Materiality:
    """How much each topic matters. `name` is its file's. Show the `warnings` with it."""

    name: str
    weights: tuple[Weight, ...] = field(repr=False)
    warnings: tuple[str, ...] = ()
    kept_at: str | None = None
