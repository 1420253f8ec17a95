"""A request's body as a file on the disk. The guard holds it to its limit."""

import re
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

from fastapi import Request
from starlette.concurrency import run_in_threadpool

from esglean.errors import OutputError
from esglean.storage import scratch_folder, setting_aside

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
    parts = request.stream()
    with ExitStack() as stack:
        try:
            folder = stack.enter_context(scratch_folder())
            path = folder / f"esglean-upload{ending[0] if ending else ''}"
            with setting_aside(), path.open("wb") as file:
                async for part in parts:
                    await run_in_threadpool(file.write, part)
        except OutputError as error:
            async for _ in parts:  # a browser reads no answer until it has sent everything
                pass
            raise OutputError(f"{name}: it was not added. {error}") from error
        yield path
