"""Pictures of a report's pages: drawn in a worker when first asked for, and kept while used."""

import io
import os
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

from esglean.errors import InputError, UsageError
from esglean.reading import limits
from esglean.reading.kinds import kind_of
from esglean.storage import replacing
from esglean.wording import counted
from esglean.workers.failures import WorkerError
from esglean.workers.job import Job
from esglean.workers.schedule import result_of
from esglean.workers.task import Task
from esglean.workspace.records import Entry
from esglean.workspace.sources import NO_COPY

MAX_CACHE_BYTES = 500 * 2**20  # about a thousand pages
_MOST_SECONDS = 30.0
_DRAWING = threading.BoundedSemaphore(2)  # leafing quickly must not start a worker for each page


@dataclass(frozen=True, slots=True, kw_only=True)
class Picture:
    """A page as displayed. `width` and `height` are in points, as boxes are."""

    jpeg: bytes = field(repr=False)
    width: float
    height: float


def page_picture(folder: Path, entry: Entry, page: int, password: str | None) -> Picture:
    """Raises `InputError`, with the reason, for a page that has none."""
    cache = folder / "cache" / "pages"
    path = cache / entry.sha256 / f"{page}.jpg"
    if picture := _kept(path):
        return picture
    with _DRAWING:
        if picture := _kept(path):  # drawn while this thread waited
            return picture
        jpeg = _drawn(entry, page, password)
    with suppress(OSError):  # a full disk only makes the next look slower
        with replacing(path) as scratch:
            scratch.write_bytes(jpeg)
        _prune(cache)
    return _picture(jpeg)


def _drawn(entry: Entry, page: int, password: str | None) -> bytes:
    if not entry.file.is_file():
        raise InputError(entry.name, NO_COPY)
    task = Task("esglean.reading.pdf.drawing:draw_page", _MOST_SECONDS, limits.MAX_WORKER_BYTES)
    try:
        if kind_of(entry.file) != "pdf":
            raise InputError(entry.file, "not a PDF, so it has no printed pages.")
        if not 1 <= page <= entry.page_count:
            pages = counted(entry.page_count, "page")
            raise UsageError(f"{entry.name} has {pages}, so there is no page {page}.")
        return bytes(result_of(Job(task, entry.file, password, page)))
    except InputError as error:  # the copy's name is a hash, which tells a person nothing
        raise InputError(entry.name, error.problem) from error
    except WorkerError as error:
        cure = error.cure or "Print the report to a new PDF, and add that."
        raise InputError(entry.name, f"drawing page {page} {error.what}. {cure}") from error


def _kept(path: Path) -> Picture | None:
    try:
        jpeg = path.read_bytes()
        picture = _picture(jpeg)
    except (OSError, KeyError, ValueError, Image.DecompressionBombError):
        return None
    with suppress(OSError):
        os.utime(path)  # the least recently seen go first
    return picture if jpeg.endswith(b"\xff\xd9") else None  # a power cut may leave half a file


def _picture(jpeg: bytes) -> Picture:
    with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
        width, height = map(float, image.info["comment"].split())
    return Picture(jpeg=jpeg, width=width, height=height)


def _prune(cache: Path) -> None:
    files = [(path.stat(), path) for path in cache.glob("*/*.jpg")]
    excess = sum(stat.st_size for stat, _ in files) - MAX_CACHE_BYTES
    for stat, path in sorted(files, key=lambda file: file[0].st_mtime):
        if excess <= 0:
            break
        with suppress(PermissionError):  # on Windows, while it is being read
            path.unlink(missing_ok=True)
        excess -= stat.st_size
