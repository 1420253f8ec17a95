"""The Report page: a printed page beside its findings."""

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import HTMLResponse, JSONResponse

from esglean.errors import InputError, UsageError
from esglean.taxonomy.metrics import load_metrics
from esglean.web.context import CurrentWorkspace, Reviewer
from esglean.web.pages.figures.shapes import facts_json, figure_words
from esglean.web.pages.sheets import NO_PAGE
from esglean.web.rendering import render
from esglean.web.shapes import source_json, vocabulary
from esglean.workspace.deciding import MAX_INITIATIVE_UNITS
from esglean.workspace.readings import passage_id

router = APIRouter()


@router.get("/reports/{report}")
def report_page(
    request: Request, report: int, workspace: CurrentWorkspace, reviewer: Reviewer
) -> HTMLResponse:
    try:
        entry = workspace.entry(report)
    except UsageError as error:
        raise HTTPException(404, str(error)) from error
    if entry.reading is None:
        return render(request, "report_unread.html", entry=entry)
    first = passage_id(entry.reading, 0)
    about = source_json(entry) | {
        "page_count": entry.page_count,
        "unit_count": entry.unit_count,
        "first": first,
        "is_printed": not entry.unit_count or bool(workspace.passage(first).unit.boxes),
        "longest_initiative": MAX_INITIATIVE_UNITS,
    }
    words = vocabulary(workspace, reviewer)
    try:
        metrics = workspace.figures.metrics()
    except InputError:  # a faulty file of the user's: the outline says so, and the pages still open
        metrics = load_metrics()
    return render(
        request,
        "report.html",
        entry=entry,
        about=about,
        vocabulary=words,
        figure_words=figure_words(metrics),
    )


@router.get("/api/reports/{report}/outline")
def outline(report: int, workspace: CurrentWorkspace) -> JSONResponse:
    """Where the findings, figures and targets are. The page is usable before this arrives."""
    whole = workspace.report(report)
    starts = {one.passages[0] for one in whole.initiatives}
    stops = [
        {
            "id": one.id,
            "page": one.unit.page or NO_PAGE,
            "topics": one.unit.topics,
            "decided": list(one.verdicts),
            "initiative": one.id in starts,
        }
        for one in whole.passages
        if one.unit.topics or one.verdicts or one.id in starts
    ]
    pages = sorted({one.unit.page or NO_PAGE for one in whole.passages})
    return JSONResponse({"stops": stops, "pages": pages} | facts_json(whole))
