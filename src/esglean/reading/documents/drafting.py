"""Blocks into drafts: paragraphs cut into sentences, and tables with their captions and notes."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from esglean.reading.documents.blocks import Block, Document, Grid, Paragraph, Slot
from esglean.reading.documents.columns import tidy_columns
from esglean.reading.documents.heartbeat import Heartbeat
from esglean.reading.documents.marks import TABLE_TITLE
from esglean.reading.drafts import Draft, DraftTable
from esglean.reading.grids import GridCell, row_drafts
from esglean.reading.header_rows import header_flags
from esglean.reading.language import RunningLanguage
from esglean.reading.sentences import sentence_starts
from esglean.reading.values import is_period, is_value

_LONGEST_REPEATED_LABEL, _LABEL_COLUMNS = 80, 6
_LONGEST_HEADING = 300


class Drafter:
    def __init__(self, document: Document, beat: Heartbeat) -> None:
        self._blocks, self._labels, self._beat = document.blocks, document.labels, beat
        self._language = RunningLanguage()
        self._captions: set[Block] = set()

    def drafts(self) -> Iterator[Draft]:
        for index, block in enumerate(self._blocks):
            self._beat(0.7 + 0.29 * index / len(self._blocks))
            if isinstance(block, Grid):
                yield from self._table(block, index)
            else:
                yield from (one for one in self._cut(block) if any(map(str.isalnum, one.text)))

    def _cut(self, paragraph: Paragraph) -> Iterator[Draft]:
        text, role = paragraph.text, paragraph.role
        if role == "heading" and len(text) > _LONGEST_HEADING:  # prose in a heading's style
            role = "sentence"
        if len(text) > 40:
            self._language.feed(text)
        starts = (
            [] if role in ("heading", "caption") else sentence_starts(text, self._language.code)
        )
        for start, end in pairwise([0, *starts, len(text)]):
            self._beat()
            page = paragraph.page + bisect_right(paragraph.turns, start)
            label = self._labels.get(page)
            yield Draft(text[start:end].strip(), role, page, label, level=paragraph.level)

    def _table(self, grid: Grid, index: int) -> Iterator[Draft]:
        tidy_columns(grid.rows)
        table = DraftTable(self._caption(index), self._notes(index))
        if title := _title_row(grid):
            grid.rows[grid.rows.index([title])] = []
            table.caption = title.text
            yield from self._cut(replace(title.paragraphs[0], text=title.text, role="caption"))
        rows = [[self._cell(slot) for slot in row] for row in grid.rows]
        _mark_bold_headers(rows)
        _repeat_row_labels(grid.rows, rows)
        yield from row_drafts([row for row in rows if row], table)

    def _cell(self, slot: Slot) -> GridCell:
        paragraphs = slot.paragraphs
        for paragraph in paragraphs:
            paragraph.role = "bullet" if paragraph.role == "bullet" else "sentence"
        parts = [draft for paragraph in paragraphs for draft in self._cut(paragraph)]
        bold = all(paragraph.look.bold for paragraph in paragraphs)
        return GridCell(parts, slot.column, slot.span, slot.is_header, bold)

    def _caption(self, index: int) -> str | None:
        """A caption above or below the table, else the heading or the lead-in above it."""
        above = self._blocks[index - 1] if index else None
        below = self._blocks[index + 1] if index + 1 < len(self._blocks) else None
        for one in (above, below):
            if not isinstance(one, Paragraph) or one.role != "caption" or one in self._captions:
                continue
            if one is above or TABLE_TITLE.match(one.text):
                self._captions.add(one)
                return one.text
        if isinstance(above, Paragraph) and (above.role == "heading" or above.text[-1:] in ":："):
            return [*self._cut(above)][-1].text
        return None

    def _notes(self, index: int) -> list[str]:
        notes = []
        for following in range(index + 1, len(self._blocks)):
            block = self._blocks[following]
            if isinstance(block, Grid) or block.role not in ("footnote", "caption"):
                break
            notes += [block.text] * (block.role == "footnote")
        return notes


def _title_row(grid: Grid) -> Slot | None:
    """A first row of one cell across the whole table."""
    first, *others = (row for row in grid.rows if row)
    width = max((row[-1].column + row[-1].span for row in others), default=0)
    spans_all = len(first) == 1 and first[0].span >= width > 1
    return first[0] if spans_all and len(first[0].text) <= _LONGEST_HEADING else None


def _mark_bold_headers(rows: list[list[GridCell]]) -> None:
    """Bold rows above the first figures head their columns."""
    has_figures = (
        any(is_value(cell.text) and not is_period(cell.text) for cell in row[1:]) for row in rows
    )
    first = next((index for index, found in enumerate(has_figures) if found), 0)
    for row in rows[:first]:
        if len(row) > 1 and all(cell.bold for cell in row):
            for cell in row:
                cell.is_header = True


def _is_row_label(cell: GridCell) -> bool:
    is_short = len(cell.text) <= _LONGEST_REPEATED_LABEL
    return is_short and cell.column < _LABEL_COLUMNS and not is_value(cell.text)


def _repeat_row_labels(slots: list[list[Slot]], rows: list[list[GridCell]]) -> None:
    """A label that spans rows belongs to each: "Scope 2" to both of its methods."""
    if all(slot.depth == 1 for row in slots for slot in row):
        return
    filled = [index for index, row in enumerate(rows) if row]
    flags = header_flags([rows[index] for index in filled])
    labels = [
        (index, slot.depth, cell)
        for index, is_header in zip(filled, flags, strict=True)
        for slot, cell in zip(slots[index], rows[index], strict=True)
        if not is_header and _is_row_label(cell)
    ]
    for index, depth, cell in labels:
        for row in filter(None, rows[index + 1 : index + depth]):
            parts = [replace(row[0].parts[0], text=cell.text)]  # on that row's page
            row.append(GridCell(parts, cell.column, cell.span, cell.is_header, cell.bold))
            row.sort(key=lambda one: one.column)
