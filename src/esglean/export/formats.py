"""`write`: choosing a format and a destination."""

import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TextIO

from esglean.errors import OutputError, UsageError
from esglean.export.selection import Selection, checked
from esglean.progress import Progress, silent
from esglean.report import Failure, Report
from esglean.storage import replacing, user_path
from esglean.taxonomy import select_topics

FORMATS = ("table", "json", "jsonl", "csv", "html", "pdf")
_OTHER_SUFFIXES = {"txt": "table", "htm": "html", "ndjson": "jsonl"}


def write(
    results: Report | Iterable[Report | Failure],
    output: str | PathLike[str] | None = None,
    *,
    format: str | None = None,
    topics: str | Iterable[str] | None = None,
    initiatives: bool = False,
    password: str | None = None,
    progress: Progress = silent,
) -> None:
    """Write results to a file, whole or not at all, or to standard output.

    `format` is table, json, jsonl, csv, html or pdf, and follows the file's suffix by default.
    `topics` keeps only the findings on those topics, and the initiatives with a unit on one.
    `initiatives` shows only initiatives, and raises `UsageError` if the model cannot find any.

    pdf writes a highlighted copy of each report's own file, opened with `password`; several go to
    the folder `output`. If some cannot be made, `OutputError` names them once the rest are written.
    """
    name = format_of(output, format)
    selection = Selection(select_topics(topics), initiatives)
    listed = [results] if isinstance(results, Report) else results
    results = checked(listed, selection, warn=name != "table")  # the table says it in place
    if name == "pdf":
        from esglean.export.pdf.copies import write_copies

        return write_copies(results, output, selection, password, progress)
    path = _destination(output)
    writer = import_module(f"esglean.export.{name}")
    with _standard_output(name) if path is None else _file(path, name) as stream:
        writer.write(_started(results, path), stream, selection)


def _destination(output: str | PathLike[str] | None) -> Path | None:
    if output is None or os.fspath(output) in ("-", "/dev/stdout"):
        return None
    path = user_path(output)
    if os.fspath(output).endswith(("/", os.sep)) or os.path.isdir(path):
        raise UsageError(
            f"{output}: a folder. Name a file, such as {path / 'findings.csv'}, "
            "or give --format pdf for highlighted copies."
        )
    return path


def format_of(output: str | PathLike[str] | None, named: str | None) -> str:
    listed = ", ".join(FORMATS)
    if named is not None:
        if named.lower() not in FORMATS:
            raise UsageError(f"Unknown format '{named}'. Use one of: {listed}.")
        return named.lower()
    if (path := _destination(output)) is None:
        return "table"
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in (*FORMATS, *_OTHER_SUFFIXES):
        raise UsageError(
            f"{path}: its suffix names no format. End it in .json, .jsonl, .csv, .html, .pdf or "
            f".txt, or give --format ({listed})."
        )
    return _OTHER_SUFFIXES.get(suffix, suffix)


def _started(results: Iterable[Report | Failure], path: Path | None) -> Iterator[Report | Failure]:
    """Wait for the first report, so that a model that cannot load leaves no half output."""
    rest, first = iter(results), []
    for result in rest:
        first.append(result)
        if isinstance(result, Report):
            return chain(first, rest)
    if first and path and path.is_file() and path.stat().st_size:
        raise OutputError(f"{path}: left as it was, since no report could be read.")
    return iter(first)


@contextmanager
def _standard_output(name: str) -> Iterator[TextIO]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Data is UTF-8 everywhere; a table is in whatever the terminal can show.
        if name != "table":
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        sys.stdout.reconfigure(errors="replace")
    try:
        yield sys.stdout
        sys.stdout.flush()
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        raise OutputError("The results cannot be written: the disk is full. Make room.") from error


@contextmanager
def _file(path: Path, name: str) -> Iterator[TextIO]:
    # Excel takes a CSV for UTF-8 only if it starts with a byte-order mark.
    encoding = "utf-8-sig" if name == "csv" else "utf-8"
    try:
        is_special = path.exists() and not path.is_file()  # a pipe or a device is not replaced
        with (
            nullcontext(path) if is_special else replacing(path) as target,
            target.open("w", encoding=encoding, errors="replace", newline="") as stream,
        ):
            yield stream
    except OSError as error:
        raise OutputError(
            f"{path}: cannot be written ({error.strerror}). "
            "Close it if it is open elsewhere, or name another file."
        ) from error
