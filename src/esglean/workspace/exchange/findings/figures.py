"""One report's key figures and targets, with the decisions applied."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from typing import Any

from esglean.export import rows
from esglean.export.answers import (
    GAPS,
    NOT_FOUND,
    NOT_REVIEWED,
    Answer,
    AnsweredReport,
    by_cell,
    review_text,
)
from esglean.export.rows import Row
from esglean.export.schemas import FIGURES, names_of
from esglean.report import Figure, Report
from esglean.taxonomy.metrics import Metric
from esglean.workspace.exchange.job import Job
from esglean.workspace.records import Entry, KeyFigure, ReviewedReport


def answered(job: Job, reviewed: ReviewedReport, report: Report) -> AnsweredReport:
    """`report` with the answers that the table, the page and the PDF show."""
    metrics = job.selection.metrics_of(reviewed.report)
    cells = by_cell(job.selection.figures(reviewed.report), metrics)
    answers = tuple(
        answer_of(job, one, metrics[one.metric], tuple(cells.get((one.metric, one.year), ())))
        for one in _cells(reviewed, metrics)
    )
    facts = {field.name: getattr(report, field.name) for field in fields(Report)}
    return AnsweredReport(**facts, answers=answers)


def answer_of(
    job: Job, key: KeyFigure, metric: Metric, candidates: tuple[Figure, ...] = ()
) -> Answer:
    """One that `--state` leaves out keeps its place, lest it pass for one that was not found."""
    if key.state == "not_found":
        return _bare_answer(key, metric)
    if not _is_asked(job, key, _verdict(key)):
        return replace(_bare_answer(key, metric), gap="left out" if key.reviewed else NOT_REVIEWED)
    return whole_answer(key, metric, candidates)


def whole_answer(key: KeyFigure, metric: Metric, candidates: tuple[Figure, ...] = ()) -> Answer:
    best = candidates[0].printed if candidates and key.state == "unsure" else None
    return replace(
        _bare_answer(key, metric),
        value=key.value,
        printed=key.printed or best,
        page=key.page,
        boundary=key.boundary,
        flags=key.flags,
        note=key.note,
        candidates=candidates,
    )


def _bare_answer(key: KeyFigure, metric: Metric) -> Answer:
    return Answer(
        metric=metric,
        year=key.year,
        source=key.source,
        gap=GAPS.get(key.state, NOT_FOUND),
        review=review_text(key.state, key.reviewer) + ", disputed" * key.disputed,
    )


def figure_rows(job: Job, reviewed: ReviewedReport) -> Iterator[Row]:
    """One for each candidate, and one for each figure that is confirmed as not disclosed."""
    entry, report = reviewed.entry, replace(reviewed.report, source=reviewed.entry.name)
    metrics, cells = job.selection.metrics_of(report), dict[tuple[str, int | None], list[Row]]()
    for row, placed in rows.figure_rows(report, job.selection):
        cells.setdefault((row["metric"], row["year"]), []).append((row, placed))
    for key in _cells(reviewed, metrics):
        if key.state == "not_disclosed" and _is_asked(job, key, "rejected"):
            yield _undisclosed(key, metrics[key.metric]) | _review(entry, key, key.state), []
        for row, placed in cells.pop((key.metric, key.year), ()):
            if row["chosen"]:
                row |= _flags(key)  # with those of the checks across reports
            if key.reviewed and not row["chosen"]:
                row, state, verdict = row | {"choice": "rival"}, "passed_over", "rejected"
            else:
                state, verdict = key.state if key.reviewed else "unreviewed", _verdict(key)
            if _is_asked(job, key, verdict):
                yield row | _review(entry, key, state), placed
    if _is_asked(job, None, "unreviewed"):  # candidates that are in no cell, for want of a year
        for row, placed in (one for cell in cells.values() for one in cell):
            yield row | _review(entry, None, "unreviewed"), placed


def target_rows(job: Job, reviewed: ReviewedReport) -> Iterator[Row]:
    report = replace(reviewed.report, source=reviewed.entry.name)
    for row, placed in rows.target_rows(report, job.selection):
        yield row | _details(reviewed.entry), placed


def _cells(reviewed: ReviewedReport, metrics: Mapping[str, Metric]) -> list[KeyFigure]:
    rank = {id: place for place, id in enumerate(metrics)}
    found = [one for one in reviewed.figures if one.metric in rank and one.state != "not_found"]
    return sorted(found, key=lambda one: (rank[one.metric], -(one.year or 0)))


def _verdict(key: KeyFigure) -> str:
    """In the words of `--state`."""
    if not key.reviewed:
        return "unreviewed"
    return "rejected" if key.state == "not_disclosed" else "accepted"


def _is_asked(job: Job, key: KeyFigure | None, verdict: str) -> bool:
    is_disputed = key is not None and key.disputed and "disputed" in job.states
    return not job.states_narrowed or verdict in job.states or is_disputed


def _undisclosed(key: KeyFigure, metric: Metric) -> dict[str, Any]:
    known: dict[str, Any] = {"source": key.source, "metric": key.metric, "metric_name": metric.name}
    known |= {"year": key.year, "unit": key.unit, "chosen": False, "choice": "not_disclosed"}
    return dict.fromkeys(names_of(FIGURES)) | known | _flags(key) | {"span": ()}


def _flags(key: KeyFigure) -> dict[str, Any]:
    return {
        "flags": tuple(flag.code for flag in key.flags),
        "flag_messages": tuple(flag.message for flag in key.flags),
    }


def _details(entry: Entry) -> dict[str, Any]:
    return {
        "company": entry.company,
        "report_year": entry.year,
        "sector": entry.sector,
        "report": entry.id,
    }


def _review(entry: Entry, key: KeyFigure | None, state: str) -> dict[str, Any]:
    note = key and key.note and ": ".join(filter(None, (key.reviewer, key.note)))
    return _details(entry) | {
        "state": state,
        "disputed": bool(key and key.disputed),
        "reviewer": key.reviewer if key else None,
        "reviewed_at": key.made_at if key else None,
        "notes": (note,) if note else (),
    }
