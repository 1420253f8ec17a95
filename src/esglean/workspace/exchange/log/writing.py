"""The log as JSON Lines, JSON or CSV."""

import csv
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from esglean.export.jsonl import write_lines, write_list
from esglean.workspace import decisions
from esglean.workspace.exchange.job import Job
from esglean.workspace.exchange.log.cells import cell_of
from esglean.workspace.exchange.log.names import report_names
from esglean.workspace.exchange.log.records import COLUMNS, ReportName, record_of


def write(job: Job, stream: TextIO) -> None:
    write_records(job.counting(_records(job)), stream, job.format)


def write_records(records: Iterable[dict[str, Any]], stream: TextIO, format: str) -> None:
    if format != "csv":
        (write_list if format == "json" else write_lines)(records, stream)
        return
    writer = csv.writer(stream)
    writer.writerow(COLUMNS)
    writer.writerows(map(cell_of, record.values()) for record in records)


def _records(job: Job) -> Iterator[dict[str, Any]]:
    """An undo is on the words and topic of what it takes back, so no filter parts the two."""
    names, documents = report_names(job.view.db), {entry.sha256 for entry in job.entries}
    for one in decisions.logged(job.view.db):
        if job.reports_narrowed and one.anchor.document not in documents:
            continue
        topic = job.topics.get(one.topic or "")
        if topic or not job.topics_narrowed:
            name = names.get(one.anchor.document, ReportName())
            yield record_of(one, name, topic, job.view.own.get(one.topic or ""))
