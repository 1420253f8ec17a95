"""What follows from the log for each unit: every reviewer's opinion, and the one that counts."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache

from esglean.workspace.anchors import Locator, Placed, anchor_from
from esglean.workspace.database import Db, Store, listed
from esglean.workspace.readings import passage_id, units_of
from esglean.workspace.records import Verdict

ANCHORS_A_STEP = 25

Key = tuple[int, str, str]  # a passage, a question, and a topic or ''


def place(db: Db, anchor: int, reading: int, placed: Placed) -> None:
    rows = [(passage_id(reading, unit), anchor, whole) for unit, whole in placed.items()]
    db.executemany("INSERT OR IGNORE INTO placements VALUES (?, ?, ?)", rows)


def refresh(db: Db, anchors: Iterable[int]) -> None:
    """Work out afresh, from the log, all that concerns the units on which these anchors lie.

    A decision on a figure is placed too, but it is about a cell, and gives a unit no verdict.
    """
    query = "SELECT unit FROM placements WHERE anchor IN (SELECT value FROM json_each(?))"
    units = (listed({unit for (unit,) in db.execute(query, (listed(anchors),))}),)
    among = "unit IN (SELECT value FROM json_each(?))"
    standing = db.execute(
        f"""SELECT unit, whole, decisions.* FROM placements JOIN decisions USING (anchor)
        WHERE {among} AND answer IN ('accept', 'reject', 'skip') AND question != 'figure'
        AND NOT EXISTS (SELECT 1 FROM decisions undo WHERE undo.undoes = decisions.id)
        ORDER BY answer != 'skip', made_at, id""",
        units,
    )
    opinions: dict[Key, dict[str, sqlite3.Row]] = {}
    for row in standing:
        # If a newer reader joined the words to others, nobody has rejected those others.
        if row["whole"] or row["answer"] == "accept":
            theirs = opinions.setdefault((row["unit"], row["question"], row["topic"] or ""), {})
            theirs.pop(row["reviewer"], None)  # so that the latest comes last
            theirs[row["reviewer"]] = row
    db.execute(f"DELETE FROM opinions WHERE {among}", units)
    db.execute(f"DELETE FROM verdicts WHERE {among}", units)
    for key, theirs in opinions.items():
        rows = [(*key, who, row["answer"], row["number"]) for who, row in theirs.items()]
        db.executemany("INSERT INTO opinions VALUES (?, ?, ?, ?, ?, ?)", rows)
        if answers := [row for row in theirs.values() if row["answer"] != "skip"]:
            last, is_disputed = answers[-1], len(set(map(_substance, answers))) > 1
            db.execute(
                "INSERT INTO verdicts VALUES (?, ?, ?, ?, ?, ?, ?)",
                (*key, last["answer"], last["value"], is_disputed, last["number"]),
            )


@contextmanager
def carrying_over(store: Store, document: str, reading: int) -> Iterator[Db]:
    """Apply a file's decisions to a new reading. Yields a transaction in which none is missing."""

    @cache
    def locator() -> Locator:
        with store.reading() as db:
            return Locator(units_of(db, reading))

    def located(db: Db, after: int, limit: int) -> dict[int, Placed]:
        query = "SELECT * FROM anchors WHERE document = ? AND id > ? ORDER BY id LIMIT ?"
        rows = db.execute(query, (document, after, limit)).fetchall()
        return {row["id"]: locator().locate(anchor_from(row)) for row in rows}

    def apply(db: Db, anchors: dict[int, Placed]) -> None:
        for anchor, placed in anchors.items():
            place(db, anchor, reading, placed)
        refresh(db, anchors)

    latest = 0
    with store.reading() as source:
        while anchors := located(source, latest, ANCHORS_A_STEP):
            with store.writing(bulk=True) as db:
                apply(db, anchors)
            latest = max(anchors)
    with store.writing() as db:
        apply(db, located(db, latest, -1))  # those made in the meantime
        yield db


def verdicts_between(db: Db, first: int, last: int) -> dict[Key, Verdict]:
    rows = db.execute(
        "SELECT verdicts.*, id, reviewer, made_at, note FROM verdicts "
        "JOIN decisions ON number = decision WHERE unit BETWEEN ? AND ?",
        (first, last),
    )
    return {
        (row["unit"], row["question"], row["topic"]): Verdict(
            accepted=row["answer"] == "accept",
            value=value_from(row["value"]),
            disputed=bool(row["disputed"]),
            reviewer=row["reviewer"],
            made_at=row["made_at"],
            note=row["note"],
            decision=row["id"],
        )
        for row in rows
    }


def value_from(text: str) -> str | tuple[int, ...] | None:
    value = json.loads(text)
    return tuple(value) if isinstance(value, list) else value


def _substance(row: sqlite3.Row) -> tuple[object, ...]:
    """Two reviewers agree on an initiative if they drew the same span, with the same goals."""
    if row["question"] == "initiative" and row["answer"] == "accept":
        return row["anchor"], frozenset(json.loads(row["value"]) or ())
    return row["answer"], row["value"]
