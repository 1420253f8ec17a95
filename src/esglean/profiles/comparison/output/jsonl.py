"""JSON Lines: one line for each cell."""

from typing import TextIO

from esglean.export.jsonl import write_lines
from esglean.profiles.comparison.output.rows import rows_of
from esglean.profiles.comparison.records import Comparison


def write(comparison: Comparison, stream: TextIO) -> None:
    write_lines(rows_of(comparison), stream)
