"""A sector's page: what its companies report and do, taken together."""

from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.responses import HTMLResponse

from esglean.errors import UsageError
from esglean.profiles.comparison.choosing import choose
from esglean.profiles.portraits.company import news_of
from esglean.profiles.portraits.records import NewsIssue
from esglean.profiles.portraits.sector import SectorParts
from esglean.web import profile_charts
from esglean.web.context import CurrentWorkspace
from esglean.web.rendering import render

router = APIRouter()

TARGETS_AT_ONCE = 6  # companies. Each needs two years of reports read whole.


@router.get("/sector")
def sector_page(
    request: Request, workspace: CurrentWorkspace, name: str = "", year: str = ""
) -> HTMLResponse:
    """Without a name, the sectors to choose from."""
    if not name.strip():
        sectors = choose(workspace.summaries.counts().reports, None, None, None, "all").sectors
        return render(request, "profile/sectors.html", sectors=sectors)
    try:
        profile = SectorParts(workspace, name, year or None)
    except UsageError as error:
        raise HTTPException(404, str(error)) from error
    values = {"profile": profile, "year": year, "topics": workspace.topics()}
    return render(request, "sector.html", **values, **profile_charts.TOOLS)


@router.get("/api/sector/parts/{part}")
def sector_part(
    request: Request,
    part: Literal["targets", "initiatives", "news"],
    name: str,
    workspace: CurrentWorkspace,
    year: str = "",
    start: Annotated[int, Query(ge=0)] = 0,
) -> HTMLResponse:
    profile = SectorParts(workspace, name, year or None)
    issues: dict[str, list[NewsIssue]] = {}
    if part == "news":
        for one in news_of(workspace, [row.company for row in profile.read]):
            issues.setdefault(one.issue, []).append(one)
    return render(
        request,
        f"profile/sector_{part}.html",
        profile=profile,
        year=year,
        topics=workspace.topics(),
        start=start,
        end=start + TARGETS_AT_ONCE,
        issues=sorted(issues.values(), key=lambda its: -sum(one.articles for one in its)),
        **profile_charts.TOOLS,
    )
