"""One report's figures as `analyse` gives them, with the decisions applied."""

from dataclasses import replace

from esglean.report import Figure
from esglean.workspace.database import Db, Store
from esglean.workspace.figures.cells import cells_of, load_reports
from esglean.workspace.figures.metric_files import metrics_of
from esglean.workspace.figures.reports import Answer, Key
from esglean.workspace.figures.searching import OWNER, listed_reports, search_now
from esglean.workspace.records import KeyFigure


def reviewed_figures(
    store: Store, db: Db, report: int
) -> tuple[tuple[Figure, ...], tuple[KeyFigure, ...]]:
    """Every candidate, and the report's answer for each metric and year."""
    metrics = metrics_of(store)
    (owner,) = db.execute(f"SELECT {OWNER} FROM reports WHERE id = ?", (report,)).fetchone()
    listed = listed_reports(db, owner)  # the company's others may restate it
    known = {
        one.id: search_now(store, db, one, metrics)
        for one in listed
        if not one.is_searched(metrics)
    }
    reports = load_reports(db, listed, metrics, known)
    answers = {
        key: answer
        for key, cell in cells_of(db, reports, list(metrics.by_id.values())).items()
        for answer in cell.answers
        if answer.shown.report == report
    }
    candidates = next(one.candidates for one in reports if one.listed.id == report)
    places = {id: place for place, id in enumerate(metrics.by_id)}
    keys: list[Key] = sorted({*answers, *candidates}, key=lambda k: (places[k[0]], -(k[1] or 0)))
    figures = (one for key in keys for one in _applied(candidates.get(key, []), answers.get(key)))
    return tuple(figures), tuple(one.shown for one in answers.values())


def _applied(candidates: list[Figure], answer: Answer | None) -> list[Figure]:
    if answer is None:
        return candidates
    if not (taken := answer.figure):
        return [replace(one, chosen=False) for one in candidates]
    rivals = (
        replace(one, chosen=False)
        for one in candidates
        if (one.unit_id, one.span, one.value) != (taken.unit_id, taken.span, taken.value)
    )
    return [replace(taken, flags=answer.shown.flags), *rivals]
