"""The Financials page: a user's table beside the workspace's measures.

The table is kept in memory only, and joined anew for each request, so that a correction shows.
"""

import re
import secrets
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse

from esglean.errors import InputError, UsageError
from esglean.profiles.financials import remarks
from esglean.profiles.financials.joining import correlate
from esglean.profiles.financials.ranks import centred_ranks
from esglean.profiles.financials.records import Join
from esglean.web import limits
from esglean.web.context import CurrentWorkspace
from esglean.web.downloads import download
from esglean.web.rendering import link, render
from esglean.web.uploads import file_name, renamed, uploaded
from esglean.workspace.facade import Workspace
from esglean.workspace.figures.records import STATE_NAMES

router = APIRouter()

MOST_BYTES, MOST_TABLES = 20 * 2**20, 8
_ROWS_A_PAGE = 25
_TOO_LARGE = f"The table is larger than {MOST_BYTES >> 20} MB. Use `esglean correlate` for it."
_GONE = "The app keeps a table only while it runs, and no longer has this one. Choose it again."
_FIELDS = {"--per": "Divide by", "--year": "Year", "--sheet": "Sheet", "--decimal": "Decimal mark"}


@dataclass(frozen=True)
class _Upload:
    name: str
    suffix: str
    content: bytes


@dataclass(frozen=True)
class _Asked:
    table: str = ""
    per: str = ""
    year: str = ""
    sector: str = ""
    sheet: str = ""
    decimal: str = ""


Asked = Annotated[_Asked, Depends()]


@router.post(f"{limits.UPLOADS}financials")
async def keep_table(request: Request, name: str) -> dict[str, str]:
    name = file_name(name)
    async with uploaded(request, name) as path:
        if path.stat().st_size > MOST_BYTES:
            raise HTTPException(413, _TOO_LARGE)
        kept, id = _kept(request), secrets.token_hex(8)
        kept[id] = _Upload(name, path.suffix, path.read_bytes())
    for old in list(kept)[:-MOST_TABLES]:
        del kept[old]
    return {"table": id, "address": link("/financials", table=id)}


@router.get("/financials")
def financials_page(
    request: Request,
    workspace: CurrentWorkspace,
    asked: Asked,
    view: Literal["correlations", "intensities", "left"] = "correlations",
    measure: str = "",
    column: str = "",
    start: Annotated[int, Query(ge=0)] = 0,
) -> HTMLResponse:
    upload, join, problem = _kept(request).get(asked.table), None, _GONE if asked.table else ""
    if upload:
        try:
            join, problem = _joined(workspace, upload, asked), ""
        except UsageError as error:  # shown beside the form, where it can be put right
            problem = str(error)
    return render(
        request,
        "financials.html",
        (400 if upload else 404) if problem else 200,
        **_shared(asked),
        name=upload and upload.name,
        is_workbook=bool(upload and upload.content.startswith(b"PK")),
        join=join,
        problem=problem,
        sectors=sorted({one.sector for one in workspace.news.companies() if one.sector}),
        view=view,
        measure=measure,
        column=column,
        start=start,
        step=_ROWS_A_PAGE,
        most_bytes=MOST_BYTES,
        too_large=_TOO_LARGE,
    )


@router.get("/financials/pair")
def pair_page(
    request: Request, workspace: CurrentWorkspace, asked: Asked, measure: str, column: str
) -> HTMLResponse:
    join = _joined(workspace, _upload(request, asked), asked)
    found = [one for one in join.correlations if (one.measure, one.column) == (measure, column)]
    if not found:
        raise HTTPException(404, "The table has no such pair any more. Go back, and reload.")
    points = join.points(measure, column)
    across = centred_ranks([one.financial for one in points]) / max(len(points), 1)
    up = centred_ranks([one.measure for one in points]) / max(len(points), 1)
    return render(
        request,
        "financials_pair.html",
        **_shared(asked),
        join=join,
        pair=found[0],
        points=list(zip(points, across.tolist(), up.tolist(), strict=True)),
    )


@router.get("/financials/download")
def save(
    request: Request,
    workspace: CurrentWorkspace,
    asked: Asked,
    format: Literal["xlsx", "csv", "json"] = "xlsx",
    rows: str = "",
) -> Response:
    join = _joined(workspace, _upload(request, asked), asked)
    with TemporaryDirectory(prefix="esglean-") as folder:
        path = Path(folder, f"joined.{format}")
        join.write(path, rows=rows or None)
        content = path.read_bytes()
    stem = re.sub(r"\W+", "-", Path(join.source).stem)[:60].strip("-") or "table"
    name = f"{stem}-{rows or ('correlations' if format == 'csv' else 'esg')}.{format}"
    return download(content, name)


def _kept(request: Request) -> dict[str, _Upload]:
    if not hasattr(request.app.state, "financial_tables"):
        request.app.state.financial_tables = {}
    tables: dict[str, _Upload] = request.app.state.financial_tables
    return tables


def _upload(request: Request, asked: _Asked) -> _Upload:
    if not (upload := _kept(request).get(asked.table)):
        raise HTTPException(404, _GONE)
    return upload


def _joined(workspace: Workspace, upload: _Upload, asked: _Asked) -> Join:
    options: dict[str, Any] = {name: value or None for name, value in vars(asked).items()}
    del options["table"]
    with TemporaryDirectory(prefix="esglean-") as folder:
        path = Path(folder, f"table{upload.suffix}")
        path.write_bytes(upload.content)
        try:
            return replace(correlate(workspace, path, **options), source=upload.name)
        except (InputError, UsageError) as error:
            raise UsageError(renamed(str(error), path, upload.name)) from error


def _shared(asked: _Asked) -> dict[str, Any]:
    return {
        "asked": asked,
        "here": partial(link, **vars(asked)),
        "remarks": remarks,
        "in_app": _in_app,
        "STATE_NAMES": STATE_NAMES,
    }


def _in_app(message: str) -> str:
    """Messages name the command's options, which are fields here."""
    message = message.replace("`esglean edit` gives them", "You can give them in the Library")
    message = message.replace("`esglean list` says why", "The Library says why")
    message = message.replace("Run `esglean update`", "Reload this page in a moment")
    return re.sub("|".join(_FIELDS), lambda option: f"“{_FIELDS[option[0]]}”", message)
