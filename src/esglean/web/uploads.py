"""A request's body as a file on the disk. The guard holds it to its limit."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import Request
from starlette.concurrency import run_in_threadpool

from esglean.errors import OutputError

_MOST_CHARACTERS = 200


def file_name(sent: str) -> str:
    """Without the folders and control characters that a sender may have put in."""
    name = re.sub(r"[\0-\x1f\x7f]+", " ", re.split(r"[/\\]", sent)[-1]).strip() or "upload"
    half = _MOST_CHARACTERS // 2
    return name if len(name) <= _MOST_CHARACTERS else f"{name[: half - 1]}…{name[-half:]}"


def renamed(message: str, path: Path, name: str) -> str:
    """The user knows the file by its name, not by our temporary copy."""
    return message.replace(str(path), name).encode(errors="replace").decode()


@asynccontextmanager
async def uploaded(request: Request, name: str) -> AsyncIterator[Path]:
    """Of `name`, only a plain ending reaches the disk."""
    ending = re.search(r"\.[A-Za-z0-9]{1,8}$", name)
    with TemporaryDirectory(prefix="esglean-") as folder:
        path = Path(folder, f"esglean-upload{ending[0] if ending else ''}")
        try:
            with path.open("wb") as file:
                async for part in request.stream():
                    await run_in_threadpool(file.write, part)
        except OSError as error:
            cure = f"Make room in {Path(folder).parent}, and try again."
            raise OutputError(f"{name}: {error.strerror or error}. {cure}") from error
        yield path
