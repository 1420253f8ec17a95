"""`write`: choosing a format and a destination."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import chain
from os import PathLike
from pathlib import Path

from esglean.errors import OutputError, UsageError
from esglean.export.selection import Selection, checked
from esglean.export.streams import destination, stream_to
from esglean.progress import Progress, silent
from esglean.report import Failure, Report
from esglean.taxonomy import TOPICS, Topic, select_topics

FORMATS = ("table", "json", "jsonl", "csv", "html", "pdf")
OTHER_SUFFIXES = {"txt": "table", "htm": "html", "ndjson": "jsonl"}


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
    listed = [results] if isinstance(results, Report) else results
    selection = Selection(select_topics(topics, _known_topics(listed)), initiatives)
    results = checked(listed, selection, warn=name != "table")  # the table says it in place
    if name == "pdf":
        from esglean.export.pdf.copies import write_copies

        return write_copies(results, output, selection, password, progress)
    path = destination(output)
    writer = import_module(f"esglean.export.{name}")
    with stream_to(path, name) as stream:
        writer.write(_started(results, path), stream, selection)


def format_of(output: str | PathLike[str] | None, named: str | None) -> str:
    listed = ", ".join(FORMATS)
    if named is not None:
        if named.lower() not in FORMATS:
            raise UsageError(f"Unknown format '{named}'. Use one of: {listed}.")
        return named.lower()
    if (path := destination(output)) is None:
        return "table"
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in (*FORMATS, *OTHER_SUFFIXES):
        raise UsageError(
            f"{path}: its suffix names no format. End it in .json, .jsonl, .csv, .html, .pdf or "
            f".txt, or give --format ({listed})."
        )
    return OTHER_SUFFIXES.get(suffix, suffix)


def _known_topics(results: Iterable[Report | Failure]) -> dict[str, Topic]:
    """A workspace's reports may have more. A stream of reports is not read ahead to find out."""
    reports = results if isinstance(results, Sequence) else ()
    return next((one.known_topics for one in reports if isinstance(one, Report)), TOPICS)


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
