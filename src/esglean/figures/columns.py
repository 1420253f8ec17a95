"""The headers over a table's cell and the label beside it, even where the reader lost them."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from esglean.figures.lexicon import fold
from esglean.figures.rows import Row, Value, value_in
from esglean.figures.years import YEAR
from esglean.report import Box, Cell, Report, Unit

_YEAR = re.compile(YEAR)
_LONGEST_HEADER, _LONGEST_LABEL = 60, 140  # characters
_SLACK = 6  # points, as are the next
_WIDEST_HEADER, _HEADER_HEIGHT = 120, 24


class _Short(NamedTuple):
    """A text on the page that could head a column."""

    text: str
    left: float
    right: float
    bottom: float


class Layout:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._shorts: dict[int, tuple[list[_Short], list[_Short]]] = {}

    @cached_property
    def pages(self) -> dict[int | None, list[Unit]]:
        pages: dict[int | None, list[Unit]] = {}
        for unit in self._report.units:
            pages.setdefault(unit.page, []).append(unit)
        return pages

    def headers_of(self, value: Value, row: Row) -> list[str]:
        cell = value.placed.cell
        headers = _from_head(cell, row)
        is_undated = not any(map(_has_year, (*headers, row.label, *row.above)))
        if cell.boxes and is_undated and len(row.values) > 1:
            headers += self._over(cell.boxes[0])
        return headers

    def label_beside(self, row: Row) -> str:
        """The text to the left of a row that has no label of its own."""
        if not row.unit.boxes:
            return ""
        left, top, _, bottom = row.unit.boxes[0].box
        found = [
            (box.box[2], unit.text)
            for unit in self.pages[row.unit.page]
            if not unit.cells and len(unit.text) < _LONGEST_LABEL
            for box in unit.boxes
            if box.box[2] < left and top < (box.box[1] + box.box[3]) / 2 < bottom
        ]
        return max(found, default=(0, ""))[1]

    def _over(self, place: Box) -> list[str]:
        """The nearest year above it in its column, with the words directly over and under that."""
        if place.page not in self._shorts:
            shorts = list(_shorts(self.pages.get(place.page, [])))
            years = [one for one in shorts if _has_year(one.text)]
            self._shorts[place.page] = years, [one for one in shorts if not _has_year(one.text)]
        years, words = self._shorts[place.page]
        left, top, right, _ = place.box

        def is_over(one: _Short) -> bool:
            return one.bottom <= top + 1 and one.left - _SLACK < right and left < one.right + _SLACK

        def distance(one: _Short) -> tuple[int, float]:
            return -round(one.bottom / _HEADER_HEIGHT), abs(one.left + one.right - left - right)

        if not (year := min(filter(is_over, years), key=distance, default=None)):
            return []
        near = (one for one in words if abs(one.bottom - year.bottom) < _HEADER_HEIGHT)
        return [year.text, *(one.text for one in near if is_over(one) and _is_words(one.text))]


def _from_head(cell: Cell, row: Row) -> list[str]:
    headers = list(cell.headers) if row.is_under_its_headers else []
    taken = {one.placed.cell.column for one in row.values} | {one.column for one in row.labels}
    for top in row.head:
        by_column = {one.cell.column: one.cell.text for one in top.cells}
        own = by_column.get(cell.column)
        if own is None and cell.column + 1 not in taken:
            own = by_column.get(cell.column + 1)  # centred over a number and its unit
        if own in ("%", "(%)") and by_column.get(cell.column - 1):  # the share of its neighbour
            headers.append(by_column[cell.column - 1])
        if own and own not in headers and not any(map(_has_year, headers)):
            headers.append(own)
    return headers


@lru_cache(maxsize=4096)
def _has_year(text: str) -> bool:
    return _YEAR.search(fold(text)) is not None


def _is_words(text: str) -> bool:
    return text.lstrip("'‘’(").startswith("000") or not value_in(text)


def _shorts(units: list[Unit]) -> Iterator[_Short]:
    for unit in units:
        parts: tuple[Unit | Cell, ...] = unit.cells or (unit,)
        is_short = len(unit.text) < _LONGEST_HEADER and not unit.cells
        if is_short and sum(_has_year(one.text) for one in unit.numbers) > 1:
            parts = unit.numbers
        for part in parts:
            if part.boxes and len(part.text) < _LONGEST_HEADER:
                x0, _, x1, y1 = zip(*(one.box for one in part.boxes), strict=True)
                if max(x1) - min(x0) < _WIDEST_HEADER:
                    yield _Short(part.text, min(x0), max(x1), y1[-1])
