"""A company's page: its profile, its reports and names, and its news beside what those say."""

from itertools import chain, zip_longest
from typing import Annotated, Literal

from fastapi import APIRouter, Body, HTTPException, Query, Request
from fastapi.responses import HTMLResponse

from esglean.errors import UsageError
from esglean.profiles.portraits.company import CompanyParts
from esglean.web import news_chart, profile_charts
from esglean.web.context import CurrentBackground, CurrentWorkspace
from esglean.web.rendering import render
from esglean.workspace.news.records import Company

router = APIRouter()

_Text = Annotated[str, Body()]
_MOST_REPORTS, _MOST_PASSAGES = 50, 100
_SIDES: dict[str | None, str] = {"action": "deeds", "figure": "deeds"}


@router.get("/company")
def company_page(
    request: Request, name: str, workspace: CurrentWorkspace, year: str = ""
) -> HTMLResponse:
    """What needs the reports' words comes later, from `company_part`."""
    try:
        company = workspace.news.company(name)
    except UsageError as error:
        raise HTTPException(404, str(error)) from error
    profile, problem = None, None
    try:
        profile = CompanyParts(workspace, company.name, year or None)
    except UsageError as error:  # it may still have news
        problem = str(error) if company.report_count else None
    coverage = workspace.news.coverage(company.name)
    return render(
        request,
        "company.html",
        company=company,
        profile=profile,
        problem=problem,
        year=year,
        reports=[entry for entry in workspace.reports() if entry.company == company.name],
        remark=workspace.news.articles(company.name, limit=0).remark,
        coverage=coverage,
        chart=news_chart.chart_of(coverage),
        chart_height=news_chart.HEIGHT,
        topics=workspace.topics(),
        **profile_charts.TOOLS,
    )


@router.get("/api/company/parts/{part}")
def company_part(
    request: Request,
    part: Literal["targets", "initiatives", "peers"],
    name: str,
    workspace: CurrentWorkspace,
    year: str = "",
) -> HTMLResponse:
    profile = CompanyParts(workspace, name, year or None)
    values = {"profile": profile, "topics": workspace.topics()} | profile_charts.TOOLS
    return render(request, f"profile/company_{part}.html", **values)


@router.get("/api/company/passages")
def topic_passages(
    request: Request,
    topic: str,
    report: Annotated[list[int], Query(max_length=_MOST_REPORTS)],
    workspace: CurrentWorkspace,
) -> HTMLResponse:
    """Deeds beside talk. The reports take turns, so that none crowds out the others."""
    entries = {id: workspace.entry(id) for id in report}
    found = workspace.summaries.excerpts(entries, topic).values()
    sides = {}
    for side in ("deeds", "talk"):
        its = ([one for one in each if _SIDES.get(one.kind, "talk") == side] for each in found)
        sides[side] = list(filter(None, chain.from_iterable(zip_longest(*its))))
    values = {"sides": sides, "entries": entries, "topic": topic, "most": _MOST_PASSAGES}
    return render(request, "profile/passages.html", **values, **profile_charts.TOOLS)


@router.post("/api/aliases")
def add_alias(
    company: _Text, alias: _Text, workspace: CurrentWorkspace, background: CurrentBackground
) -> Company:
    changed = workspace.news.add_aliases(company, alias)
    if not workspace.news.is_up_to_date():
        background.update()
    return changed


@router.post("/api/aliases/remove")
def remove_alias(company: _Text, alias: _Text, workspace: CurrentWorkspace) -> dict[str, bool]:
    workspace.news.remove_aliases(company, alias)
    return {"is_gone": all(one.name != company for one in workspace.news.companies())}


@router.post("/api/companies")
def add_company(name: Annotated[str, Body(embed=True)], workspace: CurrentWorkspace) -> Company:
    return workspace.news.add_aliases(name, create=True)
