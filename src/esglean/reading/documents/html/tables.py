"""Placing a table's cells while its rows go by."""

from collections.abc import Mapping

from esglean.reading.documents.blocks import Grid, Slot

_WIDEST = 1000  # HTML's own limit on colspan


class OpenTable:
    def __init__(self, is_layout: bool) -> None:
        self.grid, self.is_layout = Grid(), is_layout
        self._column = 0
        self._from_above: dict[int, tuple[int, Slot]] = {}  # by column: the last row, and the cell

    def add_row(self) -> None:
        self.grid.rows.append([])
        self._column = 0

    def add_cell(self, attributes: Mapping[str, str], is_header: bool) -> Slot:
        if not self.grid.rows:
            self.add_row()
        row = len(self.grid.rows)
        while (above := self._from_above.get(self._column)) and above[0] >= row:
            self._column += above[1].span
        span, depth = (_count(attributes.get(name, "")) for name in ("colspan", "rowspan"))
        slot = Slot(self._column, span, depth, is_header)
        if depth > 1:
            self._from_above[slot.column] = (row + depth - 1, slot)
        self._column += span
        self.grid.rows[-1].append(slot)
        return slot


def _count(written: str) -> int:
    digits = written.strip()[:6]
    return min(max(int(digits), 1), _WIDEST) if digits.isdecimal() else 1
