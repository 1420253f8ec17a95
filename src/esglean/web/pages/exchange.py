"""The library's exports and imports. Each has a worker to itself, so it waits for no reading."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import shorten
from typing import Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from esglean.errors import InputError
from esglean.web import chores, limits
from esglean.web.context import CurrentWorkspace, Reviewer
from esglean.web.downloads import saved_as
from esglean.web.uploads import file_name, renamed, uploaded
from esglean.wording import counted
from esglean.workers.schedule import result_of
from esglean.workspace.exchange.outcomes import Exported, Imported

router = APIRouter()

_Choice = Literal[
    "findings.xlsx",
    "figures.csv",
    "findings.csv",
    "initiatives.csv",
    "decisions.jsonl",
    "training.jsonl",
    "label-studio.json",
    "label-studio.xml",
]
_MOST_WARNINGS, _MOST_CHARACTERS = 5, 400


@router.get("/api/export-topics")
def topics_to_choose(workspace: CurrentWorkspace) -> list[dict[str, str]]:
    return [
        {"id": id, "name": one.name, "group": one.group} for id, one in workspace.topics().items()
    ]


@router.get("/api/export/{choice}")
def export(choice: _Choice, workspace: CurrentWorkspace, topics: str = "") -> StreamingResponse:
    what, ending = choice.split(".")
    stem = re.sub(r"\W+", "-", workspace.folder.name)[:60].strip("-") or "esglean"
    name = f"{stem}-{what}-{date.today()}.{ending}"
    with ExitStack() as stack:
        path = Path(stack.enter_context(TemporaryDirectory(prefix="esglean-")), name)
        done: Exported = result_of(chores.job(chores.export, workspace, what, path, topics))
        message = f"{counted(done.count, done.noun)} in {name}."
        outcome = _outcome(message, _shortened(done.warnings), path, name) | {"count": done.count}
        headers = {
            **saved_as(name),
            "Content-Length": str(path.stat().st_size),
            "Esglean-Outcome": quote(json.dumps(outcome)),
        }
        content = _sent_and_deleted(path, stack.pop_all())
    return StreamingResponse(content, headers=headers, media_type="application/octet-stream")


@router.post(f"{limits.UPLOADS}decisions")
async def import_decisions(
    request: Request, workspace: CurrentWorkspace, reviewer: Reviewer, name: str
) -> dict[str, Any]:
    name = file_name(name)
    async with uploaded(request, name) as path:
        job = chores.job(chores.import_decisions, workspace, path, reviewer)
        try:
            done: Imported = await run_in_threadpool(result_of, job)
        except InputError as error:
            raise InputError(name, renamed(error.problem, path, name)) from error
    known = f", and {done.known:,} that the workspace had already" if done.known else ""
    message = f"{name}: {counted(done.new, 'new decision')}{known}."
    return _outcome(message, done.warnings, path, name)


def _outcome(message: str, warnings: Sequence[str], path: Path, name: str) -> dict[str, Any]:
    return {
        "name": name,
        "message": message,
        "warnings": [renamed(warning, path, name) for warning in warnings],
    }


def _shortened(warnings: Sequence[str]) -> list[str]:
    """They travel in a header."""
    shown = [shorten(one, _MOST_CHARACTERS, placeholder="…") for one in warnings[:_MOST_WARNINGS]]
    more = len(warnings) - len(shown)
    return [*shown, f"And {more:,} more, which the terminal shows."] if more else shown


def _sent_and_deleted(path: Path, cleaning: ExitStack) -> Iterator[bytes]:
    with cleaning, path.open("rb") as file:
        while part := file.read(2**20):
            yield part
