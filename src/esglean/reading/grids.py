"""A grid of cells into one unit a row, each cell with the headers above it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from esglean.reading.drafts import Draft, DraftTable
from esglean.reading.header_rows import header_flags
from esglean.report import Cell

# A row with more is prose, and is cut into its sentences.
_LONGEST_ROW = 600  # bytes, since one Chinese character says as much as three Latin letters
_MOST_SENTENCES = 2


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
        self.text = " ".join([part.text for part in self.parts])


Row = Sequence[GridCell]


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
    if (length := len(text.encode())) <= _LONGEST_ROW / 2:
        return False
    sentences = sum(
        part.text[-1] in ".。" and len(part.text.encode()) > 50
        for cell in row
        for part in cell.parts
        if part.text
    )
    return sentences > _MOST_SENTENCES or length > _LONGEST_ROW


def _cell(cell: GridCell, headers: Sequence[Row]) -> Cell:
    end = cell.column + cell.span
    texts = []
    for row in headers:
        over = [one.text for one in row if one.column < end and cell.column < one.column + one.span]
        if text := " ".join(over):
            texts.append(text)
    boxes = tuple([box for part in cell.parts for box in part.boxes])
    return Cell(text=cell.text, column=cell.column, headers=tuple(texts), boxes=boxes)


def _sentences(row: Row, cells: list[Cell], table: DraftTable) -> Iterator[Draft]:
    for source, cell in zip(row, cells, strict=True):
        for part in source.parts:
            if any(map(str.isalnum, part.text)):
                piece = replace(cell, text=part.text, boxes=part.boxes)
                yield replace(part, table=table, cells=(piece,))
