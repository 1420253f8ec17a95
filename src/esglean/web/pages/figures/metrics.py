"""The metrics that are sought, and the user's files that add to them."""

from collections import Counter
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from starlette.concurrency import run_in_threadpool

from esglean.errors import InputError, OutputError
from esglean.taxonomy.metrics import load_metrics, ready_metrics
from esglean.web import limits
from esglean.web.context import CurrentBackground, CurrentWorkspace
from esglean.web.downloads import download
from esglean.web.rendering import render
from esglean.web.shapes import Json
from esglean.web.uploads import file_name, renamed, uploaded
from esglean.workspace.facade import Workspace
from esglean.workspace.figures.records import MetricFile

router = APIRouter()


@router.get("/figures/metrics")
def metrics_page(request: Request, workspace: CurrentWorkspace) -> HTMLResponse:
    """It opens with a faulty file too, so that this can be removed."""
    figures, shipped, problem = workspace.figures, load_metrics().by_id, None
    try:
        known, standing = figures.metrics().by_id, figures.standing()
    except InputError as error:
        known, standing, problem = shipped, [], str(error)
    return render(
        request,
        "figure_metrics.html",
        metrics=known,
        shipped=shipped,
        problem=problem,
        files=(files := figures.metric_files()),
        ready={
            name: [one.name for id, one in load_metrics(path).by_id.items() if id not in shipped]
            for name, path in ready_metrics().items()
            if path.name not in {one.name for one in files}
        },
        topics=workspace.topics(),
        with_value=Counter(one.metric for one in standing if one.value is not None),
        reviewed=Counter(one.metric for one in standing if one.reviewed),
        waiting=0 if problem else figures.waiting_count(),
    )


@router.get("/api/figures/metrics")
def save(workspace: CurrentWorkspace, name: str) -> Response:
    if not (kept := [one for one in workspace.figures.metric_files() if one.name == name]):
        raise HTTPException(404, f"The workspace has no file of metrics '{name}'.")
    return download(kept[0].file.read_bytes(), name, "application/toml")


@router.post(f"{limits.UPLOADS}metrics")
async def add(
    request: Request, workspace: CurrentWorkspace, background: CurrentBackground, name: str
) -> Json:
    name = file_name(name)
    async with uploaded(request, name) as path:
        added = await run_in_threadpool(_kept, workspace, path, name)
    background.update()
    return {"name": added.name}


@router.post("/api/figures/metrics")
def add_ready(workspace: CurrentWorkspace, background: CurrentBackground, name: str) -> Json:
    if name not in ready_metrics():  # any other name would be taken for a path on this machine
        raise HTTPException(404, f"No ready metrics are called '{name}'.")
    (added,) = workspace.figures.add_metrics(ready_metrics()[name], wait=False)
    background.update()
    return {"name": added.name}


@router.delete("/api/figures/metrics")
def remove(workspace: CurrentWorkspace, background: CurrentBackground, name: str) -> Json:
    (gone,) = workspace.figures.remove_metrics(name, wait=False)
    background.update()
    return {"name": gone.name}


def _kept(workspace: Workspace, upload: Path, name: str) -> MetricFile:
    """The workspace knows a file by its name, so the upload takes that first."""
    try:
        path = upload.rename(upload.with_name(name.strip(". ") or "metrics"))
    except OSError as error:
        raise OutputError(f"{name}: {error.strerror}. Rename the file.") from error
    try:
        return workspace.figures.add_metrics(path, wait=False)[0]
    except InputError as error:
        source = renamed(str(error.source), path, name)
        raise InputError(source, renamed(error.problem, path, name)) from error
