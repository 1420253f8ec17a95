"""Search: ranked passages, each of which leads to its words in the report."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse

from esglean.errors import UsageError
from esglean.web.context import CurrentWorkspace
from esglean.web.rendering import render
from esglean.web.table_rows import marked_cells

router = APIRouter()

PAGE_SIZE = 20


@router.get("/search")
def search(
    request: Request,
    workspace: CurrentWorkspace,
    q: str = "",
    topic: str = "",
    kind: str = "",
    company: str = "",
    year: str = "",
    page: Annotated[int, Query(ge=1, le=10**6)] = 1,
) -> HTMLResponse:
    results, problem, offset = None, None, (page - 1) * PAGE_SIZE
    if q.strip():
        try:
            results = workspace.search(
                q,
                topics=topic or None,
                kind=kind or None,
                company=company or None,
                year=year or None,
                limit=PAGE_SIZE,
                offset=offset,
            )
        except UsageError as error:  # shown under the form, which keeps what was typed
            problem = str(error)
    facets = workspace.facets()
    return render(
        request,
        "search.html",
        400 if problem else 200,
        asked={"q": q, "topic": topic, "kind": kind, "company": company, "year": year},
        results=results,
        problem=problem,
        marked_cells=marked_cells,
        page=page,
        offset=offset,
        topics=workspace.topics(),
        report_count=facets.report_count,
        companies=facets.companies,
        years=facets.years,
    )
