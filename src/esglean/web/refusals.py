"""Answers to those who are not let in. They tell nothing of the workspace."""

import base64
import hashlib
from pathlib import Path

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from esglean.web.rendering import TEMPLATES, wants_page

# Even a style sheet needs the token, so this page carries its own, allowed by its hash.
_STYLE = (Path(__file__).with_name("templates") / "refusal.css").read_text(encoding="utf-8")
_DIGEST = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_POLICY = (
    f"default-src 'none'; style-src 'sha256-{_DIGEST}'; img-src data:; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'"
)


def refusal(request: Request, status: int, message: str) -> Response:
    if not wants_page(request):
        return JSONResponse({"error": message}, status)
    page = TEMPLATES.get_template("refusal.html").render(
        message=message,
        style=Markup(_STYLE),
        asks_token=status == 401,
        kept=[pair for pair in request.query_params.multi_items() if pair[0] != "token"],
    )
    return HTMLResponse(page, status, {"Content-Security-Policy": _POLICY})


def token_wanted(request: Request, had_one: bool) -> Response:
    cause = (
        "This token is wrong or out of date: the app makes a new one each time it starts."
        if had_one
        else "The app needs its token, which keeps other people and sites out of the workspace."
    )
    response = refusal(request, 401, f"{cause} Open the address that `esglean serve` printed.")
    response.headers["WWW-Authenticate"] = "Bearer"
    return response
