"""The sheets of a comparison that have a row for each company, and its topics across."""

from collections.abc import Iterable
from typing import Any

from esglean.export.answers import GAPS
from esglean.export.columns import Column
from esglean.export.sheets import Book
from esglean.profiles.comparison.records import ComparedCompany, ComparedFigure, Comparison

SIDE = (Column("company"), Column("year", "integer"), Column("sector"))
TOO_FEW = "too few peers"

_RED, _BLUE = "#F8696B", "#7FB2E5"
_PEERS = Column("peers", "integer", "How many other companies it is set against.")
_NOTES = Column("notes", "texts", "Why its scores are rough or missing.")


def side_of(row: ComparedCompany) -> tuple[Any, ...]:
    return row.company, row.year, row.sector


def add_heat_map(book: Book, comparison: Comparison) -> None:
    """One scale for all topics. Its darkest end leaves out the outliers, which would pale it."""
    values = sorted(cell.coverage for row in comparison.rows for cell in row.topics.values())
    darkest = max(values[len(values) * 19 // 20] if values else 0, 1)
    about = f"Coverage. {dict(comparison.method.terms)['coverage']}"
    columns = [
        *SIDE,
        Column("ESG passages", "integer", about),
        *(Column(name, "number", "", "0.0", (0, darkest)) for name in _topic_names(comparison)),
    ]
    rows = (
        [*side_of(row), row.length, *(row.topics[id].coverage for id in comparison.topics)]
        for row in comparison.rows
    )
    book.table("heat map", columns, rows, frozen=1)


def add_percentiles(book: Book, comparison: Comparison) -> None:
    about = "Of the figure, among the peers that give one. High means large, not good."
    columns = [
        *SIDE,
        _PEERS,
        *(Column(name, "number", "", "0", (0, 100)) for name in _topic_names(comparison)),
        *(
            Column(metric.name, "number", about, "0", (0, 100), _BLUE)
            for metric in comparison.metrics.values()
        ),
        _NOTES,
    ]
    rows = (
        [
            *(*side_of(row), row.peer_count),
            *(or_too_few(row.topics[id].percentile) for id in comparison.topics),
            *(_percentile(row.figures[id]) for id in comparison.metrics),
            row.notes,
        ]
        for row in comparison.rows
    )
    book.table("percentiles", columns, rows, frozen=1)


def add_risks(book: Book, comparison: Comparison) -> None:
    method = comparison.method
    about = f"{method.caveat} For each topic, {method.formula}. The sheet 'method' has the terms."
    columns = [
        *SIDE,
        _PEERS,
        Column("disclosure risk (not conduct)", "number", about, "0", (0, 100), _RED),
        *(Column(name, "number", "", "0", (0, 100), _RED) for name in _topic_names(comparison)),
        _NOTES,
    ]
    rows = (
        [
            *(*side_of(row), row.peer_count, or_too_few(row.risk)),
            *(or_too_few(row.topics[id].risk) for id in comparison.topics),
            row.notes,
        ]
        for row in comparison.rows
    )
    book.table("risk", columns, rows, frozen=1)


def or_too_few(value: float | None) -> float | str:
    return TOO_FEW if value is None else value


def gap_of(cell: ComparedFigure) -> str | None:
    """Why it has no value. One that was looked for and not found names the report."""
    return "not searched" if cell.report is None else GAPS.get(cell.state)


def _percentile(cell: ComparedFigure) -> float | str:
    return gap_of(cell) or or_too_few(cell.percentile)


def _topic_names(comparison: Comparison) -> Iterable[str]:
    return (topic.name for topic in comparison.topics.values())
