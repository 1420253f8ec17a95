"""CSV: one row for each finding or initiative, safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable
from typing import TextIO

from esglean.export.rows import columns_of, printable, rows_of
from esglean.export.selection import Selection
from esglean.report import Failure, Report


def write(results: Iterable[Report | Failure], stream: TextIO, selection: Selection) -> None:
    writer = csv.writer(stream)
    writer.writerow(columns_of(selection))
    for row, _ in rows_of(results, selection):
        writer.writerow(map(safe_cell, row.values()))


def safe_cell(value: object) -> object:
    if isinstance(value, tuple):
        value = "; ".join(map(str, value))  # "6,7" would be read as a number, and "6-7" as a date
    if not isinstance(value, str):
        return value
    text = printable(value)
    # A spreadsheet would run it as a formula.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
