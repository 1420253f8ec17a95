"""The headers over a table's cell and the label beside it, even where the reader lost them."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache

from esglean.figures.lexicon import fold
from esglean.figures.rows import Row, Value, value_in
from esglean.figures.years import YEAR
from esglean.report import Box, Cell, Report, Unit

_YEAR = re.compile(YEAR)
_LOOK_AROUND = 150  # units
_LONGEST_HEADER, _LONGEST_LABEL = 60, 140  # characters
_SLACK = 6  # points, as are the next
_WIDEST_HEADER, _HEADER_HEIGHT = 120, 24


def headers_of(value: Value, row: Row, report: Report) -> list[str]:
    cell = value.placed.cell
    headers = list(cell.headers) if row.is_under_its_headers else []
    taken = {one.placed.cell.column for one in row.values} | {one.column for one in row.labels}
    for top in row.head:
        by_column = {one.cell.column: one.cell.text for one in top.cells}
        own = by_column.get(cell.column)
        if own is None and cell.column + 1 not in taken:
            own = by_column.get(cell.column + 1)  # centred over a number and its unit
        if own in ("%", "(%)") and by_column.get(cell.column - 1):  # the share of its neighbour
            headers.append(by_column[cell.column - 1])
        if own and own not in headers and not any(map(has_year, headers)):
            headers.append(own)
    is_undated = not any(map(has_year, (*headers, row.label)))
    if cell.boxes and is_undated and len(row.values) > 1 and not any(map(has_year, row.above)):
        headers += _over(cell.boxes[0], _on_its_page(row.unit, report))
    return headers


def label_beside(row: Row, report: Report) -> str:
    """The text to the left of a row that has no label of its own."""
    if not row.unit.boxes:
        return ""
    left, top, _, bottom = row.unit.boxes[0].box
    found = [
        (unit.boxes[0].box[2], unit.text)
        for unit in _on_its_page(row.unit, report)
        if unit.boxes and not unit.cells and len(unit.text) < _LONGEST_LABEL
        if any(box[2] < left and top < (box[1] + box[3]) / 2 < bottom for box in _places(unit))
    ]
    return max(found, default=(0, ""))[1]


@lru_cache(maxsize=4096)
def has_year(text: str) -> bool:
    return _YEAR.search(fold(text)) is not None


def _places(part: Unit | Cell) -> list[tuple[float, float, float, float]]:
    return [one.box for one in part.boxes]


def _on_its_page(unit: Unit, report: Report) -> list[Unit]:
    place = bisect_left(report.units, unit.id, key=lambda one: one.id)
    near = report.units[max(place - _LOOK_AROUND, 0) : place + _LOOK_AROUND]
    return [one for one in near if one.page == unit.page]


def _over(place: Box, units: list[Unit]) -> list[str]:
    """The nearest year above it in its column, with the words directly over and under that."""
    found = list(_in_column(place, units))
    years = [(-round(y / 20), offset, y, text) for y, offset, text in found if has_year(text)]
    if not years:
        return []
    _, _, height, year = min(years)
    near = (text for y, _, text in found if abs(y - height) < _HEADER_HEIGHT)
    return [year, *(one for one in near if not has_year(one) and _is_words(one))]


def _is_words(text: str) -> bool:
    return text.lstrip("'‘’(").startswith("000") or not value_in(text)


def _in_column(place: Box, units: list[Unit]) -> Iterator[tuple[float, float, str]]:
    """The height of each short text above it, how far it is off its centre, and the text."""
    left, top, right, _ = place.box
    for unit in units:
        is_short = len(unit.text) < _LONGEST_HEADER
        parts: tuple[Unit | Cell, ...] = unit.cells or (unit,)
        if is_short and not unit.cells and sum(has_year(one.text) for one in unit.numbers) > 1:
            parts = unit.numbers
        for part in parts:
            boxes = _places(part)
            if boxes and len(part.text) < _LONGEST_HEADER and boxes[-1][3] <= top + 1:
                x0, x1 = min(box[0] for box in boxes), max(box[2] for box in boxes)
                if x0 - _SLACK < right and left < x1 + _SLACK and x1 - x0 < _WIDEST_HEADER:
                    yield boxes[-1][3], abs(x0 + x1 - left - right), part.text
