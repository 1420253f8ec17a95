"""CSV: one row for each cell, safe to open in a spreadsheet."""

import csv
from typing import TextIO

from esglean.export.csv import safe_cell
from esglean.profiles.comparison.output.rows import COLUMNS, rows_of
from esglean.profiles.comparison.records import Comparison


def write(comparison: Comparison, stream: TextIO) -> None:
    writer = csv.writer(stream)
    writer.writerow(COLUMNS)
    for row in rows_of(comparison):
        row["trend"] = tuple(f"{year}: {value}" for year, value in row["trend"].items())
        writer.writerow(map(safe_cell, row.values()))
