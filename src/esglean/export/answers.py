"""A report's answer for each metric and year, as tables for people show it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from esglean.export.selection import Selection
from esglean.figures.across import amount
from esglean.report import Figure, Flag, Report, Target
from esglean.taxonomy.metrics import Metric

NOT_FOUND, UNSURE, NOT_DISCLOSED = "not found", "unsure", "not disclosed"
NOT_REVIEWED, NOT_SEARCHED = "not reviewed", "not searched"
GAPS = {"not_found": NOT_FOUND, "unsure": UNSURE, "not_disclosed": NOT_DISCLOSED}  # by state

Key = tuple[str, int | None]

_UNIT_SIGNS = {"percent": "%", "count": ""}


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    """Without a `value`, the `gap` says why. An unsure one has the place of its best candidate.

    `candidates` are those of one report, the chosen one first, then the best.
    """

    metric: Metric
    year: int | None
    source: str
    value: float | None = None
    gap: str = NOT_FOUND
    printed: str | None = None
    page: int | None = None
    boundary: str | None = None
    flags: tuple[Flag, ...] = ()
    review: str = NOT_REVIEWED
    note: str = ""  # the reviewer's
    candidates: tuple[Figure, ...] = ()

    @property
    def says_something(self) -> bool:
        return self.value is not None or self.gap not in (NOT_FOUND, NOT_SEARCHED)

    @property
    def figure(self) -> Figure | None:
        return next((one for one in self.candidates if one.chosen), None)

    def alone(self) -> "Answer":
        """To keep for many reports."""
        return replace(self, candidates=())


@dataclass(frozen=True, slots=True, kw_only=True)
class AnsweredReport(Report):
    """A workspace's report, whose answers hold what candidates cannot: who decided, and how."""

    answers: tuple[Answer, ...] = field(default=(), repr=False)


def answers_of(report: Report, selection: Selection) -> list[Answer]:
    """By metric, the latest year first. What has no candidate and no decision has no answer."""
    if isinstance(report, AnsweredReport):
        return list(report.answers)
    metrics, answers = selection.metrics_of(report), []
    for (metric, year), candidates in by_cell(selection.figures(report), metrics).items():
        best = candidates[0]
        answers.append(
            Answer(
                metric=metrics[metric],
                year=year,
                source=report.source,
                value=best.value if best.chosen else None,
                gap=UNSURE,
                printed=best.printed,
                page=best.page,
                boundary=best.boundary,
                flags=best.flags,
                candidates=tuple(candidates),
            )
        )
    return answers


def by_cell(figures: Iterable[Figure], metrics: Iterable[str]) -> dict[Key, list[Figure]]:
    """In the order of `metrics`, the latest year first; in each, the chosen one, then the best."""
    rank, cells = {id: place for place, id in enumerate(metrics)}, defaultdict(list)
    for figure in sorted(
        figures, key=lambda one: (rank[one.metric], -(one.year or 0), not one.chosen, -one.score)
    ):
        cells[figure.metric, figure.year].append(figure)
    return dict(cells)


def missing_metrics(
    report: Report, selection: Selection, answers: Iterable[Answer]
) -> list[Metric]:
    answered = {answer.metric.id for answer in answers}
    return [one for id, one in selection.metrics_of(report).items() if id not in answered]


def review_text(state: str, reviewer: str | None) -> str:
    if reviewer is None:
        return NOT_REVIEWED
    return f"{'confirmed' if state == 'not_disclosed' else state} by {reviewer}"


def unit_text(unit: str | None) -> str:
    return _UNIT_SIGNS.get(unit or "", unit or "")


def aim_of(target: Target) -> str:
    """As in "reduce 50%". The printed form comes first, since "net zero" is one."""
    reckoned = None if target.amount is None else amount(target.amount, target.unit or "")
    return " ".join(filter(None, (target.direction, target.printed or reckoned)))
