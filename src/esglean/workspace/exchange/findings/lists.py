"""One table as CSV, JSON Lines, JSON or for the terminal, a report at a time."""

from typing import TextIO

from esglean.export.csv import write_rows
from esglean.export.jsonl import record_of, write_lines, write_list
from esglean.export.summary import mode_facts
from esglean.workspace.exchange.findings.figures import answered
from esglean.workspace.exchange.findings.rows import Notes, columns, rows_of
from esglean.workspace.exchange.findings.table import print_records, print_report
from esglean.workspace.exchange.job import Job


def write(job: Job, stream: TextIO) -> None:
    notes = Notes(job.view.db)
    if job.format == "table":
        for report in job.reports():
            found = [row for row, _ in job.counting(rows_of(job, report, notes, job.what))]
            if job.what in ("figures", "targets"):
                shown = answered(job, report, report.report)
                print_records(stream, report.entry, shown, job.selection)
            else:
                print_report(stream, report.entry, found, job.what, mode_facts(report.report))
        return
    rows = job.counting(row for one in job.reports() for row in rows_of(job, one, notes, job.what))
    if job.format == "csv":
        write_rows(columns(job), rows, stream)
    else:
        (write_list if job.format == "json" else write_lines)(map(record_of, rows), stream)
