"""The sheets of a comparison that have a row for each company and topic."""

from collections.abc import Iterable, Iterator
from typing import Any

from esglean.export.answers import NOT_FOUND
from esglean.export.bundle import Record
from esglean.export.columns import Column
from esglean.export.headings import worded
from esglean.export.sheets import Book
from esglean.profiles.comparison.output.xlsx.grids import (
    NO_WEIGHT,
    ROUGH,
    SIDE,
    TOO_FEW,
    or_why,
    side_of,
)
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
    Column("coverage", "number", shown="0.0", heading="Coverage (per 100 ESG passages)"),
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


class BestPassages:
    """Each cell's best passage. That of a table gets its column heads from the evidence."""

    def __init__(self, comparison: Comparison) -> None:
        self._found = comparison.evidence(limit=1)
        self._texts = {
            (one.report, one.text): one.text for its in self._found.values() for one in its
        }

    def learning_from(self, records: Iterable[Record]) -> Iterator[Record]:
        for name, row in records:
            if "plain_text" in row and (key := (row["report"], row["plain_text"])) in self._texts:
                self._texts[key] = row["text"]
            yield name, row

    def of(self, company: str, topic: str) -> list[Excerpt]:
        found = self._found[company, topic]
        return [one._replace(text=self._texts[one.report, one.text]) for one in found]


def add_gaps(book: Book, comparison: Comparison) -> None:
    """A company without gaps has a row that says so, and one that cannot have any says why."""
    sheet = book.sheet("gaps", worded(_GAP_COLUMNS), frozen=1)
    for row in comparison.rows:
        shared = _side(row) | {"peers": row.peer_count, "notes": row.notes}
        shared["reports"] = [report.name for report in row.reports]
        for id in row.gaps:
            sheet.add(shared | row.topics[id]._asdict() | {"topic": comparison.topics[id].name})
        if not row.gaps:
            is_ranked = any(cell.percentile is not None for cell in row.topics.values())
            sheet.add(shared | {"topic": "no gap" if is_ranked else TOO_FEW})


def add_topics(book: Book, comparison: Comparison, best: BestPassages) -> None:
    sheet = book.sheet("topics", worded(_TOPIC_COLUMNS), frozen=1)
    for row in comparison.rows:
        for id in comparison.topics:
            fields = _topic_row(row, row.topics[id], best.of(row.company, id))
            why = ROUGH if id in comparison.rough else NO_WEIGHT
            fields |= {name: or_why(fields[name], row, why) for name in _AMONG_PEERS}
            sheet.add(fields | {"topic": comparison.label_of(id)})


def _side(row: ComparedCompany) -> dict[str, Any]:
    return {column.name: value for column, value in zip(SIDE, side_of(row), strict=True)}


def _topic_row(row: ComparedCompany, cell: ComparedTopic, found: list[Excerpt]) -> dict[str, Any]:
    fields = _side(row) | cell._asdict()
    if not found:
        return fields | {"source": [one.name for one in row.reports], "state": NOT_FOUND}
    return fields | {
        "source": next(one.name for one in row.reports if one.id == found[0].report),
        "page": found[0].page,
        "state": "accepted" if found[0].accepted else "not reviewed",
        "text": found[0].text,
    }
