"""A table's row away from its page, where its numbers need the heads of their columns."""

from collections.abc import Iterable, Iterator

from esglean.export.bundle import Record
from esglean.report import Cell, Unit


def with_column_heads(records: Iterable[Record], units: Iterable[Unit]) -> Iterator[Record]:
    """The records of the report that has these `units`. `plain_text` keeps the text as it was."""
    rows = {unit.id: unit for unit in units if any(cell.headers for cell in unit.cells)}
    for name, row in records:
        ids = row.get("unit_ids") or [row.get("unit_id")]
        if found := [rows[id] for id in ids if id in rows]:
            row = row | {"text": _headed(row["text"], found), "plain_text": row["text"]}
        yield name, row


def _headed(text: str, rows: Iterable[Unit]) -> str:
    done = ""
    for unit in rows:  # in turn, since two rows of an initiative may read the same
        before, found, after = text.partition(unit.text)
        if found:
            done, text = done + before + " | ".join(map(_cell, unit.cells)), after
    return done + text


def _cell(cell: Cell) -> str:
    return f"{' '.join(cell.headers)}: {cell.text}" if cell.headers else cell.text
