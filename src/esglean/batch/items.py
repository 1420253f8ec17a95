"""One file to analyse, and the stamp by which a later run sees that it has changed."""

import os
import stat
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from typing import Any

from esglean.batch.places import Place, is_absence
from esglean.errors import EsgleanError
from esglean.reading import limits
from esglean.workspace.details import Details

# What stores call a file's version, the surest first.
_VERSIONS = ("ETag", "etag", "md5Hash", "Content-MD5", "mtime", "Last-Modified", "created")


@dataclass(frozen=True)
class Item:
    """With a `problem`, it cannot be read. If it is `unsure` too, it may well be there."""

    place: Place
    size: int | None = None
    stamp: str = ""
    details: Details = field(default_factory=Details)
    problem: str | None = None
    unsure: bool = False

    @property
    def url(self) -> str:
        return str(self.place)

    @property
    def row(self) -> list[str | int | None]:
        return list(astuple(self.details))


def looked_up(place: Place) -> Item:
    try:
        if place.is_local:
            return _on_disk(place)
        fs, path = place.opened()
        return described(place, fs.info(path))
    except EsgleanError:
        raise
    except Exception as error:
        return unreachable(place, error)


def described(place: Place, facts: Mapping[str, Any]) -> Item:
    """From what fsspec says of it."""
    if facts.get("type") == "directory":
        return Item(place, problem="a folder, where a file is needed. Name its files.")
    version = next((facts[name] for name in _VERSIONS if facts.get(name)), "")
    return _sized(place, facts.get("size"), str(version))


def unreachable(place: Place, error: BaseException) -> Item:
    return Item(place, problem=place.cause(error), unsure=not is_absence(error))


def _on_disk(place: Place) -> Item:
    facts = os.stat(place.address)
    if stat.S_ISDIR(facts.st_mode):
        return described(place, {"type": "directory"})
    if not stat.S_ISREG(facts.st_mode):
        return Item(place, problem="a pipe or a device. Save its content to a file first.")
    # `cp -p` can keep the first of these times, but not the second.
    return _sized(place, facts.st_size, f"{facts.st_mtime_ns} {facts.st_ctime_ns}")


def _sized(place: Place, size: int | None, version: str) -> Item:
    problem = None
    if size and size > limits.MAX_PDF_BYTES:  # said before it is fetched
        sizes = f"{size / 2**20:,.0f} MB, and the limit is {limits.MAX_PDF_BYTES // 2**20:,} MB"
        problem = f"the file has {sizes}. Split it, or compress its pictures."
    return Item(place, size, f"{size} {version}", problem=problem)
