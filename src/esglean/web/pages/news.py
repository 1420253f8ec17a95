"""The News page: all articles, adding to them, and exporting them."""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import HTMLResponse
from starlette.concurrency import run_in_threadpool

from esglean.errors import InputError, UsageError
from esglean.report import Failure
from esglean.web import chores, limits
from esglean.web.advice import in_app
from esglean.web.context import CurrentBackground, CurrentWorkspace
from esglean.web.downloads import download
from esglean.web.rendering import render
from esglean.web.uploads import file_name, renamed, uploaded
from esglean.wording import counted
from esglean.workers.schedule import result_of
from esglean.workspace.news.records import Articles, summary_of

router = APIRouter()

PAGE_SIZE = 50
NO_COMPANY = "-"  # no company can have this name


async def _filters(
    q: str = "", company: str = "", issue: str = "", since: str = "", until: str = ""
) -> dict[str, str]:
    return {"q": q, "company": company, "issue": issue, "since": since, "until": until}


Filters = Annotated[dict[str, str], Depends(_filters)]


@router.get("/news")
def news_page(
    request: Request,
    workspace: CurrentWorkspace,
    asked: Filters,
    page: Annotated[int, Query(ge=1)] = 1,
) -> HTMLResponse:
    offset, problem = (page - 1) * PAGE_SIZE, ""
    try:
        found = workspace.news.articles(**_arguments(asked), limit=PAGE_SIZE, offset=offset)
    except UsageError as error:
        found, problem = Articles(articles=(), total=0), str(error)
    return render(
        request,
        "news.html",
        400 if problem else 200,
        asked=asked,
        found=found,
        problem=problem,
        page=page,
        offset=offset,
        total=workspace.news.articles(limit=0).total,
        unmatched=workspace.news.articles(unmatched=True, limit=0).total,
        companies=workspace.news.companies(),
        no_company=NO_COMPANY,
        most_bytes=limits.MAX_UPLOAD_BYTES,
        too_large=limits.too_large(limits.UPLOADS),
    )


@router.get("/api/news.csv")
def export(workspace: CurrentWorkspace, asked: Filters) -> Response:
    with TemporaryDirectory(prefix="esglean-") as folder:
        path = Path(folder, f"news-{date.today()}.csv")
        result_of(chores.job(chores.export_news, workspace, _arguments(asked), path))
        return download(path.read_bytes(), path.name, "text/csv")


@router.post(f"{limits.UPLOADS}news")
async def add(
    request: Request,
    workspace: CurrentWorkspace,
    background: CurrentBackground,
    name: str,
    company: str = "",
    dates: str = "",
) -> dict[str, Any]:
    name = file_name(name)
    async with uploaded(request, name) as path:
        job = chores.job(chores.add_news, workspace, path, name, company, dates)
        (done,) = await run_in_threadpool(result_of, job)
    if isinstance(done, Failure):
        problem = renamed(done.message.removeprefix(f"{path}: "), path, name)
        raise InputError(name, in_app(problem))
    background.update()
    warnings = list(map(in_app, done.warnings))
    if done.unmatched:
        warnings.append(f"No company was found for {counted(done.unmatched, 'article')}.")
    return {"message": f"{name}: {summary_of([done])}", "warnings": warnings}


def _arguments(asked: dict[str, str]) -> dict[str, Any]:
    is_unmatched = asked["company"] == NO_COMPANY
    return {
        "company": None if is_unmatched else asked["company"],
        "unmatched": is_unmatched,
        "issues": asked["issue"],
        "since": asked["since"],
        "until": asked["until"],
        "words": asked["q"],
    }
