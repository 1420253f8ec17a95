"""A company's reports side by side: which answer stands in each cell, and its flags."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from esglean.figures.across import Stated, agree, jumps, precedence, restatements
from esglean.report import Figure, Flag
from esglean.taxonomy.metrics import Metric, Metrics
from esglean.workspace.database import Db
from esglean.workspace.figures.reports import Answer, Key, ReportFigures
from esglean.workspace.figures.searching import Listed, candidates_of
from esglean.workspace.figures.verdicts import Opinions, answer_of, opinions_of
from esglean.workspace.records import KeyFigure

HASH_LENGTH = 12  # of the reports that a decision has seen


@dataclass(slots=True)
class Cell:
    """`answers` has one for each report that says something, the standing one first."""

    answers: list[Answer]
    opinions: Opinions

    @property
    def figure(self) -> KeyFigure:
        return replace(self.answers[0].shown, disputed=self.opinions.disputed)

    @property
    def is_open(self) -> bool:
        flags = self.answers[0].shown.flags
        return not self.opinions.verdict or any(flag.code == "newer" for flag in flags)


def load_reports(
    db: Db,
    listed: Iterable[Listed],
    metrics: Metrics,
    known: Mapping[int, tuple[Figure, ...]] | None = None,
) -> list[ReportFigures]:
    """`known` has, by a report's id, candidates that `db` cannot see yet."""
    known = known or {}
    return [
        ReportFigures.of(
            db, one, known[one.id] if one.id in known else candidates_of(db, one, metrics)
        )
        for one in listed
    ]


def cells_of(
    db: Db, reports: Sequence[ReportFigures], metrics: Sequence[Metric]
) -> dict[Key, Cell]:
    """By latest year, and then in the order of `metrics`."""
    places = {metric.id: place for place, metric in enumerate(metrics)}
    saying: dict[Key, list[ReportFigures]] = {}
    for report in reports:
        for key in report.keys(tuple(places)):
            saying.setdefault(key, []).append(report)
    ordered = sorted(saying, key=lambda key: (-(key[1] or 0), places[key[0]]))
    cells = {key: cell_of(db, saying[key], metrics[places[key[0]]], key[1]) for key in ordered}
    _flag_jumps(cells)
    return cells


def cell_of(db: Db, reports: Sequence[ReportFigures], metric: Metric, year: int | None) -> Cell:
    log = (line for report in reports for line in report.log.get((metric.id, year), ()))
    opinions = opinions_of(log, metric.unit)
    answers = sorted((report.answer(db, metric, year) for report in reports), key=by_the_rules)
    if verdict := opinions.verdict:
        answers.sort(key=lambda one: one.verdict is not verdict)
    stated = [(one, _stated(one)) for one in answers if one.figure]
    for answer, own in stated:
        _flag(answer, restatements(own, (other for one, other in stated if one is not answer)))
    if verdict:
        _flag(answers[0], _newer(answers[0], stated, answer_of(verdict).seen))
    return Cell(answers, opinions)


def by_the_rules(answer: Answer) -> tuple[object, ...]:
    """A value before a doubt before nothing; then by the report's year; then by score."""
    shown, report = answer.shown, answer.report
    return (
        *(shown.value is None, shown.state != "unsure"),
        *precedence(shown.year, report.year),
        *(-(shown.score or 0), report.listed.sha256),
    )


def _newer(
    standing: Answer, stated: list[tuple[Answer, Stated]], seen: Sequence[str]
) -> list[Flag]:
    """A report that the reviewer could not have seen puts the cell back in the queue."""
    return [
        Flag(code="newer", message=f"{one.shown.source} was not among its sources at the review.")
        for one, other in stated
        if one is not standing
        and one.report.listed.sha256[:HASH_LENGTH] not in seen
        and not (standing.figure and agree(_stated(standing), other))
    ]


def _flag_jumps(cells: Mapping[Key, Cell]) -> None:
    series: dict[str, dict[int, Answer]] = {}
    for (metric, year), cell in cells.items():
        if year and cell.answers[0].figure:
            series.setdefault(metric, {})[year] = cell.answers[0]
    for answers in series.values():
        for year, flag in jumps({year: _stated(one) for year, one in answers.items()}).items():
            if all(own.code != flag.code for own in answers[year].shown.flags):
                _flag(answers[year], [flag])


def _flag(answer: Answer, flags: Sequence[Flag]) -> None:
    if flags:
        answer.shown = replace(answer.shown, flags=(*answer.shown.flags, *flags))


def _stated(answer: Answer) -> Stated:
    figure = answer.figure
    assert figure
    return Stated(
        value=figure.value,
        unit=figure.unit,
        printed=figure.printed,
        source=answer.shown.source,
        page=figure.page,
        boundary=figure.boundary,
        report_year=answer.report.year,
    )
