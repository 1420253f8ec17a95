"""The log of decisions. Lines are only ever added: taking one back is another line."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from esglean.workspace.anchors import Locator, anchor_from, store_anchor
from esglean.workspace.database import Db, Store, listed
from esglean.workspace.figures.answers import answer_from, answer_json
from esglean.workspace.readings import units_of
from esglean.workspace.records import Decision, FigureAnswer
from esglean.workspace.verdicts import ANCHORS_A_STEP, place, refresh, value_from

_LOG = """
SELECT decisions.*, document, page, text, occurrence, boxes,
    EXISTS (SELECT 1 FROM decisions undo WHERE undo.undoes = decisions.id) AS undone,
    (SELECT json_group_array(unit) FROM placements WHERE anchor = anchors.id
        AND unit >> 20 = (SELECT reading FROM reports WHERE sha256 = document)) AS passages
FROM decisions JOIN anchors ON anchors.id = anchor
"""
_SAME = ("id", "question", "topic", "answer", "note", "reviewer", "made_at", "model", "score")


def logged(db: Db, passage: int | None = None) -> Iterator[Decision]:
    if passage is None:
        return where(db, "true")
    return where(db, "anchor IN (SELECT anchor FROM placements WHERE unit = ?)", passage)


def where(db: Db, condition: str, *values: object) -> Iterator[Decision]:
    """Oldest first, and in the same order in every workspace."""
    rows = db.execute(f"{_LOG} WHERE {condition} ORDER BY made_at, decisions.id", values)
    return map(_decision, rows)


def by_id(db: Db, id: str) -> Decision | None:
    return next(where(db, "decisions.id = ?", id), None)


def latest_on(db: Db, documents: Iterable[str]) -> str | None:
    """When the last decision on a figure of these files was made."""
    row = db.execute(
        "SELECT max(made_at) FROM anchors JOIN decisions ON anchors.id = anchor "
        "WHERE question = 'figure' AND document IN (SELECT value FROM json_each(?))",
        (listed(documents),),
    ).fetchone()
    return str(row[0]) if row[0] else None


def value_json(decision: Decision) -> object:
    if isinstance(value := decision.value, FigureAnswer):
        return answer_json(value)
    return list(value) if isinstance(value, tuple) else value


def insert(db: Db, decision: Decision) -> int:
    """Returns its anchor's id. The caller places that, and refreshes the verdicts."""
    anchor = store_anchor(db, decision.anchor)
    fields = [getattr(decision, name) for name in _SAME]
    db.execute(
        f"INSERT INTO decisions ({', '.join(_SAME)}, anchor, value, undoes) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*fields, anchor, json.dumps(value_json(decision)), decision.undoes),
    )
    return anchor


def append(store: Store, decisions: Iterable[Decision]) -> int:
    """Add those made elsewhere whose id is new, and count them.

    One whose report is not in the library applies as soon as that file is added.
    """
    ordered = sorted(decisions, key=lambda one: (one.anchor.document, one.made_at))
    return sum(
        _append_to(store, document, list(its))
        for document, its in groupby(ordered, lambda one: one.anchor.document)
    )


def _append_to(store: Store, document: str, decisions: Sequence[Decision]) -> int:
    added, done = 0, 0
    reading, locator = None, Locator(())
    while step := decisions[done : done + ANCHORS_A_STEP]:
        found = [locator.locate(one.anchor) for one in step]
        with store.writing(bulk=len(decisions) > done + len(step)) as db:
            row = db.execute("SELECT reading FROM reports WHERE sha256 = ?", (document,)).fetchone()
            if (present := row and row[0]) == reading:
                anchors = []
                for one, placed in zip(step, found, strict=True):
                    if not db.execute("SELECT 1 FROM decisions WHERE id = ?", (one.id,)).fetchone():
                        anchors.append(insert(db, one))
                        place(db, anchors[-1], reading or 0, placed)
                refresh(db, anchors)
                added, done = added + len(anchors), done + len(step)
        if present != reading:  # at first, and if the report is read again meanwhile
            with store.reading() as db:
                reading, locator = present, Locator(units_of(db, present) if present else ())
    return added


def _value(row: sqlite3.Row) -> str | tuple[int, ...] | FigureAnswer | None:
    if row["question"] == "figure" and row["answer"] != "undo":
        return answer_from(json.loads(row["value"]))
    return value_from(row["value"])


def _decision(row: sqlite3.Row) -> Decision:
    return Decision(
        **{name: row[name] for name in _SAME},
        anchor=anchor_from(row),
        value=_value(row),
        undoes=row["undoes"],
        undone=bool(row["undone"]),
        passages=tuple(sorted(json.loads(row["passages"]))),
    )
