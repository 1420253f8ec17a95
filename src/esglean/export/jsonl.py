"""JSON Lines: one line for each finding."""

import json
from collections.abc import Iterable, Sequence
from typing import TextIO

from esglean.export.rows import box_records, finding_rows
from esglean.report import Failure, Report

# JSON allows these as they are, but many readers take them for the end of a line.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def write(results: Iterable[Report | Failure], stream: TextIO, topics: Sequence[str]) -> None:
    for row, unit in finding_rows(results, topics):
        last = {"boxes": box_records(unit), "section": row.pop("section")}
        line = json.dumps(row | last, ensure_ascii=False)
        stream.write(line.translate(_LINE_BREAKS) + "\n")
