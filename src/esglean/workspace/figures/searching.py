"""Each report's candidates: found in its stored reading, and kept until their key changes."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any

from esglean.errors import WorkspaceError
from esglean.figures import finding
from esglean.progress import Progress, silent, tracked
from esglean.report import Figure, Flag
from esglean.taxonomy.metrics import Metrics
from esglean.workspace.database import Db, Store
from esglean.workspace.readings import boxes_from, boxes_json, load_reading

_FORMAT = 2
_QUICK_UNITS = 5_000  # a report or two
_FIELDS = tuple(one.name for one in fields(Figure))
OWNER = "coalesce(company, -reports.id)"
_REPORTS = f"""
SELECT reports.id, {OWNER}, companies.name, sector, year, reports.name, sha256, reports.reading,
    page_count, unit_count, found_figures.key
FROM reports JOIN readings ON readings.id = reports.reading
LEFT JOIN companies ON companies.id = company
LEFT JOIN found_figures ON found_figures.reading = reports.reading
WHERE {{}} ORDER BY companies.key NULLS LAST, reports.id
"""


@dataclass(slots=True)
class Listed:
    """A report that has been read. Its `owner` is its company's id, or else minus its own."""

    id: int
    owner: int
    company: str | None
    sector: str | None
    year: int | None
    name: str
    sha256: str
    reading: int
    page_count: int
    unit_count: int
    key: str | None  # of its stored candidates

    def is_searched(self, metrics: Metrics) -> bool:
        return self.key == _key(rules_key(metrics), self.year)


def rules_label(metrics: Metrics) -> str:
    """What a decision on a figure names as its model."""
    return f"figures-{finding.VERSION}@{metrics.digest[:8]}"


def rules_key(metrics: Metrics) -> str:
    """With a reading and its year, this decides the candidates."""
    return f"{finding.VERSION} {metrics.digest}"


def listed_reports(db: Db, owner: int | None = None) -> list[Listed]:
    """By company. Those without one come last."""
    if owner is None:
        rows = db.execute(_REPORTS.format("true"))
    else:
        column = "company" if owner > 0 else "company ISNULL AND reports.id"
        rows = db.execute(_REPORTS.format(f"{column} = ?"), (abs(owner),))
    return [Listed(*row) for row in rows]


def unsearched(db: Db, metrics: Metrics, owner: int | None = None) -> list[Listed]:
    return [one for one in listed_reports(db, owner) if not one.is_searched(metrics)]


def search_library(store: Store, metrics: Metrics, progress: Progress = silent) -> None:
    with store.reading() as db:
        left = unsearched(db, metrics)
    _search_all(store, metrics, tracked(left, len(left), "Finding key figures", progress))


def search_if_quick(store: Store, metrics: Metrics, owner: int | None) -> None:
    """One company's reports, or a few of the library's. More are left for `update`."""
    with store.reading() as db:
        left = unsearched(db, metrics, owner)
    if owner is not None or sum(one.unit_count for one in left) <= _QUICK_UNITS:
        _search_all(store, metrics, left)


def candidates_of(db: Db, report: Listed, metrics: Metrics) -> tuple[Figure, ...] | None:
    """None, if it has not been searched with today's rules, metrics and year."""
    query = "SELECT figures FROM found_figures WHERE reading = ? AND key = ?"
    row = db.execute(query, (report.reading, _key(rules_key(metrics), report.year))).fetchone()
    return row and tuple(map(_figure, json.loads(row[0])))


def search_now(store: Store, db: Db, report: Listed, metrics: Metrics) -> tuple[Figure, ...]:
    """For a view, which will not see what is stored after it began."""
    with store.reading() as present:
        if (kept := candidates_of(present, report, metrics)) is not None:
            return kept
    figures = _found(db, report, metrics)
    with suppress(WorkspaceError):  # the answer is right without being kept
        _keep(store, report, metrics, figures)
    return figures


def keep_found(
    db: Db, reading: int, rules: str, year: int | None, figures: Iterable[Figure]
) -> None:
    """They count only while `rules` and `year` are the workspace's and the report's."""
    written = json.dumps(list(map(_row, figures)), separators=(",", ":"))
    db.execute(
        "INSERT OR REPLACE INTO found_figures SELECT reading, ?, ? FROM reports WHERE reading = ?",
        (_key(rules, year), written, reading),
    )


def _search_all(store: Store, metrics: Metrics, reports: Iterable[Listed]) -> None:
    for report in reports:
        with store.reading() as db:
            db.execute("BEGIN")
            if not db.execute(
                "SELECT 1 FROM reports WHERE reading = ?", (report.reading,)
            ).fetchone():
                continue  # removed, or read again, in the meantime
            figures = _found(db, report, metrics)
        _keep(store, report, metrics, figures)


def _found(db: Db, report: Listed, metrics: Metrics) -> tuple[Figure, ...]:
    read = replace(load_reading(db, report.reading)[0], source=report.name, sha256=report.sha256)
    return finding.find_figures(read, metrics, report.year)


def _keep(store: Store, report: Listed, metrics: Metrics, figures: Iterable[Figure]) -> None:
    with store.writing(bulk=True) as db:
        keep_found(db, report.reading, rules_key(metrics), report.year, figures)


def _key(rules: str, year: int | None) -> str:
    return f"{_FORMAT} {rules} {year}"


def _row(figure: Figure) -> dict[str, object]:
    flags = [(flag.code, flag.message) for flag in figure.flags]
    plain = {name: getattr(figure, name) for name in _FIELDS}
    return plain | {"boxes": boxes_json(figure.boxes), "flags": flags}


def _figure(row: dict[str, Any]) -> Figure:
    row["flags"] = tuple(Flag(code=code, message=message) for code, message in row["flags"])
    row["span"], row["boxes"] = tuple(row["span"]), boxes_from(row["boxes"])
    return Figure(**row)
