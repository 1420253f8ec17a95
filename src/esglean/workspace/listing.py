"""Hits and the library's reports, as tables for people and as rows for programs."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rich.console import Console
from rich.table import Column
from rich.text import Text

from esglean.export.listing import write_listing
from esglean.export.outputs import Output
from esglean.export.rows import box_records, printable, section_of
from esglean.export.table.parts import (
    cell_of,
    number_column,
    page_column,
    page_of,
    plain_table,
    text_columns,
)
from esglean.wording import counted
from esglean.workspace.records import Entry, Hit, Hits

_HIT_COLUMNS = (
    *("company", "year", "sector", "source", "page", "page_label", "text", "score"),
    *("topics", "kind", "accepted", "rejected", "section", "report", "unit_id", "passage"),
)
_ENTRY_COLUMNS = (
    *("report", "source", "company", "year", "sector", "state", "error", "language"),
    *("page_count", "unit_count", "finding_count", "warnings", "added_at", "sha256"),
)


def write_hits(results: Hits, output: Output = None, format: str | None = None) -> None:
    rows, show = list(map(_hit_row, results.hits)), partial(_print_hits, results.hits)
    envelope = {"total": results.total, "remark": results.remark}
    write_listing(output, format, "hits", _HIT_COLUMNS, rows, show, envelope)


def write_entries(
    entries: Sequence[Entry], output: Output = None, format: str | None = None
) -> None:
    rows, show = list(map(_entry_row, entries)), partial(_print_entries, entries)
    write_listing(output, format, "reports", _ENTRY_COLUMNS, rows, show)


def _hit_row(hit: Hit) -> dict[str, Any]:
    passage, entry, unit = hit.passage, hit.passage.report, hit.passage.unit
    accepted, rejected = (
        tuple(topic for topic, verdict in passage.verdicts.items() if verdict.accepted == wanted)
        for wanted in (True, False)
    )
    values = (
        *(entry.company, entry.year, entry.sector, entry.name, unit.page, unit.page_label),
        *(unit.text, hit.score, unit.topics, unit.kind, accepted, rejected, section_of(unit)),
        *(entry.id, unit.id, passage.id),
    )
    row = dict(zip(_HIT_COLUMNS, values, strict=True))
    return row | {"marks": hit.marks, "boxes": box_records(unit)}


def _entry_row(entry: Entry) -> dict[str, Any]:
    row = {"report": entry.id, "source": entry.name}
    row |= {column: getattr(entry, column) for column in _ENTRY_COLUMNS if column not in row}
    return row | {"warnings": tuple(map(str, entry.warnings))}


def _print_hits(hits: Sequence[Hit], console: Console) -> None:
    table = plain_table(
        Column("Company", max_width=20, overflow="fold"),
        number_column("Year"),
        page_column(hit.passage.unit for hit in hits),
        Column("Passage", overflow="fold"),
        Column("Topics", max_width=12),
    )
    for hit in hits:
        entry, unit = hit.passage.report, hit.passage.unit
        text = Text("".join(map(printable, unit.text)))  # one for one, so that the marks fit
        for start, end in hit.marks:
            text.stylize("bold yellow", start, end)
        topics = (f"{topic}{' ✓' * (topic in hit.passage.verdicts)}" for topic in unit.topics)
        cells = cell_of(entry.company or entry.name), cell_of(entry.year), page_of(unit), text
        table.add_row(*cells, cell_of(", ".join(topics)))
    if hits:
        console.print(table)


def _print_entries(entries: Sequence[Entry], console: Console) -> None:
    company, sector, file, state = text_columns("Company", "Sector", "File", "State")
    id, year, pages, findings = map(number_column, ("Id", "Year", "Pages", "Findings"))
    table = plain_table(id, company, year, sector, file, pages, findings, state)
    for one in entries:
        is_unscored = one.state == "ready" and not one.scored
        remarks = [one.error] if one.error else []
        condition = ": ".join(["not scored" if is_unscored else one.state, *remarks])
        if one.warnings:
            condition += f", {counted(len(one.warnings), 'warning')}"
        counts = one.page_count or None, f"{one.finding_count:,}" if one.scored else None
        values = one.id, one.company, one.year, one.sector, one.name, *counts, condition
        table.add_row(*map(cell_of, values))
    if entries:
        console.print(table)
