"""Paragraphs and tables into drafts. A table takes its caption and footnotes from those around it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from esglean.reading.drafts import Draft, DraftTable
from esglean.reading.grids import GridCell, header_flags, row_drafts
from esglean.reading.pdf.cutting import Cutter
from esglean.reading.pdf.paragraphs import Paragraph, split_paragraphs
from esglean.reading.pdf.roles import ListDepth
from esglean.reading.pdf.tables.cells import TableCell
from esglean.reading.pdf.tables.finding import PageTable
from esglean.reading.pdf.tables.growing import extent

_NAMED = re.compile(r"(?:tab(?:le|leau|elle|ella|la|el)?\.?|exhibit|表) ?[\dA-Z]", re.I)
_LONGEST_CAPTION = 200  # bytes
_CAPTION_REACH = 5.0  # in units of the font's size


@dataclass
class _Placed:
    """The last table, for what follows it to refer to."""

    source: PageTable
    table: DraftTable
    headers: list[list[GridCell]]
    end: int  # the number of drafts after its last row


def draft_all(paragraphs: Iterable[Paragraph], cutter: Cutter) -> list[Draft]:
    drafts: list[Draft] = []
    placed: list[_Placed] = []
    recent: list[tuple[Paragraph, list[Draft]]] = []
    depth = ListDepth()
    for paragraph in paragraphs:
        level = depth.of(paragraph)
        page = paragraph.lines[0].sheet.number
        placed = [one for one in placed if one.source.lines[0].sheet.number >= page - 1]
        if paragraph.table:
            placed.append(_add_table(paragraph.table, drafts, recent, placed, cutter))
            recent = []
            continue
        paragraph.level = level if paragraph.role == "bullet" else paragraph.level
        own = [draft for draft in cutter.cut(paragraph) if any(map(str.isalnum, draft.text))]
        if own:
            _annotate(paragraph, own, placed, len(drafts))
            drafts += own
            recent = [*recent[-2:], (paragraph, own)]
    return drafts


def _add_table(
    source: PageTable,
    drafts: list[Draft],
    recent: list[tuple[Paragraph, list[Draft]]],
    placed: list[_Placed],
    cutter: Cutter,
) -> _Placed:
    cells = ([_grid_cell(cell, cutter) for cell in row] for row in source.rows)
    rows = [kept for row in cells if (kept := [cell for cell in row if cell.parts])]
    headers = [row for row in rows if row[0].is_header]
    table, above = DraftTable(_caption(source, recent)), []
    if placed and _continues(placed[-1], source, drafts):
        earlier = placed[-1]
        is_repeated = _texts(headers) == _texts(earlier.headers)
        if is_repeated or not (headers and any(header_flags(source.rows[:3], True))):
            table = earlier.table
        if not is_repeated and table is earlier.table:
            above = headers = earlier.headers
    drafts += row_drafts(rows, table, above)
    return _Placed(source, table, headers, len(drafts))


def _texts(rows: list[list[GridCell]]) -> list[str]:
    return [cell.text for row in rows for cell in row]


def _grid_cell(cell: TableCell, cutter: Cutter) -> GridCell:
    is_short = len(cell.lines) < 3 or cell.is_header
    paragraphs = [Paragraph(cell.lines)] if is_short else split_paragraphs(cell.lines)
    parts = [draft for paragraph in paragraphs for draft in cutter.cut(paragraph, is_item=False)]
    return GridCell(parts, cell.column, cell.span, cell.is_header, cell.bold)


def _continues(earlier: _Placed, source: PageTable, drafts: list[Draft]) -> bool:
    """On the next page, in as many columns, with nothing but footnotes between."""
    is_next = source.lines[0].sheet.number == earlier.source.lines[0].sheet.number + 1
    is_adjacent = all(draft.role == "footnote" for draft in drafts[earlier.end :])
    return is_next and is_adjacent and source.column_count == earlier.source.column_count


def _caption(source: PageTable, recent: list[tuple[Paragraph, list[Draft]]]) -> str | None:
    """The title just above it, with a line such as "(in tonnes)" that stands between them."""
    left, edge, right, _ = extent(source.lines)
    texts: list[str] = []
    for paragraph, drafts in reversed(recent):
        last = paragraph.lines[-1]
        is_near = 0 < edge - last.baseline < _CAPTION_REACH * max(last.size, source.lines[0].size)
        is_over = last.sheet is source.lines[0].sheet and last.left < right and left < last.right
        if not (is_near and is_over) or paragraph.role in ("footnote", "bullet"):
            break
        is_title = paragraph.role == "heading" or _NAMED.match(drafts[0].text)
        if not is_title and (paragraph.length > _LONGEST_CAPTION or last.ended):
            texts = texts or ([drafts[-1].text] if last.text[-1] in ":：" else [])
            break
        texts[:0] = [draft.text for draft in drafts]
        for draft in drafts if paragraph.role != "heading" or _NAMED.match(texts[0]) else ():
            draft.role = "caption"
        if is_title:
            break
        edge = paragraph.lines[0].baseline
    return " ".join(texts) or None


def _annotate(paragraph: Paragraph, own: list[Draft], placed: list[_Placed], count: int) -> None:
    """Give a footnote, or a caption set below, to the table above it."""
    first, text = paragraph.lines[0], " ".join(draft.text for draft in own)
    for one in reversed(placed):
        lines = one.source.lines
        if lines[0].sheet is not first.sheet:
            break
        is_next = count == one.end
        if not is_next and paragraph.role != "footnote":
            break
        left, _, right, bottom = extent(lines)
        if first.baseline < bottom or first.right < left or first.left > right:
            continue
        is_close = is_next and first.baseline - bottom < 3.5 * lines[0].size
        if is_close and not one.table.caption and _NAMED.match(text):
            one.table.caption, role = text, "caption"
        elif paragraph.role == "footnote" or (is_close and first.size < 0.9 * lines[0].size):
            one.table.footnotes.append(text)
            role = "footnote"
        else:
            break
        for draft in own:
            draft.role = "caption" if role == "caption" else "footnote"
