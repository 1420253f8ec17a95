"""A company's page: its reports and names, and its news beside what those reports say."""

from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Request
from fastapi.responses import HTMLResponse

from esglean.errors import UsageError
from esglean.web import news_chart
from esglean.web.context import CurrentBackground, CurrentWorkspace
from esglean.web.rendering import render
from esglean.workspace.news.records import Company

router = APIRouter()

_Text = Annotated[str, Body()]


@router.get("/company")
def company_page(request: Request, name: str, workspace: CurrentWorkspace) -> HTMLResponse:
    try:
        company = workspace.news.company(name)
    except UsageError as error:
        raise HTTPException(404, str(error)) from error
    coverage = workspace.news.coverage(company.name)
    return render(
        request,
        "company.html",
        company=company,
        reports=[entry for entry in workspace.reports() if entry.company == company.name],
        remark=workspace.news.articles(company.name, limit=0).remark,
        coverage=coverage,
        chart=news_chart.chart_of(coverage),
        chart_height=news_chart.HEIGHT,
        topics=workspace.topics(),
    )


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
