"""The headers over a table's cell, even where the reader did not tie them to it."""

import re
from bisect import bisect_left

from esglean.figures.lexicon import fold
from esglean.figures.rows import Row, Value
from esglean.figures.years import YEAR
from esglean.report import Box, Report

_YEAR = re.compile(YEAR)
_LOOK_BACK = 80  # units
_LONGEST_HEADER = 60  # characters
_SLACK = 6  # points beside a cell


def headers_of(value: Value, row: Row, report: Report) -> list[str]:
    cell = value.placed.cell
    headers = list(cell.headers)
    taken = {one.placed.cell.column for one in row.values} | {one.column for one in row.labels}
    for top in row.head:
        by_column = {one.cell.column: one.cell.text for one in top.cells}
        own = by_column.get(cell.column)
        if own is None and not _has_year(headers) and cell.column + 1 not in taken:
            own = by_column.get(cell.column + 1)  # centred over a number and its unit
        if own in ("%", "(%)") and by_column.get(cell.column - 1):  # the share of its neighbour
            headers.append(by_column[cell.column - 1])
        if own and own not in headers and not _has_year(headers):
            headers.append(own)
    if cell.boxes and not _has_year([*headers, row.label]) and len(row.values) > 1:
        headers += _over(cell.boxes[0], value.placed.unit.id, report)
    return headers


def _has_year(texts: list[str]) -> bool:
    return any(_YEAR.search(fold(text)) for text in texts)


def _over(place: Box, unit: int, report: Report) -> list[str]:
    """The nearest short text with a year that stands above it on its page."""
    left, top, right, _ = place.box
    end = bisect_left(report.units, unit, key=lambda one: one.id)
    found = []
    for above in report.units[max(end - _LOOK_BACK, 0) : end]:
        if above.page != place.page:
            continue
        short = above.numbers if len(above.text) < _LONGEST_HEADER else ()
        for cell in above.cells or short:
            boxes = [one.box for one in cell.boxes if one.box[3] <= top + 1]
            if not boxes or len(cell.text) > _LONGEST_HEADER or not _has_year([cell.text]):
                continue
            x0, x1 = min(box[0] for box in boxes), max(box[2] for box in boxes)
            if x0 - _SLACK < right and left < x1 + _SLACK and x1 - x0 < 120:
                text = above.text if len(short) == 1 or "/" in above.text[:9] else cell.text
                found.append((-round(boxes[-1][3] / 20), abs(x0 + x1 - left - right), text))
    return [min(found)[2]] if found else []
