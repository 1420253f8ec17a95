"""One figure beside its page, and deciding on it."""

from typing import Literal

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, ConfigDict

from esglean.errors import UsageError
from esglean.figures.across import amount
from esglean.figures.typed import typed_value
from esglean.web.context import CurrentWorkspace, Reviewer
from esglean.web.pages.figures.shapes import cell_json, figure_words
from esglean.web.rendering import render
from esglean.web.shapes import Json, decision_json, laid_out_json, vocabulary
from esglean.workspace.figures.metric_files import chosen_metrics

router = APIRouter()

MOST_HITS = 12


class Answer(BaseModel):
    """`report` names the company too, and `document` is its SHA-256.

    Sending the same `id` again adds nothing. One that waited in a browser keeps its `reviewer`.
    """

    model_config = ConfigDict(extra="forbid")
    id: str | None = None
    reviewer: str | None = None
    report: int
    document: str | None = None
    year: int | None
    metric: str
    answer: Literal["accept", "reject", "skip", "note"] = "accept"
    candidate: str | None = None
    value: str | None = None
    page: int | None = None
    note: str = ""


@router.get("/figures/cell")
def cell_page(
    request: Request,
    workspace: CurrentWorkspace,
    reviewer: Reviewer,
    metric: str,
    company: str = "",
    year: str = "",
    report: str = "",
) -> HTMLResponse:
    found = workspace.figures.cell(company or None, year or None, metric, report=report)
    return render(
        request,
        "figure_cell.html",
        figure=found.figure,
        cell=cell_json(workspace, found),
        words=figure_words(workspace.figures.metrics()),
        vocabulary=vocabulary(workspace, reviewer),
    )


@router.get("/api/figures/cell")
def cell(workspace: CurrentWorkspace, report: int, metric: str, year: str = "") -> JSONResponse:
    found = workspace.figures.cell(None, year or None, metric, report=report)
    return JSONResponse(cell_json(workspace, found))


@router.get("/api/figures/value")
def read_value(
    workspace: CurrentWorkspace, metric: str, typed: str, report: int, page: int | None = None
) -> Json:
    """What a typed value would be saved as, and the report's `pages` that print it.

    Or a `fault`, and the `field` that has it.
    """
    metrics = workspace.figures.metrics()
    (id,) = chosen_metrics(metrics, metric)
    try:
        value = typed_value(typed, id, metrics)
    except UsageError as error:
        return {"fault": str(error), "field": "value", "pages": []}
    pages = workspace.figures.pages_printing(report, typed)
    try:
        if page is not None:
            workspace.figures.check_page(report, page, typed, id)
    except UsageError as error:
        return {"fault": str(error), "field": "page", "pages": pages}
    return {"value": value, "amount": amount(value, metrics.by_id[id].unit), "pages": pages}


@router.get("/api/figures/number")
def read_number(
    workspace: CurrentWorkspace, metric: str, passage: int, start: int, end: int
) -> Json:
    unit = workspace.passage(passage).unit
    return {"printed": workspace.figures.as_printed(unit, (start, end), metric)}


@router.get("/api/figures/search")
def search(
    workspace: CurrentWorkspace, report: int, metric: str, year: int | None = None, words: str = ""
) -> Json:
    """Passages with the `words`. Without any, those that name the metric."""
    if words.strip():
        results = workspace.search(words, report=report, limit=MOST_HITS)
        hits, total = [(one.passage, one.marks) for one in results.hits], results.total
    else:
        leads = workspace.figures.leads(report, metric, year)
        hits = [(workspace.passage(one.passage), one.marks) for one in leads[:MOST_HITS]]
        total = len(leads)
    found = [{"passage": laid_out_json(passage), "marks": marks} for passage, marks in hits]
    return {"hits": found, "total": total}


@router.post("/api/figures/decisions")
def decide(given: Answer, workspace: CurrentWorkspace, reviewer: Reviewer) -> Json:
    # A tab may outlive its server, and the next one may serve another workspace.
    if given.document and workspace.entry(given.report).sha256 != given.document:
        raise UsageError("That figure belongs to another workspace. Serve that one, and retry.")
    decision = workspace.figures.decide(
        None,
        given.year,
        given.metric,
        given.answer,
        candidate=given.candidate,
        value=given.value,
        page=given.page,
        report=given.report,
        note=given.note,
        reviewer=given.reviewer or reviewer,
        id=given.id,
    )
    return decision_json(decision)
