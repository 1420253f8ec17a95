"""A report's units in the database, and their index of words."""

import hashlib
import json
import re
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import chain, repeat
from typing import Any

from esglean.errors import InputError
from esglean.reading.isolation import Languages
from esglean.report import Box, Cell, Report, ReportWarning, Table, Unit
from esglean.version import __version__
from esglean.workspace.database import Db, Store, listed
from esglean.workspace.words import encodable, fold

PLACE_BITS = 20
MAX_UNITS = 1 << PLACE_BITS
_UNITS_A_STEP = 100  # about 10 ms, for which a decision may have to wait
_PAGES_A_STEP = 20  # of the index, which takes about as long
_NEEDS_FOLDING = re.compile("[^\0-\x7f‘’“”–—•€£]")


def passage_id(reading: int, place: int) -> int:
    return reading << PLACE_BITS | place


def reading_of(passage: int) -> int:
    return passage >> PLACE_BITS


def place_of(passage: int) -> int:
    return passage & (MAX_UNITS - 1)


def id_range(reading: int) -> tuple[int, int]:
    """For BETWEEN."""
    return passage_id(reading, 0), passage_id(reading, MAX_UNITS - 1)


def digest_of(units: Iterable[Unit]) -> str:
    seen = json.dumps([(unit.page, unit.text) for unit in units])
    return hashlib.sha256(seen.encode()).hexdigest()[:24]


def store_reading(store: Store, report: Report, languages: Languages) -> int:
    if len(report.units) > MAX_UNITS:
        counts = f"{len(report.units):,} passages, and a workspace's limit is {MAX_UNITS:,}"
        raise InputError(report.source, f"it has {counts}. Split it into parts.")
    with store.writing(bulk=True) as db:
        (reading,) = db.execute(
            "INSERT INTO readings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (
                *(__version__, digest_of(report.units), report.language),
                *(report.page_count, len(report.units), warnings_json(report.warnings)),
                json.dumps(languages),
                json.dumps([asdict(table) for table in report.tables]),
            ),
        ).fetchall()[0]
    for start in range(0, len(report.units), _UNITS_A_STEP):
        rows = [_row(reading, unit) for unit in report.units[start : start + _UNITS_A_STEP]]
        with store.writing(bulk=True) as db:
            db.executemany("INSERT INTO units VALUES (?, ?, ?, ?, ?)", rows)
            db.execute(
                "INSERT INTO search (rowid, words) SELECT * FROM searchable "
                "WHERE id BETWEEN ? AND ?",
                (rows[0][0], rows[-1][0]),
            )
    return int(reading)


def purge_reading(store: Store, reading: int, unit_count: int) -> None:
    for start in range(0, unit_count, _UNITS_A_STEP):
        last = min(start + _UNITS_A_STEP, unit_count) - 1
        span = passage_id(reading, start), passage_id(reading, last)
        with store.writing(bulk=True) as db:
            db.execute(
                "INSERT INTO search (search, rowid, words) SELECT 'delete', * FROM searchable "
                "WHERE id BETWEEN ? AND ?",
                span,
            )
            db.execute("DELETE FROM units WHERE id BETWEEN ? AND ?", span)
            for table in ("placements", "opinions", "verdicts"):
                db.execute(f"DELETE FROM {table} WHERE unit BETWEEN ? AND ?", span)
    with store.writing(bulk=True) as db:
        db.execute("DELETE FROM readings WHERE id = ?", (reading,))


def merge_index(store: Store) -> None:
    """Each step of an import leaves a segment, and a search has to seek in all of them.

    Merging rewrites the whole index, so it waits until a tenth lies outside the largest segment.
    """
    with store.reading() as db:
        sizes = [size for (size,) in db.execute("SELECT count(*) FROM search_idx GROUP BY segid")]
    if max(sizes, default=0) >= 0.9 * sum(sizes):
        return
    for pages in chain([-_PAGES_A_STEP], repeat(_PAGES_A_STEP)):  # a negative count starts it
        with store.writing(bulk=True) as db:
            db.execute("INSERT INTO search (search, rank) VALUES ('merge', ?)", (pages,))
            if db.total_changes < 2:  # FTS5's sign that nothing is left
                return


def load_reading(db: Db, reading: int, with_units: bool = True) -> tuple[Report, Languages]:
    """As the reader gave it, but for the file's name and hash."""
    row = db.execute("SELECT * FROM readings WHERE id = ?", (reading,)).fetchone()
    tables = (one | {"footnotes": tuple(one["footnotes"])} for one in json.loads(row["tables"]))
    report = Report(
        source="",
        sha256="",
        language=row["language"],
        page_count=row["page_count"],
        units=units_of(db, reading) if with_units else (),
        tables=tuple(Table(**table) for table in tables),
        warnings=warnings_from(row["warnings"]),
    )
    return report, [(page, language) for page, language in json.loads(row["languages"])]


def units_of(db: Db, reading: int) -> tuple[Unit, ...]:
    rows = db.execute("SELECT * FROM units WHERE id BETWEEN ? AND ? ORDER BY id", id_range(reading))
    return tuple(map(_unit, rows))


def units_by_id(db: Db, passages: Iterable[int]) -> dict[int, Unit]:
    query = "SELECT * FROM units WHERE id IN (SELECT value FROM json_each(?))"
    return {row["id"]: _unit(row) for row in db.execute(query, (listed(passages),))}


def warnings_json(warnings: Iterable[ReportWarning]) -> str:
    return json.dumps([(warning.message, warning.pages) for warning in warnings])


def warnings_from(text: str | None) -> tuple[ReportWarning, ...]:
    pairs = json.loads(text or "[]")
    return tuple(ReportWarning(message=message, pages=tuple(pages)) for message, pages in pairs)


def boxes_json(boxes: Iterable[Box]) -> list[list[float]]:
    return [[box.page, *map(float, box.box)] for box in boxes]


def boxes_from(rows: Iterable[Sequence[Any]]) -> tuple[Box, ...]:
    return tuple(Box(page, (x0, y0, x1, y1)) for page, x0, y0, x1, y1 in rows)


def _row(reading: int, unit: Unit) -> tuple[int, int | None, str, str | None, str]:
    cells = [(cell.text, cell.column, cell.headers, boxes_json(cell.boxes)) for cell in unit.cells]
    numbers = [(one.text, one.column, boxes_json(one.boxes)) for one in unit.numbers]
    layout = [unit.page_label, unit.role, unit.section, unit.lead_in, unit.table]
    text = encodable(unit.text)
    folded = fold(text) if _NEEDS_FOLDING.search(text) else None
    return (
        *(passage_id(reading, unit.id), unit.page, text, folded),
        json.dumps([*layout, boxes_json(unit.boxes), cells, *numbers], separators=(",", ":")),
    )


def _unit(row: sqlite3.Row) -> Unit:
    page_label, role, section, lead_in, table, boxes, cells, *numbers = json.loads(row["layout"])
    return Unit(
        id=place_of(row["id"]),
        text=row["text"],
        page=row["page"],
        page_label=page_label,
        boxes=boxes_from(boxes),
        role=role,
        section=tuple(section),
        lead_in=lead_in,
        table=table,
        cells=tuple(
            Cell(text=text, column=column, headers=tuple(headers), boxes=boxes_from(places))
            for text, column, headers, places in cells
        ),
        numbers=tuple(
            Cell(text=text, column=start, boxes=boxes_from(places))
            for text, start, places in numbers
        ),
    )
