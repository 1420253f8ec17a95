"""JSON Lines: one line for each finding, initiative, figure or target."""

import json
from collections.abc import Iterable
from typing import Any, TextIO

from esglean.export.rows import Row, box_records, rows_of
from esglean.export.selection import Selection
from esglean.report import Failure, Report

# JSON allows these as they are, but many readers take them for the end of a line, or drop them.
_FRAGILE = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029, 0xFEFF)}


def write(results: Iterable[Report | Failure], stream: TextIO, selection: Selection) -> None:
    write_lines(map(record_of, rows_of(results, selection)), stream)


def record_of(row: Row) -> dict[str, Any]:
    fields, placed = row
    return fields | {"boxes": [box for one in placed for box in box_records(one)]}


def write_lines(records: Iterable[object], stream: TextIO) -> None:
    stream.writelines(f"{_line(record)}\n" for record in records)


def write_list(records: Iterable[object], stream: TextIO) -> None:
    """The same lines as one JSON list."""
    stream.write("[")
    for number, record in enumerate(records):
        stream.write(f"{',' * bool(number)}\n{_line(record)}")
    stream.write("\n]\n")


def _line(record: object) -> str:
    return json.dumps(record, ensure_ascii=False).translate(_FRAGILE)
