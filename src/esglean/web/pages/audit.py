"""Starting an audit. What it doubts is a queue of the Review page."""

from fastapi import APIRouter

from esglean.web.background import Status
from esglean.web.context import CurrentBackground, CurrentWorkspace
from esglean.web.shapes import Json

router = APIRouter()


@router.get("/api/audit")
def doubt_count(workspace: CurrentWorkspace) -> Json:
    return {"waiting": workspace.doubt_count()}


@router.post("/api/audit", status_code=202)
async def audit(background: CurrentBackground) -> Status:
    background.audit()
    return background.status()
