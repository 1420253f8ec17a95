"""The standing answers of many companies at once.

Each company's are kept under a key of all that they follow from, so nothing has to invalidate them.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, make_dataclass
from typing import Any

from esglean.errors import WorkspaceError
from esglean.progress import Progress, silent, tracked
from esglean.report import Flag
from esglean.taxonomy.metrics import Metrics
from esglean.version import __version__
from esglean.workspace.database import Db, Store
from esglean.workspace.figures.cells import cells_of, load_reports
from esglean.workspace.figures.searching import OWNER, Listed, listed_reports, rules_label
from esglean.workspace.records import KeyFigure

_FORMAT = 2  # raise it with any change in how cells are worked out
_OWNERS_A_STEP = 20
_FIELDS = tuple(one.name for one in fields(KeyFigure))
# A frozen record is slow to fill, and a library has tens of thousands. So each is
# filled as this twin with the same slots, and frozen by a change of class.
_Thawed = make_dataclass("_Thawed", _FIELDS, slots=True)
# The log only grows, so a count tells whether it has changed.
_DECIDED = """
SELECT document, count(*) FROM decisions INDEXED BY decisions_on_figures
JOIN anchors ON anchors.id = anchor WHERE question = 'figure' GROUP BY document
"""


@dataclass(frozen=True, slots=True)
class Review:
    """Who answered a cell, and who skipped it. An open one belongs in the queue."""

    is_open: bool = True
    reviewers: Sequence[str] = ()
    skippers: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Standing:
    """One company's. `reviews` are by the place in `figures`, for those that anybody touched."""

    figures: list[KeyFigure]
    reviews: dict[int, Review]
    waiting: int  # reports that have not been searched


def standing_of(store: Store, metrics: Metrics, owner: int | None = None) -> Iterator[Standing]:
    for reports, written in _current(store, metrics, owner, silent):
        rows, reviews = json.loads(written)
        yield Standing(
            list(map(_figure, rows)),
            {place: Review(*review) for place, *review in reviews},
            sum(not one.is_searched(metrics) for one in reports),
        )


def keep_standing(store: Store, metrics: Metrics, progress: Progress) -> None:
    _current(store, metrics, None, progress)
    with suppress(WorkspaceError), store.writing(bulk=True) as db:  # it may be read-only
        db.execute(f"DELETE FROM standing_figures WHERE owner NOT IN (SELECT {OWNER} FROM reports)")


def _current(
    store: Store, metrics: Metrics, owner: int | None, progress: Progress
) -> list[tuple[list[Listed], str]]:
    owned: dict[int, list[Listed]] = {}
    with store.reading() as db:
        db.execute("BEGIN")
        for report in listed_reports(db, owner):
            owned.setdefault(report.owner, []).append(report)
        decided = dict(map(tuple, db.execute(_DECIDED)))
        keys = {id: _key(reports, metrics, decided) for id, reports in owned.items()}
        rows = db.execute("SELECT * FROM standing_figures WHERE ?1 ISNULL OR owner = ?1", (owner,))
        written = {id: figures for id, key, figures in rows if keys.get(id) == key}
        stale = [id for id in owned if id not in written]
        for id in tracked(stale, len(stale), "Comparing figures across reports", progress):
            written[id] = _worked_out(db, owned[id], metrics)
    with suppress(WorkspaceError):  # the answers are right without being kept
        for start in range(0, len(stale), _OWNERS_A_STEP):
            step = [(id, keys[id], written[id]) for id in stale[start : start + _OWNERS_A_STEP]]
            with store.writing(bulk=True) as db:
                db.executemany("INSERT OR REPLACE INTO standing_figures VALUES (?, ?, ?)", step)
    return [(reports, written[id]) for id, reports in owned.items()]


def _key(reports: list[Listed], metrics: Metrics, decided: dict[str, int]) -> str:
    made_from = [
        (one.id, one.company, one.sector, one.year, one.reading, one.key, decided.get(one.sha256))
        for one in reports
    ]
    whole = _FORMAT, __version__, rules_label(metrics), metrics.digest, made_from
    return hashlib.sha256(json.dumps(whole).encode()).hexdigest()[:24]


def _worked_out(db: Db, listed: list[Listed], metrics: Metrics) -> str:
    cells = cells_of(db, load_reports(db, listed, metrics), list(metrics.by_id.values())).values()
    reviews = [
        (place, cell.is_open, [one.reviewer for one in said.answers], said.skippers)
        for place, cell in enumerate(cells)
        if (said := cell.opinions).answers or said.skippers
    ]
    return json.dumps([[_row(cell.figure) for cell in cells], reviews], separators=(",", ":"))


def _row(figure: KeyFigure) -> list[object]:
    flags = [(flag.code, flag.message) for flag in figure.flags]
    return [flags if name == "flags" else getattr(figure, name) for name in _FIELDS]


def _figure(row: list[Any]) -> KeyFigure:
    figure = _Thawed(*row)
    figure.flags = tuple(Flag(code=c, message=m) for c, m in figure.flags) if figure.flags else ()
    figure.__class__ = KeyFigure
    return figure  # type: ignore[no-any-return]
