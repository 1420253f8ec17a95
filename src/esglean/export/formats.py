"""`write`: choosing a format and a destination."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import chain
from pathlib import Path

from esglean.errors import OutputError
from esglean.export.outputs import Output, chosen_format, destination, refuse_inputs
from esglean.export.selection import Selection, checked, only_of
from esglean.export.streams import BINARY_FORMATS, stream_to
from esglean.progress import Progress, silent
from esglean.report import Failure, Report
from esglean.taxonomy import TOPICS, Topic, select_topics
from esglean.taxonomy.metrics import Files, load_metrics

FORMATS = ("table", "json", "jsonl", "csv", "xlsx", "parquet", "html", "pdf")


def write(
    results: Report | Iterable[Report | Failure],
    output: Output = None,
    *,
    format: str | None = None,
    topics: str | Iterable[str] | None = None,
    initiatives: bool = False,
    figures: bool = False,
    targets: bool = False,
    metric_files: Files = (),
    password: str | None = None,
    progress: Progress = silent,
) -> None:
    """Write results to a file, whole or not at all, or to standard output.

    `format` is table, json, jsonl, csv, xlsx, parquet, html or pdf, and follows the file's suffix
    by default. `topics` keeps only what is on those topics. One of `initiatives`, `figures` and
    `targets` shows only those; the first raises `UsageError` if the model cannot find any.
    `metric_files` are the files given to the analysis, for their names and for what was not found.

    A Parquet file holds one table. A folder as `output` gets every table, a file for each.

    pdf writes a highlighted copy of each report's own file, opened with `password`; several go to
    the folder `output`. If some cannot be made, `OutputError` names them once the rest are written.

    >>> report = esglean.analyse("report.pdf")
    >>> esglean.write(report, "findings.xlsx")
    >>> esglean.write(report, format="csv", topics="water", targets=True)
    source,page,page_label,topic,subject,direction,amount,unit,...
    report.pdf,1,...By 2030 we will cut the water used...
    """
    name = chosen_format(output, format, FORMATS)
    listed = [results] if isinstance(results, Report) else results
    selection = Selection(
        select_topics(topics, _known_topics(listed)),
        only_of(initiatives, figures, targets),
        load_metrics(metric_files).by_id,
    )
    results = checked(listed, selection, warn=name != "table")  # the table says it in place
    if name == "pdf":
        from esglean.export.pdf.copies import write_copies

        return write_copies(results, output, selection, password, progress)
    results = _apart_from(output, results)
    writer = import_module(f"esglean.export.{name}")
    if name in BINARY_FORMATS:
        kept = writer.check(output, selection.only or "findings")
        writer.write(_started(results, kept), output, selection)
        return
    path = destination(output)
    with stream_to(path, name) as stream:
        writer.write(_started(results, path), stream, selection)


def _apart_from(output: Output, results: Iterable[Report | Failure]) -> Iterator[Report | Failure]:
    """A refusal part of the way loses nothing, since a file is written whole or not at all."""
    path = destination(output)
    for result in results:
        refuse_inputs([path], [result.file if isinstance(result, Report) else result.source])
        yield result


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
