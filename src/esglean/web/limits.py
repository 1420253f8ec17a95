"""How large a request may be. docs/app.md states each limit."""

MAX_UPLOAD_BYTES = 512 * 2**20
MAX_BODY_BYTES = 2**20
UPLOADS = "/api/uploads/"  # the routes whose body is a file


def most_bytes(path: str) -> int:
    return MAX_UPLOAD_BYTES if path.startswith(UPLOADS) else MAX_BODY_BYTES


def too_large(path: str) -> str:
    limit = f"{most_bytes(path) / 2**20:g} MB"
    if path.startswith(UPLOADS):
        cure = "Use `esglean add` or `esglean import` for it."
        return f"The file is larger than {limit}, the limit for an upload. {cure}"
    return f"The request is larger than {limit}. Shorten the text."
