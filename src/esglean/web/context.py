"""What a route asks for by annotating a parameter: the workspace, the reviewer, the background."""

from contextlib import suppress
from typing import Annotated, cast
from urllib.parse import unquote

from fastapi import Depends, Request

from esglean.errors import UsageError
from esglean.web.background import Background
from esglean.workspace.deciding import name_of
from esglean.workspace.facade import Workspace

REVIEWER_COOKIE = "esglean-reviewer"  # without the port: a person keeps their name


def reviewer_of(request: Request) -> str:
    if typed := unquote(request.cookies.get(REVIEWER_COOKIE, "")).strip():
        with suppress(UsageError):
            return name_of(typed)
    return cast(str, request.app.state.reviewer)


# These are coroutines only so that FastAPI does not send each of them to a thread.
async def _workspace(request: Request) -> Workspace:
    return cast(Workspace, request.app.state.workspace)


async def _background(request: Request) -> Background:
    return cast(Background, request.app.state.background)


async def _reviewer(request: Request) -> str:
    return reviewer_of(request)


CurrentWorkspace = Annotated[Workspace, Depends(_workspace)]
CurrentBackground = Annotated[Background, Depends(_background)]
Reviewer = Annotated[str, Depends(_reviewer)]
