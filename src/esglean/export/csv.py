"""CSV: one row for each finding, safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from typing import TextIO

from esglean.export.rows import COLUMNS, finding_rows, printable
from esglean.report import Failure, Report


def write(results: Iterable[Report | Failure], stream: TextIO, topics: Sequence[str]) -> None:
    writer = csv.writer(stream)
    writer.writerow(COLUMNS)
    for row, _ in finding_rows(results, topics):
        writer.writerow(map(_cell, row.values()))


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    # A spreadsheet would run it as a formula.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
