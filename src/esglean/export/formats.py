"""`write`: choosing a format and a destination."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import chain
from os import PathLike
from pathlib import Path

from esglean.errors import OutputError, UsageError
from esglean.export.selection import Selection, checked, only_of
from esglean.export.streams import destination, stream_to
from esglean.progress import Progress, silent
from esglean.report import Failure, Report
from esglean.taxonomy import TOPICS, Topic, select_topics
from esglean.taxonomy.metrics import Files, load_metrics

FORMATS = ("table", "json", "jsonl", "csv", "xlsx", "parquet", "html", "pdf")
BINARY_FORMATS = ("xlsx", "parquet")
OTHER_SUFFIXES = {"txt": "table", "htm": "html", "ndjson": "jsonl"}


def write(
    results: Report | Iterable[Report | Failure],
    output: str | PathLike[str] | None = None,
    *,
    format: str | None = None,
    topics: str | Iterable[str] | None = None,
    initiatives: bool = False,
    figures: bool = False,
    targets: bool = False,
    metrics: Files = (),
    password: str | None = None,
    progress: Progress = silent,
) -> None:
    """Write results to a file, whole or not at all, or to standard output.

    `format` is table, json, jsonl, csv, xlsx, parquet, html or pdf, and follows the file's suffix
    by default. `topics` keeps only what is on those topics. One of `initiatives`, `figures` and
    `targets` shows only those; the first raises `UsageError` if the model cannot find any.
    `metrics` are the files given to the analysis, for their names and for what was not found.

    A Parquet file holds one table. A folder as `output` gets every table, a file for each.

    pdf writes a highlighted copy of each report's own file, opened with `password`; several go to
    the folder `output`. If some cannot be made, `OutputError` names them once the rest are written.
    """
    name = format_of(output, format)
    listed = [results] if isinstance(results, Report) else results
    selection = Selection(
        select_topics(topics, _known_topics(listed)),
        only_of(initiatives, figures, targets),
        load_metrics(metrics).by_id,
    )
    results = checked(listed, selection, warn=name != "table")  # the table says it in place
    if name == "pdf":
        from esglean.export.pdf.copies import write_copies

        return write_copies(results, output, selection, password, progress)
    writer = import_module(f"esglean.export.{name}")
    if name in BINARY_FORMATS:
        kept = writer.check(output, selection.only or "findings")
        writer.write(_started(results, kept), output, selection)
        return
    path = destination(output)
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
            f"{path}: its suffix names no format. End it in .json, .jsonl, .csv, .xlsx, "
            f".parquet, .html, .pdf or .txt, or give --format ({listed})."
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
