"""Answers that a browser saves as a file."""

from urllib.parse import quote

from starlette.responses import Response


def saved_as(name: str) -> dict[str, str]:
    """The header. Quoting keeps a user's text in the name from adding another."""
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}


def download(content: bytes | str, name: str, type: str = "application/octet-stream") -> Response:
    return Response(content, headers=saved_as(name), media_type=type)
