"""The library's reports, with just what counting needs: far quicker than their entries."""

import json
import sqlite3
from typing import NamedTuple

from esglean.workspace.scores import View
from esglean.workspace.summaries.labels import Reading
from esglean.workspace.summaries.records import ReportSummary

_REPORTS = """
SELECT reports.id, reports.name, companies.name, year, sector, language,
    coalesce(page_count, 0), coalesce(unit_count, 0) AS unit_count, reports.reading, scored.digest,
    file LIKE '%json%' AS has_units, error, waiting, readings.warnings, scored.warnings
FROM reports LEFT JOIN companies ON companies.id = company
LEFT JOIN readings ON readings.id = reports.reading
LEFT JOIN cache.scored ON scored.reading = reports.reading AND scored.digest = readings.digest
ORDER BY companies.key NULLS FIRST, year DESC, reports.id
"""


class Shelved(NamedTuple):
    """`report` lacks its length. A report that is not scored has no `reading`."""

    report: ReportSummary
    reading: Reading | None
    digest: str


def shelved(view: View) -> list[Shelved]:
    return list(map(_shelved, view.db.execute(_REPORTS)))


def _shelved(row: sqlite3.Row) -> Shelved:
    *details, reading, digest, has_units, error, waiting, of_reader, of_model = row
    problem = None
    if reading is None and error and not waiting:
        problem = f"It could not be read: {error}"
    elif digest is None:
        step = "read" if reading is None else "scored"
        problem = f"It is not {step} yet. The app and `esglean update` do that."
    elif not row["unit_count"]:
        problem = "No text was found in it. Its warnings in `esglean list` say why."
    report = ReportSummary._make((*details, 0, problem, _warned_pages(of_reader, of_model)))
    if problem:
        return Shelved(report, None, "")
    return Shelved(report, Reading(reading, report.unit_count, bool(has_units)), digest)


def _warned_pages(*warnings: str | None) -> int:
    lists = (json.loads(text) for text in warnings if text and text != "[]")
    return len({page for its in lists for _, pages in its for page in pages})
