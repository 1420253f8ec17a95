"""What every request passes first: its host, its token, its origin and the size of its body."""

from urllib.parse import quote, urlencode

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from esglean.web import limits
from esglean.web.access import Access
from esglean.web.refusals import refusal, token_wanted

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",  # with no-referrer, a form's Origin would be "null"
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_HARMLESS = ("GET", "HEAD")


class Guard:
    """Wraps the whole app, so that no route, file or error page goes round it."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        answer = self._early_answer(request) or self._app
        await answer(scope, _limited(receive, scope["path"]), send_guarded)

    def _early_answer(self, request: Request) -> Response | None:
        access, headers = self._access, request.headers
        host = headers.get("host", "")
        if not access.is_host(host):
            cure = "Use the address that `esglean serve` printed, or start it with --allow-host."
            return refusal(request, 403, f"The app does not answer to the name '{host}'. {cure}")
        is_harmless = request.method in _HARMLESS
        offered = request.query_params.get("token") if is_harmless else None
        scheme, _, bearer = headers.get("authorization", "").partition(" ")
        has_bearer = scheme.lower() == "bearer" and access.is_token(bearer.strip())
        has_cookie = access.is_token(request.cookies.get(access.cookie))
        if offered is not None and (has_cookie or access.is_token(offered.strip())):
            return self._exchange(request)
        if not (has_bearer or has_cookie):
            return token_wanted(request, offered is not None or access.cookie in request.cookies)
        # A script has no origin. A browser sends the cookie from any port, so its origin counts.
        origin = headers.get("origin")
        is_own = has_bearer if origin is None else origin in (f"http://{host}", f"https://{host}")
        if not (is_harmless or is_own):
            cure = "Use the app's own pages, or send the token as a Bearer header."
            return refusal(request, 403, f"This change did not come from the app. {cure}")
        length, path = headers.get("content-length", ""), request.scope["path"]
        if length.isdecimal() and (len(length) > 18 or int(length) > limits.most_bytes(path)):
            return refusal(request, 413, limits.too_large(path))
        return None

    def _exchange(self, request: Request) -> Response:
        """The token leaves the address, so that no bookmark or copied link holds it."""
        kept = urlencode(
            [pair for pair in request.query_params.multi_items() if pair[0] != "token"]
        )
        path = quote("/" + request.scope["path"].lstrip("/"))  # "//name" would be another site
        response = RedirectResponse(f"{path}?{kept}" if kept else path, 303)
        # A strict cookie would be held back when the address is followed from a chat or an email.
        response.set_cookie(self._access.cookie, self._access.token, httponly=True, samesite="lax")
        return response


def _limited(receive: Receive, path: str) -> Receive:
    """A body may come in chunks, without a length."""
    left = limits.most_bytes(path)

    async def receive_some() -> Message:
        nonlocal left
        message = await receive()
        left -= len(message.get("body", b""))
        if left < 0:
            raise HTTPException(413, limits.too_large(path))
        return message

    return receive_some
