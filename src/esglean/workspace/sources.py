"""The workspace's copies of the reports' files, named by their content."""

import hashlib
import json
import logging
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from esglean.errors import InputError
from esglean.reading import limits
from esglean.reading.kinds import UNIT_LISTS
from esglean.reading.unit_lists import read_unit_list
from esglean.report import Report
from esglean.storage import replacing, sha256_of, sync
from esglean.tables import open_input
from esglean.workspace.database import Store

log = logging.getLogger(__name__)

_SUFFIX = re.compile(r"\.[a-z0-9]{1,10}(?:\.gz)?$")  # kept, as it tells Markdown from text

NO_COPY = "its copy is missing from the workspace. Add the file again."


@dataclass(frozen=True)
class Source:
    name: str
    sha256: str
    file: str  # below the workspace's folder
    is_listed: bool  # whether the library has its report already


def keep(store: Store, path: Path, name: str) -> Iterator[Source]:
    """Copy a file in. A file of units that holds several reports becomes one file for each."""
    if os.path.isdir(path):
        kinds = "PDF, Word, HTML, Markdown, text or .jsonl"
        raise InputError(path, f"a folder with no {kinds} file to read. Name another.")
    with open_input(path) as file:
        if (size := os.fstat(file.fileno()).st_size) > limits.MAX_PDF_BYTES:
            sizes = f"{size / 2**20:,.0f} MB, and the limit is {limits.MAX_PDF_BYTES // 2**20:,} MB"
            raise InputError(path, f"the file has {sizes}. Split it, or compress its pictures.")
        if name.lower().endswith(UNIT_LISTS) and (reports := read_unit_list(path))[1:]:
            for report in reports:
                yield keep_units(store, report)
        else:
            chunks = iter(partial(file.read, 2**20), b"")
            source = placed(store, name, sha256_of(path))
            was_lacking = source.is_listed and not (store.folder / source.file).is_file()
            stored(store, source, chunks)
            if was_lacking:
                log.info("%s: its report was in the library, and now has its file.", name)
            yield source


def keep_units(store: Store, report: Report) -> Source:
    """One report from a file of several, as a file of its own."""
    rows = ({"report": report.source, "page": one.page, "text": one.text} for one in report.units)
    content = "".join(f"{json.dumps(row)}\n" for row in rows).encode()
    source = placed(store, report.source, hashlib.sha256(content).hexdigest(), ".jsonl")
    return stored(store, source, [content])


def placed(store: Store, name: str, sha256: str, suffix: str | None = None) -> Source:
    """Where its copy belongs, whether or not it is there."""
    suffix = suffix or "".join(_SUFFIX.findall(name.lower()))
    with store.reading() as db:
        known = db.execute("SELECT file FROM reports WHERE sha256 = ?", (sha256,)).fetchone()
    file = known[0] if known else f"files/{sha256[:2]}/{sha256}{suffix}"
    return Source(name, sha256, file, bool(known))


def stored(
    store: Store,
    source: Source,
    chunks: Iterable[bytes],
    if_changed: str = "it changed while it was copied. Add it again.",
) -> Source:
    with store.explained():
        target = store.folder / source.file
        if target.is_file() and sha256_of(target) == source.sha256:
            return source
        with replacing(target) as scratch:
            with scratch.open("wb") as copy:
                copy.writelines(chunks)
            if sha256_of(scratch) != source.sha256:
                raise InputError(source.name, if_changed)
        sync(target.parent)  # the user may delete the original
    return source
