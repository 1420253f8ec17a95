"""Templates, and the filters that they share. Everything is escaped unless it is `Markup`."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import Any
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from esglean.export.page.templates import templates_of
from esglean.taxonomy import ISSUES, KINDS, SDGS
from esglean.web.advice import in_app
from esglean.web.context import reviewer_of
from esglean.wording import counted
from esglean.workspace.figures.records import unit_name

TEMPLATES = templates_of("esglean.web")


def render(request: Request, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    shell = {
        "path": request.scope["path"],
        "reviewer": reviewer_of(request),
        "workspace_name": request.app.state.workspace.folder.name,
    }
    page = TEMPLATES.get_template(template).render(shell | values)
    return HTMLResponse(page.encode(errors="replace"), status)  # a file's name may not be Unicode


def wants_page(request: Request) -> bool:
    """A browser that goes to an address does; a page's script does not."""
    is_api = request.scope["path"].startswith("/api/")
    accepted = request.headers.get("accept", "")
    return "text/html" in accepted or not (is_api or "application/json" in accepted)


def link(path: str, **query: object) -> str:
    given = {name: value for name, value in query.items() if value not in (None, "")}
    return f"{path}?{urlencode(given, doseq=True, errors='replace')}" if given else path


def marked(text: str, spans: Iterable[Sequence[Any]]) -> Markup:
    parts: list[str] = []
    at = 0
    for start, end, *_ in sorted(map(tuple, spans)):
        if (start := max(start, at)) < end:
            parts += [text[at:start], Markup("<mark>{}</mark>").format(text[start:end])]
            at = end
    return Markup().join([*parts, text[at:]])


def coded(message: str) -> Markup:
    """Messages put commands in backticks."""
    parts = str(message).split("`")
    if len(parts) % 2 == 0:
        return Markup.escape(message)
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(one) if at % 2 else one for at, one in enumerate(parts))


def when(timestamp: str) -> str:
    moment = datetime.fromisoformat(timestamp).astimezone()
    return f"{moment.day} {moment:%b %Y, %H:%M}"


def day(on: date | None) -> str:
    return f"{on.day} {on:%b %Y}" if on else "No date"


TEMPLATES.filters.update(day=day, marked=marked, coded=coded, counted=counted, when=when)
TEMPLATES.filters.update(in_app=in_app, unit_name=unit_name)
TEMPLATES.globals.update(link=link, KINDS=KINDS, SDGS=SDGS, ISSUES=ISSUES)
