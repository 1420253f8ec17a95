"""The sheets of a comparison that have a row for each company and topic or metric."""

from collections.abc import Iterator
from typing import Any

from esglean.export.answers import NOT_FOUND, unit_text
from esglean.export.columns import Column
from esglean.export.sheets import Book
from esglean.profiles.comparison.output.rows import COVERAGE_UNIT
from esglean.profiles.comparison.output.xlsx.grids import SIDE, TOO_FEW, or_too_few, side_of
from esglean.profiles.comparison.records import ComparedCompany, ComparedTopic, Comparison
from esglean.workspace.summaries.records import Excerpt

_GAP_COLUMNS = (
    *SIDE,
    Column("topic"),
    Column("passages", "integer", "The company's own, too few to count as reporting."),
    Column("reporting_peers", "integer", "The peers that report on the topic."),
    Column("peers", "integer"),
    Column("peer_median", "number", "The peers' median coverage.", "0.0"),
    Column("weight", "number", "The topic's share of the company's risk.", "0.0%"),
    Column("reports", "texts", "Those that were searched."),
    Column("notes", "texts"),
)
_TOPIC_COLUMNS = (
    *SIDE,
    Column("topic"),
    Column("passages", "integer", "With the accepted, and without the rejected."),
    *(Column(name, "integer") for name in ("accepted", "rejected", "deeds")),
    Column("coverage", "number", shown="0.0"),
    Column("reported", "boolean"),
    Column("peer_median", "number", shown="0.0"),
    Column("percentile", "number", shown="0"),
    *(Column(name, "number", shown="0.00") for name in ("shortfall", "talk")),
    Column("risk", "number", shown="0"),
    Column("weight", "number", shown="0.0%"),
    Column("points", "number", "What the topic adds to the company's risk.", "0.0"),
    Column("source", "text", "That of the best passage. The sheet 'passages' has more."),
    Column("page", "integer"),
    Column("state"),
    Column("text"),
)
_AMONG_PEERS = ("peer_median", "percentile", "shortfall", "risk", "points")


def add_gaps(book: Book, comparison: Comparison) -> None:
    """A company without gaps has a row that says so, and one that cannot have any says why."""
    sheet = book.sheet("gaps", _GAP_COLUMNS, frozen=1)
    for row in comparison.rows:
        shared = _side(row) | {"peers": row.peer_count, "notes": row.notes}
        shared["reports"] = [report.name for report in row.reports]
        for id in row.gaps:
            sheet.add(shared | row.topics[id]._asdict() | {"topic": comparison.topics[id].name})
        if not row.gaps:
            is_ranked = any(cell.percentile is not None for cell in row.topics.values())
            sheet.add(shared | {"topic": "no gap" if is_ranked else TOO_FEW})


def add_topics(book: Book, comparison: Comparison) -> None:
    best = comparison.evidence(limit=1)
    rows = (
        _topic_row(row, row.topics[id], best[row.company, id]) | {"topic": topic.name}
        for row in comparison.rows
        for id, topic in comparison.topics.items()
    )
    book.table("topics", _TOPIC_COLUMNS, rows, frozen=1)


def add_trends(book: Book, comparison: Comparison) -> None:
    """A year without a report is empty. One whose reports give no figure says so."""
    trends = [(row, *trend) for row in comparison.rows for trend in _trends(comparison, row)]
    years = sorted({year for *_, values in trends for year in values})
    columns = [
        *map(Column, ("company", "name", "sector", "type", "unit")),
        *(Column(str(year), "number") for year in years),
    ]
    sheet = book.sheet("trends", columns, frozen=2)
    for row, type, name, unit, values in trends:
        lacking = dict.fromkeys(row.years, "no value")
        cells = ((lacking | values).get(year) for year in years)
        sheet.add([row.company, name, row.sector, type, unit, *cells])


def _trends(
    comparison: Comparison, row: ComparedCompany
) -> Iterator[tuple[str, str, str, dict[int, Any]]]:
    for id, metric in comparison.metrics.items():
        if trend := row.figures[id].trend:
            yield "figure", metric.name, unit_text(metric.unit), dict(trend)
    for id, topic in comparison.topics.items():
        values = (round(value, 1) for value in row.topics[id].trend)
        yield "topic", topic.name, COVERAGE_UNIT, dict(zip(row.years, values, strict=True))


def _side(row: ComparedCompany) -> dict[str, Any]:
    return {column.name: value for column, value in zip(SIDE, side_of(row), strict=True)}


def _topic_row(row: ComparedCompany, cell: ComparedTopic, found: list[Excerpt]) -> dict[str, Any]:
    fields = _side(row) | cell._asdict()
    fields |= {name: or_too_few(fields[name]) for name in _AMONG_PEERS}
    if not found:
        return fields | {"source": [one.name for one in row.reports], "state": NOT_FOUND}
    return fields | {
        "source": next(one.name for one in row.reports if one.id == found[0].report),
        "page": found[0].page,
        "state": "accepted" if found[0].accepted else "not reviewed",
        "text": found[0].text,
    }
