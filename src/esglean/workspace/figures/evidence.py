"""One cell in full: its rivals in every report, its log, and why its figure stands."""

import hashlib
from dataclasses import dataclass, replace

from esglean.errors import UsageError
from esglean.figures.across import precedence
from esglean.report import Figure
from esglean.taxonomy.metrics import Metric, Metrics
from esglean.workspace.database import Db, Store
from esglean.workspace.details import checked_year
from esglean.workspace.figures.cells import Cell, cell_of, cells_of, load_reports
from esglean.workspace.figures.metric_files import chosen_metrics, metrics_of
from esglean.workspace.figures.records import Candidate, FigureCell
from esglean.workspace.figures.reports import Answer, ReportFigures
from esglean.workspace.figures.searching import Listed, listed_reports, search_if_quick
from esglean.workspace.figures.selecting import find_owner
from esglean.workspace.readings import units_by_id
from esglean.workspace.records import Decision

_ID_LENGTH = 8
_UNREAD = "The report has not been read. The app and `esglean update` do that."


@dataclass(frozen=True)
class Address:
    """A cell, as a user named it. `report` is the id of the one that was named, if any."""

    metrics: Metrics
    metric: Metric
    owner: int
    year: int | None
    report: int | None


@dataclass(frozen=True)
class Evidence:
    """`reports` are all of the company's, by id."""

    cell: Cell
    reports: dict[int, ReportFigures]
    shown: FigureCell


def address_of(
    store: Store, company: str | None, year: int | str | None, metric: str, report: int | str | None
) -> Address:
    """Its reports have been searched when this returns."""
    metrics = metrics_of(store)
    (id,) = chosen_metrics(metrics, [metric])
    owner, named = find_owner(store, company, report)
    if owner is None:
        raise UsageError("A key figure belongs to a company. Name that, or a report that has none.")
    address = Address(metrics, metrics.by_id[id], owner, checked_year(year), named)
    search_if_quick(store, metrics, owner)
    return address


def listed_report(store: Store, report: int | str) -> Listed:
    owner, id = find_owner(store, None, report)
    with store.reading() as db:
        found = [one for one in listed_reports(db, owner) if one.id == id]
    if not found:
        raise UsageError(_UNREAD)
    return found[0]


def evidence_of(db: Db, address: Address) -> Evidence:
    metric, year = address.metric, address.year
    reports = load_reports(db, listed_reports(db, address.owner), address.metrics)
    if not reports or address.report not in (None, *(one.listed.id for one in reports)):
        raise UsageError(_UNREAD)
    if not (cell := cells_of(db, reports, [metric]).get((metric.id, year))):
        if year is None:
            raise UsageError("A key figure is for one year. Give the year, such as 2023.")
        # The rules found nothing, but a reviewer may: most likely in the next report.
        nearest = min(reports, key=lambda one: precedence(year, one.year))
        cell = cell_of(db, [nearest], metric, year)
    shown = FigureCell(
        figure=cell.figure,
        why=_why(cell),
        by_report=tuple(one.shown for one in cell.answers),
        candidates=_candidates(db, cell),
        decisions=_log(reports, metric.id, year),
    )
    return Evidence(cell, {one.listed.id: one for one in reports}, shown)


def _candidates(db: Db, cell: Cell) -> tuple[Candidate, ...]:
    found: dict[str, tuple[Answer, Figure]] = {}
    for answer in cell.answers:
        for figure in answer.report.rivals(answer.shown.metric, answer.shown.year):
            found.setdefault(_id(answer, figure), (answer, figure))
        # What a reviewer took stays on offer, though today's rules may not find it.
        if (taken := answer.figure) and (
            answer.shown.state != "typed" or taken.unit_id is not None
        ):
            found.setdefault(_id(answer, taken), (answer, replace(taken, chosen=False)))
    first = cell.answers[0]
    standing = first.figure and _id(first, first.figure)
    passages = {id: answer.report.passage_of(figure) for id, (answer, figure) in found.items()}
    units = units_by_id(db, [one for one in passages.values() if one is not None])
    texts = {id: unit.text for id, unit in units.items()}
    candidates = (
        Candidate(
            id=id,
            figure=figure,
            report=answer.shown.report,
            source=answer.shown.source,
            report_year=answer.report.year,
            passage=passages[id],
            text=texts.get(passages[id] or -1, ""),
            stands=id == standing,
        )
        for id, (answer, figure) in found.items()
    )
    return tuple(
        sorted(
            candidates, key=lambda one: (not one.stands, not one.figure.chosen, -one.figure.score)
        )
    )


def _id(answer: Answer, figure: Figure) -> str:
    """It changes with the place or the value, so a stale page cannot pick another number."""
    place = answer.report.listed.sha256, figure.page, figure.unit_id, figure.span
    return hashlib.sha256(f"{place} {figure.value:.9g}".encode()).hexdigest()[:_ID_LENGTH]


def _log(reports: list[ReportFigures], metric: str, year: int | None) -> tuple[Decision, ...]:
    lines = [line for report in reports for line in report.log.get((metric, year), ())]
    ids = {line.id for line in lines}
    lines += [line for report in reports for line in report.undos if line.undoes in ids]
    return tuple(sorted(lines, key=lambda line: (line.made_at, line.id)))


def _why(cell: Cell) -> str:
    first, *others = cell.answers
    figure, report_year = first.shown, first.report.year
    if figure.reviewer:
        did = {
            "accepted": "accepted the value that was found",
            "picked": "picked it from the candidates",
            "typed": "typed it",
        }.get(figure.state, "confirmed that it is not disclosed")
        dispute = " Reviewers disagree, and the latest decision counts." * cell.opinions.disputed
        return f"{figure.reviewer} {did}.{dispute}"
    if figure.state == "not_found":
        return "No number was found for it. The report may still give one."
    if figure.state == "unsure":
        return "Some numbers might be it, but none is likely enough to take."
    rivals = [one.report.year for one in others if one.figure]
    if not rivals:
        return f"Found in {figure.source}. No other report gives a value."
    if report_year in rivals:
        return f"Found with the best score among the reports for {report_year or 'no stated year'}."
    if report_year == figure.year:
        return f"Found in the {report_year} report. A year's own report counts before later ones."
    return f"Found in {figure.source}, since no report for {figure.year} gives a value."
