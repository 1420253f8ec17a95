"""A grid of cells into one unit a row, each cell with the headers above it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from esglean.reading.drafts import Draft, DraftTable
from esglean.reading.values import is_period, is_value
from esglean.report import Cell

# A row with more is prose, and is cut into its sentences.
_LONGEST_ROW = 600  # bytes, since one Chinese character says as much as three Latin letters
_MOST_SENTENCES = 2
_MOST_HEADER_ROWS = 5
_LONGEST_HEADER = 60


@dataclass(slots=True, eq=False)
class GridCell:
    """A cell that is not empty. `parts` are its sentences; `column` and `span` place it.

    `is_header` is for a cell that the file itself marks as one.
    """

    parts: list[Draft]
    column: int
    span: int = 1
    is_header: bool = False
    bold: bool = False
    text: str = field(init=False)

    def __post_init__(self) -> None:
        self.text = " ".join(part.text for part in self.parts)


class _Placed(Protocol):
    column: int
    is_header: bool

    @property
    def text(self) -> str: ...

    @property
    def bold(self) -> bool: ...


Row = Sequence[GridCell]
_Row = Sequence[_Placed]


def row_drafts(rows: Sequence[Row], table: DraftTable, above: Sequence[Row] = ()) -> list[Draft]:
    """`above` holds the header rows of a table that these rows continue."""
    drafts: list[Draft] = []
    headers, in_header = list(above), False
    for row, is_header in zip(rows, header_flags(rows, bool(above)), strict=True):
        if is_header:
            headers = [*headers, row] if in_header else [row]
        in_header = is_header
        cells = [_cell(cell, () if is_header else headers) for cell in row]
        text = " ".join(cell.text for cell in row)
        if _is_prose(row, text):
            drafts += _sentences(row, cells, table)
        elif any(map(str.isalnum, text)):
            first = row[0].parts[0]
            boxes = tuple(box for cell in cells for box in cell.boxes)
            draft = Draft(text, "header" if is_header else "row", first.page, first.page_label)
            draft.boxes, draft.table, draft.cells = boxes, table, tuple(cells)
            drafts.append(draft)
    return drafts


def _is_prose(row: Row, text: str) -> bool:
    sentences = sum(
        part.text[-1] in ".。" and len(part.text.encode()) > 50
        for cell in row
        for part in cell.parts
        if part.text
    )
    return len(text.encode()) > (_LONGEST_ROW / 2 if sentences > _MOST_SENTENCES else _LONGEST_ROW)


def header_flags(rows: Sequence[_Row], continued: bool = False) -> list[bool]:
    """Which rows head columns: those at the top, and any later row of years."""
    stub = min((row[0].column for row in rows if row), default=0)
    has_values = any(_has_values(row, stub) for row in rows)
    flags: list[bool] = []
    seen: list[list[str]] = []
    at_top = True
    for index, row in enumerate(rows):
        over_values = any(cell.column > stub for cell in row) and not _has_values(row, stub)
        follows = bool(flags) and flags[-1]
        years = sum(is_period(cell.text) for cell in row if cell.column > stub)
        if (
            (at_top or over_values)
            and row
            and all(cell.is_header for cell in row)
            and (row[1:] or over_values)
        ):
            flag = True
        elif over_values and row[1:] and [cell.text for cell in row] in seen:
            flag = True
        elif index == 0 and _lacks_a_corner(rows, stub):
            flag = True
        elif not over_values:
            flag = False
        elif years and (at_top or years >= 2) and _heads_columns(rows, index, stub):
            flag = True
        elif follows:
            is_finer = len(row) > len(rows[index - 1]) + 1 and _are_labels(row[1:])
            flag = has_values and (row[0].column > stub or is_finer)
            flag = flag and sum(flags[-_MOST_HEADER_ROWS:]) < _MOST_HEADER_ROWS
        elif at_top:
            is_plain = not continued and (has_values or len(rows) > 2) and _are_labels(row)
            flag = is_plain or all(cell.bold for cell in row)
        else:
            flag = has_values and row[0].column > stub and _tops_years(rows, index, stub)
        flags.append(flag)
        seen += [[cell.text for cell in row]] if flag else []
        at_top = at_top and (flag or (len(row) < 2 and not any(flags))) and index < 6
    return flags


def _has_values(row: _Row, stub: int) -> bool:
    """Dashes and currency signs stand in headers too, so a value needs a digit here."""
    return any(
        is_value(cell.text) and not is_period(cell.text) and any(map(str.isdigit, cell.text))
        for cell in row
        if cell.column > stub
    )


def _lacks_a_corner(rows: Sequence[_Row], stub: int) -> bool:
    """Ranges such as "<30" and "30–50" look like values, but no label stands before them."""
    is_range = (any(sign in cell.text[:-1] for sign in "<>≤≥–") for cell in rows[0])
    return sum(is_range) > 1 and rows[0][0].column > stub


def _heads_columns(rows: Sequence[_Row], index: int, stub: int) -> bool:
    """Whether a row's years are headers rather than values, as they are in a list of targets."""
    dated = [
        any(is_period(cell.text) for cell in row[1:]) and not _has_values(row, stub)
        for row in rows[max(index - 1, 0) : index + 2]
    ]
    return sum(dated) < 2 and _are_labels([cell for cell in rows[index] if cell.column > stub])


def _tops_years(rows: Sequence[_Row], index: int, stub: int) -> bool:
    below = rows[index + 1] if index + 1 < len(rows) else ()
    return sum(is_period(cell.text) for cell in below) >= 2 and not _has_values(below, stub)


def _are_labels(row: _Row) -> bool:
    return all(len(cell.text) <= _LONGEST_HEADER and cell.text[-1] not in ".。" for cell in row)


def _cell(cell: GridCell, headers: Sequence[Row]) -> Cell:
    end = cell.column + cell.span
    texts = (
        " ".join(
            one.text for one in row if one.column < end and cell.column < one.column + one.span
        )
        for row in headers
    )
    return Cell(
        text=cell.text,
        column=cell.column,
        headers=tuple(text for text in texts if text),
        boxes=tuple(box for part in cell.parts for box in part.boxes),
    )


def _sentences(row: Row, cells: list[Cell], table: DraftTable) -> Iterator[Draft]:
    for source, cell in zip(row, cells, strict=True):
        for part in source.parts:
            if any(map(str.isalnum, part.text)):
                piece = replace(cell, text=part.text, boxes=part.boxes)
                yield replace(part, table=table, cells=(piece,))
