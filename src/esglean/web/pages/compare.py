"""The dashboard. Its board is that of the HTML export; here its cells lead to the printed page."""

import gc
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.concurrency import run_in_threadpool

from esglean.errors import InputError, UsageError
from esglean.export.csv import write_table
from esglean.profiles.comparison.building import compare
from esglean.profiles.comparison.output.html.board import board
from esglean.profiles.comparison.output.html.bundle import script, styles
from esglean.profiles.comparison.output.html.payload import series_json
from esglean.profiles.comparison.output.html.sources import Sources
from esglean.web import chores, limits
from esglean.web.context import CurrentWorkspace
from esglean.web.downloads import download
from esglean.web.rendering import render
from esglean.web.uploads import file_name, renamed, uploaded
from esglean.workers.schedule import result_of

router = APIRouter()

_Peers = Literal["sector", "all"]


@router.get("/compare")
def compare_page(
    request: Request,
    workspace: CurrentWorkspace,
    year: str = "",
    peers: _Peers = "sector",
    topics: str = "",
) -> HTMLResponse:
    """All sectors are sent, so that choosing one needs no request. That moves no score."""
    with _without_collecting():
        return render(
            request,
            "compare.html",
            board=board,
            comparison=compare(workspace, year=year or None, peers=peers, topics=topics),
            peers=peers,
            is_narrowed=bool(topics),
            materiality=workspace.summaries.materiality(),
        )


@router.get("/compare/board.js")
async def board_script() -> Response:
    return Response(script("board.js"), media_type="text/javascript")


@router.get("/compare/board.css")
async def board_styles() -> Response:
    return Response(styles(), media_type="text/css")


@router.get("/api/compare/passages")
def passages(
    workspace: CurrentWorkspace,
    company: Annotated[list[str], Query()],
    year: Annotated[list[int], Query()],
    topic: str,
    limit: Annotated[int, Query(ge=1, le=10**6)],
) -> JSONResponse:
    """For each company in its year, the best passages on one topic."""
    if len(company) != len(year):
        raise UsageError("Give one year for each company.")
    sources = Sources(workspace)
    cells = sources.of(zip(company, year, strict=True), [topic], limit)
    return JSONResponse(
        [
            {
                "total": cell.total,
                "best": [
                    one._asdict() | {"source": sources.files[one.report]} for one in cell.best
                ],
            }
            for cell in cells
        ]
    )


@router.get("/api/compare/series")
def series(workspace: CurrentWorkspace, metric: str) -> JSONResponse:
    return JSONResponse(series_json(workspace.figures.standing(metric)))


@router.get("/api/compare/export/{format}")
def export(
    format: Literal["xlsx", "csv", "html"],
    workspace: CurrentWorkspace,
    sector: str = "",
    year: str = "",
    peers: _Peers = "sector",
    topics: str = "",
) -> Response:
    choice = {"sector": sector or None, "year": year or None, "peers": peers, "topics": topics}
    with TemporaryDirectory(prefix="esglean-") as folder:
        path = Path(folder, f"comparison.{format}")
        result_of(chores.job(chores.export_comparison, workspace, choice, path))
        content = path.read_bytes()
    words = (workspace.folder.name[:60], "comparison", sector[:40], year[:10], str(date.today()))
    stem = re.sub(r"\W+", "-", " ".join(words)).strip("-")
    return download(content, f"{stem}.{format}")


@router.get("/api/compare/materiality.csv")
def materiality_template(workspace: CurrentWorkspace) -> Response:
    """Every topic with the same weight, to fill in."""
    text = io.StringIO()
    rows = ((id, one.name, 1) for id, one in workspace.topics().items())
    write_table(("topic", "name", "weight"), rows, text)
    return download(text.getvalue().encode("utf-8-sig", "replace"), "materiality.csv")


@router.post(f"{limits.UPLOADS}materiality")
async def keep_materiality(
    request: Request, workspace: CurrentWorkspace, name: str
) -> dict[str, Any]:
    name = file_name(name)
    async with uploaded(request, name) as path:
        try:
            kept = await run_in_threadpool(workspace.summaries.keep_materiality, path, name)
        except InputError as error:
            raise InputError(name, renamed(error.problem, path, name)) from error
    return {"name": kept.name, "warnings": kept.warnings}


@router.delete("/api/compare/materiality")
def forget_materiality(workspace: CurrentWorkspace) -> dict[str, None]:
    workspace.summaries.forget_materiality()
    return {"name": None}


@contextmanager
def _without_collecting() -> Iterator[None]:
    """So many small records set off full collections, which took a third of the page's time."""
    if not gc.isenabled():  # by another request, which will turn it on again
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
