"""Telling the rows that head a table's columns from those that hold its data."""

import re
from collections.abc import Sequence
from typing import Protocol

from esglean.reading.values import is_period, is_value

_YEAR_AND_WORD = re.compile(r"20[1-3]\d [A-Z][a-z]{2}")  # "2017 Net" is no amount
_MOST_HEADER_ROWS = 5
_LONGEST_HEADER = 60  # characters, and three times that in bold


class _Placed(Protocol):
    column: int
    is_header: bool

    @property
    def text(self) -> str: ...

    @property
    def bold(self) -> bool: ...


_Row = Sequence[_Placed]


def header_flags(rows: Sequence[_Row], continued: bool = False) -> list[bool]:
    """Those at the top, and any later row of years. A `continued` table may start with data."""
    stub = min((row[0].column for row in rows if row), default=0)
    has_values = any(_has_values(row, stub) for row in rows)
    flags: list[bool] = []
    seen: list[list[str]] = []
    at_top = True
    for index, row in enumerate(rows):
        texts = [cell.text for cell in row]
        is_marked = bool(row) and all(cell.is_header for cell in row)
        if not any(cell.column > stub for cell in row):
            flag = False
        elif _has_values(row, stub):
            flag = at_top and (is_marked or (index == 0 and _lacks_a_corner(rows, stub)))
        elif (
            is_marked or (row[1:] and texts in seen) or _heads_with_years(rows, index, at_top, stub)
        ):
            flag = True
        elif flags and flags[-1]:
            is_finer = len(row) > len(rows[index - 1]) + 1 and _are_labels(row[1:])
            is_short = sum(flags[-_MOST_HEADER_ROWS:]) < _MOST_HEADER_ROWS
            flag = has_values and is_short and (row[0].column > stub or is_finer)
        elif at_top:
            is_plain = not continued and (has_values or len(rows) > 2) and _are_labels(row)
            flag = is_plain or all(cell.bold for cell in row)
        else:
            flag = has_values and row[0].column > stub and _tops_years(rows, index, stub)
        flags.append(flag)
        seen += [texts] if flag else []
        at_top = at_top and (flag or (len(row) < 2 and not seen)) and index < 6
    return flags


def _has_values(row: _Row, stub: int) -> bool:
    """Dashes and currency signs stand in headers too, so a value needs a digit here."""
    return any(
        is_value(cell.text) and not is_period(cell.text) and any(map(str.isdigit, cell.text))
        for cell in row
        if cell.column > stub and not _YEAR_AND_WORD.fullmatch(cell.text)
    )


def _lacks_a_corner(rows: Sequence[_Row], stub: int) -> bool:
    """Ranges such as "<30" and "30–50" look like values, but no label stands before them."""
    is_range = (any(sign in cell.text[:-1] for sign in "<>≤≥–") for cell in rows[0])
    return sum(is_range) > 1 and rows[0][0].column > stub


def _heads_with_years(rows: Sequence[_Row], index: int, at_top: bool, stub: int) -> bool:
    """Whether a row has years as headers. In a list of targets they are the values."""
    cells = [cell for cell in rows[index] if cell.column > stub]
    if sum(is_period(cell.text) for cell in cells) < (1 if at_top else 2):
        return False
    if index and is_period(rows[index][0].text) and rows[index][0].column == stub:
        return False  # the row of one year, with values such as 1990
    dated = [
        any(is_period(cell.text) for cell in row[1:]) and not _has_values(row, stub)
        for row in rows[max(index - 1, 0) : index + 2]
    ]
    return sum(dated) < 2 and _are_labels(cells)


def _tops_years(rows: Sequence[_Row], index: int, stub: int) -> bool:
    below = rows[index + 1] if index + 1 < len(rows) else ()
    return sum(is_period(cell.text) for cell in below) >= 2 and not _has_values(below, stub)


def _are_labels(row: _Row) -> bool:
    return all(
        len(cell.text) <= _LONGEST_HEADER * (3 if cell.bold else 1) and cell.text[-1] not in ".。"
        for cell in row
    )
