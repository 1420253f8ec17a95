"""CSV: one row for each cell, safe to open in a spreadsheet."""

from typing import TextIO

from esglean.export.csv import write_table
from esglean.profiles.comparison.output.rows import COLUMNS, rows_of
from esglean.profiles.comparison.records import Comparison


def write(comparison: Comparison, stream: TextIO) -> None:
    rows = (
        row | {"trend": tuple(f"{year}: {value}" for year, value in row["trend"].items())}
        for row in rows_of(comparison)
    )
    write_table(COLUMNS, (row.values() for row in rows), stream)
