"""JSON Lines: one line for each finding or initiative."""

import json
from collections.abc import Iterable
from typing import TextIO

from esglean.export.rows import box_records, rows_of
from esglean.export.selection import Selection
from esglean.report import Failure, Report

# JSON allows these as they are, but many readers take them for the end of a line.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def write(results: Iterable[Report | Failure], stream: TextIO, selection: Selection) -> None:
    for row, units in rows_of(results, selection):
        boxes = [box for unit in units for box in box_records(unit)]
        stream.write(json_line(row | {"boxes": boxes}))


def json_line(record: object) -> str:
    return json.dumps(record, ensure_ascii=False).translate(_LINE_BREAKS) + "\n"
