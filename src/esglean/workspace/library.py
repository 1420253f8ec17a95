"""The list of reports, and their details."""

import logging
import os
import shutil
import sqlite3
from collections.abc import Iterable
from dataclasses import replace

from esglean.errors import UsageError
from esglean.report import ReportWarning
from esglean.storage import discard
from esglean.workspace.database import Db, Store, listed
from esglean.workspace.details import Details, checked_details
from esglean.workspace.readings import warnings_from
from esglean.workspace.records import Entry, Facets, State
from esglean.workspace.scores import View
from esglean.workspace.words import encodable, letters_of

log = logging.getLogger(__name__)

_ENTRIES = """
SELECT reports.*, companies.name AS company_name, language, page_count, unit_count,
    readings.warnings, scored.warnings AS model_warnings, findings
FROM reports LEFT JOIN companies ON companies.id = company
LEFT JOIN readings ON readings.id = reports.reading
LEFT JOIN cache.scored ON scored.reading = reports.reading AND scored.digest = readings.digest
"""
_SHORTEST_HASH = 8
_NO_FILE = ReportWarning(
    message="The workspace lacks the report's file, so it cannot show the printed pages or read it "
    "again. Add the file, and it joins this report."
)
# Any other company is only a name in a column of news, and may prove to be one of these.
SETTLED = """(EXISTS (SELECT 1 FROM reports WHERE company = companies.id)
    OR EXISTS (SELECT 1 FROM aliases WHERE company = companies.id)
    OR EXISTS (SELECT 1 FROM links WHERE company = companies.id AND linked))"""


def entries(view: View) -> list[Entry]:
    order = "ORDER BY companies.key NULLS FIRST, year DESC, reports.id"
    return _entries(view, view.db.execute(f"{_ENTRIES} {order}"))


def entries_by_reading(view: View, readings: Iterable[int]) -> dict[int, Entry]:
    query = f"{_ENTRIES} WHERE reports.reading IN (SELECT value FROM json_each(?))"
    rows = view.db.execute(query, (listed(readings),))
    return {entry.reading: entry for entry in _entries(view, rows) if entry.reading}


def facets(db: Db) -> Facets:
    read = "FROM reports WHERE reading NOTNULL"
    names = db.execute(
        f"SELECT name FROM companies WHERE id IN (SELECT company {read}) ORDER BY key"
    )
    years = db.execute(f"SELECT DISTINCT year {read} AND year NOTNULL ORDER BY year DESC")
    return Facets(
        report_count=db.execute(f"SELECT count(*) {read}").fetchone()[0],
        companies=tuple(name for (name,) in names),
        years=tuple(year for (year,) in years),
    )


def find_entry(view: View, report: int | str) -> Entry:
    """By its id, else by its file's name, else by the start of its hash."""
    typed = encodable(str(report)).strip()
    ways = {"reports.id = ?1": typed.isascii() and typed.isdigit()}
    if isinstance(report, str):
        ways["reports.name = ?1"] = True
        ways["instr(sha256, lower(?1)) = 1"] = len(typed) >= _SHORTEST_HASH
    for condition in (way for way, applies in ways.items() if applies):
        name = typed.replace("\\", "/").rpartition("/")[2]
        rows = view.db.execute(f"{_ENTRIES} WHERE {condition}", (name,)).fetchall()
        if len(rows) > 1:
            ids = ", ".join(str(row["id"]) for row in rows)
            raise UsageError(f"Several reports are named '{typed}'. Give an id: {ids}.")
        if rows:
            return _entries(view, rows)[0]
    raise UsageError(
        f"There is no report '{typed}' in the library. `esglean list` shows their ids and names."
    )


def fill_in(db: Db, report: int, details: Details) -> bool:
    """Only what the report lacks. True if that was anything."""
    query = "SELECT company, year, sector FROM reports WHERE id = ?"
    company, year, sector = had = tuple(db.execute(query, (report,)).fetchone())
    has = company or company_id(db, details.company), year or details.year, sector or details.sector
    db.execute("UPDATE reports SET company = ?, year = ?, sector = ? WHERE id = ?", (*has, report))
    return has != had


def edit(
    store: Store, entry: Entry, company: str | None, year: int | str | None, sector: str | None
) -> None:
    details = checked_details(company, year, sector)
    with store.writing() as db:
        if company is not None:
            id = company_id(db, details.company)
            db.execute("UPDATE reports SET company = ? WHERE id = ?", (id, entry.id))
            if letters_of(company) == letters_of(entry.company or ""):  # a better spelling
                db.execute("UPDATE companies SET name = ? WHERE id = ?", (details.company, id))
        if year is not None:
            db.execute("UPDATE reports SET year = ? WHERE id = ?", (details.year, entry.id))
        if sector is not None:
            db.execute("UPDATE reports SET sector = ? WHERE id = ?", (details.sector, entry.id))
        forget_unused_companies(db)


def remove(store: Store, entry: Entry) -> None:
    """Its units count no more from now on, and go with the next sweep."""
    with store.writing() as db:
        db.execute("DELETE FROM reports WHERE id = ?", (entry.id,))
        forget_unused_companies(db)
    if not discard(entry.file):
        log.warning(
            "%s: this copy of %s cannot be deleted. Delete it later.", entry.file, entry.name
        )
    shutil.rmtree(store.folder / "cache" / "pages" / entry.sha256, ignore_errors=True)


def set_waiting(store: Store, report: int) -> None:
    with store.writing() as db:
        db.execute("UPDATE reports SET waiting = 1, error = NULL WHERE id = ?", (report,))


def company_id(db: Db, name: str | None) -> int | None:
    if name is None:
        return None
    key = letters_of(name)
    db.execute("INSERT OR IGNORE INTO companies (key, name) VALUES (?, ?)", (key, name))
    return int(db.execute("SELECT id FROM companies WHERE key = ?", (key,)).fetchone()[0])


def forget_unused_companies(db: Db) -> None:
    db.execute(
        f"DELETE FROM companies WHERE NOT {SETTLED} AND NOT EXISTS "
        "(SELECT 1 FROM mentions WHERE company = companies.id AND way = 'given')"
    )


def _entries(view: View, rows: Iterable[sqlite3.Row]) -> list[Entry]:
    found = [_entry(view.store, row) for row in rows]
    if view.flagging.is_default:
        return found
    readings = [entry.reading or 0 for entry in found if entry.scored]
    counts = zip(*(view.flagging.counts(one, readings) for one in view.card.topics), strict=True)
    return [replace(one, finding_count=sum(next(counts))) if one.scored else one for one in found]


def _entry(store: Store, row: sqlite3.Row) -> Entry:
    state: State = "waiting" if row["waiting"] else "ready" if row["reading"] else "failed"
    same = ("id", "sha256", "name", "year", "sector", "added_at", "error", "language", "reading")
    entry = Entry(
        **{column: row[column] for column in same},
        file=store.folder / row["file"],
        company=row["company_name"],
        state=state,
    )
    if entry.reading is None:
        return entry
    warnings = warnings_from(row["model_warnings"]) + warnings_from(row["warnings"])
    return replace(
        entry,
        page_count=row["page_count"],
        unit_count=row["unit_count"],
        warnings=warnings if os.path.isfile(entry.file) else (*warnings, _NO_FILE),
        scored=row["findings"] is not None,
        finding_count=row["findings"] or 0,
    )
