"""Findings or initiatives as CSV, JSON Lines, JSON or a table, a report at a time."""

from typing import TextIO

from esglean.export.csv import write_rows
from esglean.export.jsonl import record_of, write_lines, write_list
from esglean.export.summary import mode_facts
from esglean.workspace.exchange.findings.rows import Notes, columns, rows_of
from esglean.workspace.exchange.findings.table import print_report
from esglean.workspace.exchange.job import Job


def write(job: Job, stream: TextIO) -> None:
    notes = Notes(job.view.db)
    if job.format == "table":
        for report in job.reports():
            found = [row for row, _ in job.counting(rows_of(job, report, notes))]
            print_report(stream, report.entry, found, job.what, mode_facts(report.report))
        return
    rows = job.counting(row for report in job.reports() for row in rows_of(job, report, notes))
    if job.format == "csv":
        write_rows(columns(job), rows, stream)
    else:
        (write_list if job.format == "json" else write_lines)(map(record_of, rows), stream)
