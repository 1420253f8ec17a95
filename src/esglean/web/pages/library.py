"""The library: its reports, adding to them, and correcting their details."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from esglean.web import limits
from esglean.web.advice import in_app
from esglean.web.context import CurrentBackground, CurrentWorkspace
from esglean.web.rendering import render
from esglean.web.uploads import file_name, uploaded
from esglean.workspace.details import checked_details
from esglean.workspace.records import Entry

router = APIRouter()


class Correction(BaseModel, extra="forbid"):
    company: str | None = None
    year: int | str | None = None
    sector: str | None = None


@router.get("/")
def library(request: Request, workspace: CurrentWorkspace) -> HTMLResponse:
    return render(
        request,
        "library.html",
        reports=[_row(entry) for entry in workspace.reports()],
        most_bytes=limits.MAX_UPLOAD_BYTES,
        too_large=limits.too_large(limits.UPLOADS),
    )


@router.get("/api/library")
def reports(workspace: CurrentWorkspace) -> JSONResponse:
    return JSONResponse([_row(entry) for entry in workspace.reports()])


@router.get("/api/library/details")
def check_details(company: str = "", year: str = "", sector: str = "") -> dict[str, Any]:
    """So that a mistyped year is refused once, before any file is sent."""
    return vars(checked_details(company, year, sector))


@router.post(f"{limits.UPLOADS}reports")
async def add(
    request: Request,
    workspace: CurrentWorkspace,
    background: CurrentBackground,
    name: str,
    company: str = "",
    year: str = "",
    sector: str = "",
) -> list[dict[str, Any]]:
    name, details = file_name(name), vars(checked_details(company, year, sector))
    async with uploaded(request, name) as path:
        added = await run_in_threadpool(workspace.receive, path, name=name, **details)
    background.update()
    return [{"report": _row(one.entry), "is_new": one.is_new} for one in added]


@router.patch("/api/library/{report}")
def edit(report: int, correction: Correction, workspace: CurrentWorkspace) -> dict[str, Any]:
    return _row(workspace.edit(report, **correction.model_dump()))


@router.post("/api/library/{report}/reread")
def reread(
    report: int, workspace: CurrentWorkspace, background: CurrentBackground
) -> dict[str, Any]:
    workspace.reread(report)
    background.update()
    return _row(workspace.entry(report))


@router.delete("/api/library/{report}")
def remove(report: int, workspace: CurrentWorkspace) -> dict[str, Any]:
    return _row(workspace.remove(report))


def _row(entry: Entry) -> dict[str, Any]:
    return {
        "id": entry.id,
        "name": entry.name,
        "company": entry.company,
        "year": entry.year,
        "sector": entry.sector,
        "added_at": entry.added_at,
        "state": entry.state,
        "error": entry.error and in_app(entry.error),
        "warnings": [in_app(str(warning)) for warning in entry.warnings],
        "scored": entry.scored,
        "pages": entry.page_count or None,
        "findings": entry.finding_count if entry.scored else None,
    }
