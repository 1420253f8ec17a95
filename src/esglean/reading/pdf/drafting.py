"""Paragraphs and tables into drafts. A table that goes on over pages stays one."""

from collections.abc import Iterable

from esglean.reading.drafts import Draft, DraftTable
from esglean.reading.grids import GridCell, row_drafts
from esglean.reading.header_rows import header_flags
from esglean.reading.pdf.captions import PlacedTable, attach_below, caption_above
from esglean.reading.pdf.cutting import Cutter
from esglean.reading.pdf.paragraphs import Paragraph, split_paragraphs
from esglean.reading.pdf.roles import ListDepth
from esglean.reading.pdf.tables.cells import TableCell
from esglean.reading.pdf.tables.finding import PageTable


def draft_all(paragraphs: Iterable[Paragraph], cutter: Cutter) -> list[Draft]:
    drafts: list[Draft] = []
    placed: list[PlacedTable] = []
    recent: list[tuple[Paragraph, list[Draft]]] = []
    depth = ListDepth()
    for paragraph in paragraphs:
        level = depth.of(paragraph)
        if placed:
            page = paragraph.lines[0].sheet.number
            placed = [one for one in placed if one.source.lines[0].sheet.number >= page - 1]
        if paragraph.table:
            placed.append(_add_table(paragraph.table, drafts, recent, placed, cutter))
            recent = []
            continue
        paragraph.level = level if paragraph.role == "bullet" else paragraph.level
        own = [draft for draft in cutter.cut(paragraph) if any(map(str.isalnum, draft.text))]
        if own:
            if placed:
                attach_below(paragraph, own, placed, len(drafts))
            drafts += own
            recent = [*recent[-2:], (paragraph, own)]
    return drafts


def _add_table(
    source: PageTable,
    drafts: list[Draft],
    recent: list[tuple[Paragraph, list[Draft]]],
    placed: list[PlacedTable],
    cutter: Cutter,
) -> PlacedTable:
    cells = ([_grid_cell(cell, cutter) for cell in row] for row in source.rows)
    rows = [kept for row in cells if (kept := [cell for cell in row if cell.parts])]
    headers = [row for row in rows if row[0].is_header]
    table, above = DraftTable(caption_above(source, recent)), []
    if placed and _continues(placed[-1], source, drafts):
        earlier = placed[-1]
        is_repeated = _texts(headers) == _texts(earlier.headers)
        if is_repeated or not (headers and any(header_flags(source.rows[:3], True))):
            table = earlier.table
        if not is_repeated and table is earlier.table:
            above = headers = earlier.headers
    drafts += row_drafts(rows, table, above)
    return PlacedTable(source, table, headers, len(drafts))


def _texts(rows: list[list[GridCell]]) -> list[str]:
    return [cell.text for row in rows for cell in row]


def _grid_cell(cell: TableCell, cutter: Cutter) -> GridCell:
    is_short = len(cell.lines) < 3 or cell.is_header
    parts: list[Draft] = []
    for paragraph in [Paragraph(cell.lines)] if is_short else split_paragraphs(cell.lines):
        parts += cutter.cut(paragraph, is_item=False)
    return GridCell(parts, cell.column, cell.span, cell.is_header, cell.bold)


def _continues(earlier: PlacedTable, source: PageTable, drafts: list[Draft]) -> bool:
    """On the next page, in as many columns, with nothing but footnotes between."""
    is_next = source.lines[0].sheet.number == earlier.source.lines[0].sheet.number + 1
    is_adjacent = all(draft.role == "footnote" for draft in drafts[earlier.end :])
    return is_next and is_adjacent and source.column_count == earlier.source.column_count
