"""The Drift page: a verdict for each topic, with the charts behind it."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from esglean.errors import UsageError
from esglean.web import drift_charts
from esglean.web.context import CurrentWorkspace
from esglean.web.rendering import render

router = APIRouter()


@router.get("/drift")
def drift_page(
    request: Request, workspace: CurrentWorkspace, topic: str = "", since: str = ""
) -> HTMLResponse:
    try:
        drift, problem = workspace.drift(topic, since=since), ""
    except UsageError as error:  # shown beside the form, where it can be put right
        drift, problem = None, str(error)
    return render(
        request,
        "drift.html",
        400 if problem else 200,
        drift=drift,
        problem=problem,
        is_empty=not any(entry.scored for entry in workspace.reports()),
        topics=workspace.topics(),
        topic=topic,
        since=since,
        charts=drift_charts,
    )
