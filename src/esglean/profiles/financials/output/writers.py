"""A join as JSON, JSON Lines, CSV and a workbook. `only` names one of its tables."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from esglean.export.csv import write_table
from esglean.export.jsonl import write_lines
from esglean.profiles.financials import remarks
from esglean.profiles.financials.output.listings import LISTINGS, joined
from esglean.profiles.financials.records import FORMAT, Join


def _records(join: Join, name: str) -> Iterator[dict[str, Any]]:
    columns, rows = LISTINGS[name](join)
    names = [column.name for column in columns]
    return (dict(zip(names, row, strict=True)) for row in rows)


def write_json(join: Join, stream: TextIO, only: str | None) -> None:
    head = {"format": FORMAT, "source": join.source, "year": join.year, "sector": join.sector}
    said = {"sizes": join.sizes, "notes": join.notes, "warnings": join.warnings}
    listed = {name: list(_records(join, name)) for name in ([only] if only else LISTINGS)}
    stream.write(json.dumps(head | said | listed, ensure_ascii=False) + "\n")


def write_jsonl(join: Join, stream: TextIO, only: str | None) -> None:
    write_lines(_records(join, only or "correlations"), stream)


def write_csv(join: Join, stream: TextIO, only: str | None) -> None:
    columns, rows = LISTINGS[only or "correlations"](join)
    write_table((column.name for column in columns), rows, stream)


def write_workbook(join: Join, stream: BinaryIO, only: str | None) -> None:
    from esglean.export.sheets import workbook  # XlsxWriter is slow to import

    with workbook(stream) as book:
        book.notes(
            "summary",
            [
                ("Table", Path(join.source).name),
                ("Joined", remarks.joined(join)),
                ("Correlations", remarks.outcome(join)),
                ("Left over", remarks.left_over(join)),
                *(("Warning", warning) for warning in join.warnings),
                *(("Note", note) for note in join.notes),
                ("Format", str(FORMAT)),
            ],
        )
        for name in [only] if only else LISTINGS:
            columns, rows = joined(join, gaps=True) if name == "joined" else LISTINGS[name](join)
            rows = (list(map(_alone, row)) for row in rows)
            book.table(name, columns, rows, frozen=2 * (name in ("intensities", "joined")))


def _alone(value: Any) -> Any:
    """So that one page or line is a number."""
    return value[0] if isinstance(value, tuple) and len(value) == 1 else value
