"""What the header of every page asks for: the background work, and who is reviewing."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Body, Response

from esglean.errors import UsageError
from esglean.web.background import Status
from esglean.web.context import REVIEWER_COOKIE, CurrentBackground
from esglean.workspace.deciding import name_of

router = APIRouter()

_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow


@router.get("/api/status")
async def status(background: CurrentBackground) -> Status:
    return background.status()


@router.post("/api/update")
async def try_again(background: CurrentBackground) -> Status:
    background.update()
    return background.status()


@router.put("/api/reviewer")
async def rename(name: Annotated[str, Body(embed=True)], response: Response) -> dict[str, str]:
    if not name.strip():
        raise UsageError("Type the name that your decisions should carry.")
    name = name_of(name)
    response.set_cookie(
        REVIEWER_COOKIE, quote(name, safe=""), _COOKIE_SECONDS, httponly=True, samesite="lax"
    )
    return {"name": name}
