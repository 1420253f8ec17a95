"""JSON Lines: one line for each finding, initiative, figure or target."""

import json
import re
from collections.abc import Iterable
from typing import Any, TextIO

from esglean.export.rows import Row, box_records, rows_of
from esglean.export.selection import Selection
from esglean.report import Failure, Report

# JSON allows these as they are, but many readers take them for the end of a line, or drop them.
_FRAGILE = re.compile("[\x85\u2028\u2029\ufeff]")
_encode = json.JSONEncoder(ensure_ascii=False).encode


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
    return _FRAGILE.sub(lambda found: f"\\u{ord(found[0]):04x}", _encode(record))
