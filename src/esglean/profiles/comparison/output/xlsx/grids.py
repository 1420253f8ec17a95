"""The sheets of a comparison that have a row for each company, and its topics across."""

from collections.abc import Iterator
from typing import Any

from esglean.export.answers import GAPS, NOT_SEARCHED
from esglean.export.columns import Column
from esglean.export.headings import named, worded
from esglean.export.sheets import Book
from esglean.profiles.comparison.measures import FEWEST_PEERS
from esglean.profiles.comparison.records import ComparedCompany, ComparedFigure, Comparison

SIDE = (Column("company"), Column("year", "integer"), Column("sector"))
TOO_FEW, ROUGH, NO_WEIGHT = "too few peers", "rough topic", "no weight"

_RED, _BLUE = "#F8696B", "#7FB2E5"
_COVERAGE = (
    "Coverage: passages on the topic for each 100 ESG passages",
    "It measures how much the reports say on a topic, not how well the company does. A high "
    "number under Greenhouse gases means many words on them, not high emissions.",
)
_PEERS = Column("peers", "integer", "How many other companies it is set against.")
_NOTES = Column("notes", "texts", "Why its scores are rough or missing.")


def side_of(row: ComparedCompany) -> tuple[Any, ...]:
    return row.company, row.year, row.sector


def add_heat_map(book: Book, comparison: Comparison) -> None:
    length = Column("length", "integer", "Those on any topic.", heading="ESG passages")
    rows = (
        [*side_of(row), row.length, *(row.topics[id].coverage for id in comparison.topics)]
        for row in comparison.rows
    )
    book.table("heat map", worded([*SIDE, length, *_coverages(comparison)]), rows, 1, _COVERAGE)


def add_coverage_trends(book: Book, comparison: Comparison) -> None:
    rows = (
        [row.company, year, row.sector, *(row.topics[id].trend[at] for id in comparison.topics)]
        for row in comparison.rows
        for at, year in reversed(list(enumerate(row.years)))
    )
    book.table("coverage trends", worded([*SIDE, *_coverages(comparison)]), rows, 2, _COVERAGE)


def _coverages(comparison: Comparison) -> Iterator[Column]:
    """One scale for all topics. Its darkest end leaves out the outliers, which would pale it."""
    values = sorted(cell.coverage for row in comparison.rows for cell in row.topics.values())
    darkest = max(values[len(values) * 19 // 20] if values else 0, 1)
    return _by_topic(comparison, Column("", "number", "", "0.0", (0, darkest), _BLUE))


def add_percentiles(book: Book, comparison: Comparison) -> None:
    about = "Of the figure, among the peers that give one. High means large, not good."
    columns = [
        *SIDE,
        _PEERS,
        *_by_topic(comparison, Column("", "number", "", "0", (0, 100), _BLUE), ": coverage"),
        *(
            named(metric.name, Column("", "number", about, "0", (0, 100), _BLUE))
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
    banner = (
        "Percentiles: the share of peers with a lower value, from 0 to 100",
        "High means that a company says more on a topic, or has a larger figure. "
        "It does not mean good.",
    )
    book.table("percentiles", worded(columns), rows, 1, banner)


def add_risks(book: Book, comparison: Comparison) -> None:
    method = comparison.method
    about = f"{method.caveat} For each topic, {method.formula}. The sheet 'method' has the terms."
    columns = [
        *SIDE,
        _PEERS,
        named("Disclosure risk (not conduct)", Column("", "number", about, "0", (0, 100), _RED)),
        *_by_topic(comparison, Column("", "number", "", "0", (0, 100), _RED)),
        _NOTES,
    ]
    rows = (
        [
            *(*side_of(row), row.peer_count, or_why(row.risk, row, NO_WEIGHT)),
            *(or_why(row.topics[id].risk, row, ROUGH) for id in comparison.topics),
            row.notes,
        ]
        for row in comparison.rows
    )
    banner = "Disclosure risk, from 0 to 100: lower is better", method.caveat
    book.table("risk", worded(columns), rows, 1, banner)


def or_too_few(value: float | None) -> float | str:
    return TOO_FEW if value is None else value


def or_why(value: float | None, row: ComparedCompany, with_peers: str) -> float | str:
    """`with_peers` is why it is missing where the company has enough of them."""
    if value is not None:
        return value
    return TOO_FEW if row.peer_count < FEWEST_PEERS else with_peers


def gap_of(cell: ComparedFigure) -> str | None:
    """Why it has no value. One that was looked for and not found names the report."""
    return NOT_SEARCHED if cell.report is None else GAPS.get(cell.state)


def _percentile(cell: ComparedFigure) -> float | str:
    return gap_of(cell) or or_too_few(cell.percentile)


def _by_topic(comparison: Comparison, like: Column, ending: str = "") -> Iterator[Column]:
    return (named(comparison.label_of(id) + ending, like) for id in comparison.topics)
