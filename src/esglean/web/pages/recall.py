"""The Recall page: the trade-off, where a click picks the mode, and each topic's target."""

from typing import Annotated

from fastapi import APIRouter, Body, Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from esglean.errors import UsageError
from esglean.export.tradeoff import HEADINGS, by_recall, cells_of, chart_of
from esglean.web.context import CurrentWorkspace, Reviewer
from esglean.web.rendering import render
from esglean.wording import percent

router = APIRouter()


@router.get("/recall")
def recall_page(request: Request, workspace: CurrentWorkspace) -> HTMLResponse:
    settings = workspace.recall()
    try:
        tradeoff = workspace.tradeoff()
    except UsageError:  # nothing is scored yet
        tradeoff = None
    return render(
        request,
        "recall.html",
        settings=settings,
        tradeoff=tradeoff,
        chart=tradeoff and Markup(chart_of(tradeoff, settings.mode)),  # its template escapes
        headings=HEADINGS,
        rows=list(map(cells_of, by_recall(tradeoff))) if tradeoff else [],
        topics=workspace.topics(),
        percent=percent,
    )


@router.put("/api/recall/mode")
def set_mode(
    mode: Annotated[str, Body(embed=True)], workspace: CurrentWorkspace, reviewer: Reviewer
) -> dict[str, str]:
    return {"mode": workspace.set_mode(mode, reviewer=reviewer)}


@router.put("/api/recall/target")
def set_target(
    topic: Annotated[str, Body()],
    target: Annotated[str | float | None, Body()],
    workspace: CurrentWorkspace,
    reviewer: Reviewer,
) -> dict[str, float | None]:
    if not topic.strip(" ,"):
        raise UsageError("Name the topic that the target is for.")
    return {"target": workspace.set_recall_target(topic, target, reviewer=reviewer)}
