"""The app for one workspace: its pages, behind the guard."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

from esglean.web import pages
from esglean.web.access import Access
from esglean.web.background import Background
from esglean.web.failures import explain_failures
from esglean.web.guard import Guard
from esglean.workspace.deciding import name_of
from esglean.workspace.facade import Workspace


def create_app(
    workspace: Workspace, access: Access, background: Background, reviewer: str | None = None
) -> ASGIApp:
    app = FastAPI(openapi_url=None, docs_url=None, redoc_url=None)
    app.state.workspace, app.state.background = workspace, background
    app.state.reviewer = name_of(reviewer)
    explain_failures(app)
    for router in pages.routers():
        app.include_router(router)
    # The Windows registry may call a script plain text, which a browser refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/static", _Files(directory=Path(__file__).with_name("static")))
    return Guard(app, access)


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "private, no-cache"  # kept, but checked: see upgrades
        return response
