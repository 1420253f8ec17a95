"""A table's row as a page shows it alone: each cell with the heads of its column."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from esglean.report import Cell, Unit


class MarkedCell(NamedTuple):
    heads: str
    text: str
    marks: list[tuple[int, int]]


def placed_cells(unit: Unit) -> Iterator[tuple[Cell, int]]:
    """Each cell that has a text, and where that starts in the row's."""
    end = 0
    for cell in unit.cells:
        if cell.text and (start := unit.text.find(cell.text, end)) >= 0:
            end = start + len(cell.text)
            yield cell, start


def marked_cells(unit: Unit, marks: Sequence[tuple[int, int]]) -> list[MarkedCell]:
    """None unless it has heads to show."""
    if not any(cell.headers for cell in unit.cells):
        return []
    return [
        MarkedCell(" ".join(cell.headers), cell.text, _within(marks, start, len(cell.text)))
        for cell, start in placed_cells(unit)
    ]


def _within(marks: Sequence[tuple[int, int]], start: int, length: int) -> list[tuple[int, int]]:
    return [(a - start, b - start) for a, b in marks if a < start + length and b > start]
