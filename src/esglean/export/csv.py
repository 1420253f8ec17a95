"""CSV: one row for each finding, initiative, figure or target, safe in a spreadsheet."""

import csv
from collections.abc import Iterable
from itertools import chain
from typing import TextIO

from esglean.export.rows import Row, columns_of, printable, rows_of
from esglean.export.selection import Selection
from esglean.report import Failure, Report


def write(results: Iterable[Report | Failure], stream: TextIO, selection: Selection) -> None:
    write_rows(columns_of(selection), rows_of(results, selection), stream)


def write_rows(columns: Iterable[str], rows: Iterable[Row], stream: TextIO) -> None:
    write_table(columns, (row.values() for row, _ in rows), stream)


def write_table(columns: Iterable[str], rows: Iterable[Iterable[object]], stream: TextIO) -> None:
    csv.writer(stream).writerows(map(safe_cell, row) for row in chain([columns], rows))


def safe_cell(value: object) -> object:
    if isinstance(value, tuple):
        value = "; ".join(map(str, value))  # "6,7" would be read as a number, and "6-7" as a date
    if not isinstance(value, str):
        return value
    text = printable(value)
    # A spreadsheet would run it as a formula.
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
