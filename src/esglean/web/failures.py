"""Whatever goes wrong in a route becomes a message: a page for a person, JSON for a script."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from esglean.errors import EsgleanError, InputError, UsageError
from esglean.storage import is_refusal, refusal
from esglean.web.rendering import render, wants_page

_UNEXPECTED = "That failed unexpectedly. The terminal shows why: report it as a bug."


def explain_failures(app: FastAPI) -> None:
    known = (EsgleanError, HTTPException, RequestValidationError, ClientDisconnect)
    for kind in (*known, OverflowError, UnicodeEncodeError, Exception):
        app.add_exception_handler(kind, _answer)
    app.add_exception_handler(OSError, _answer_refusal)


def _answer_refusal(request: Request, error: Exception) -> Response:
    if not is_refusal(error):
        raise error  # so that its traceback is logged
    return _answer(request, error)


def _answer(request: Request, error: Exception) -> Response:
    status, message = _explained(error)
    message = message.encode(errors="replace").decode()
    if not wants_page(request):
        return JSONResponse({"error": message}, status)
    return render(request, "failure.html", status, message=message, status=status)


def _explained(error: Exception) -> tuple[int, str]:
    match error:
        case UsageError() | InputError():
            return 400, str(error)
        case EsgleanError():
            return 503, str(error)
        case OSError() if is_refusal(error):
            return 503, refusal(None, error)
        case HTTPException(status_code=404, detail="Not Found"):
            return 404, "There is nothing at this address."
        case HTTPException():
            return error.status_code, error.detail
        case RequestValidationError():
            problems = [
                f"{'.'.join(map(str, one['loc'][1:])) or 'body'}: {one['msg'].lower()}"
                for one in error.errors()[:3]
            ]
            return 400, f"The request is not valid ({'; '.join(problems)})."
        case OverflowError():  # SQLite's integers have 64 bits
            return 400, "A number in the request is too large."
        case UnicodeEncodeError():
            return 400, "The text holds a broken character. Type it again."
        case ClientDisconnect():
            return 400, "The request was cut short. Send it again."
    return 500, _UNEXPECTED
