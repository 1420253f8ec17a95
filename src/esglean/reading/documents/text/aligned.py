"""Tables in plain text, whose cells are parted by tabs, by bars or by aligned spaces."""

import re
from collections import Counter
from itertools import pairwise
from unicodedata import east_asian_width

from esglean.reading.documents.blocks import Block, Grid, Paragraph, Slot
from esglean.reading.documents.heartbeat import Heartbeat
from esglean.reading.documents.marks import LONE_MARKER
from esglean.reading.documents.runs import clean
from esglean.reading.values import is_value

_SPACED_CELL = re.compile(r"(?:[$€£] +(?=[\d(]))?\S+(?: \S+)*")
_SEPARATOR = re.compile(r"[|│\t]")
_MOST_LABELS = 2  # lines of one cell between two rows


def display_width(text: str) -> int:
    """Chinese characters take two columns each."""
    return len(text) + (0 if text.isascii() else sum(east_asian_width(c) in "WF" for c in text))


def with_tables(lines: list[Paragraph], beat: Heartbeat) -> list[Block]:
    blocks: list[Block] = []
    rows = []
    for line in lines:
        beat()
        rows.append(_cells(line))
    start = 0
    while start < len(lines):
        end = _table_end(lines, rows, start)
        run = lines[start:end]
        blocks += (end - start > 1 and _table(run, rows[start:end])) or run
        start = end
    return blocks


def _cells(line: Paragraph) -> list[Slot]:
    """Between spaces, a cell's column and span are in characters for now."""
    if _is_separated(line):
        parts = _SEPARATOR.split(line.text.strip(" ").strip("|│"))
        places = [(column, 1, text) for column, text in enumerate(parts)]
    elif "  " in line.text.strip() and len(line.text) < 400:
        places = [
            (display_width(line.text[: cell.start()]), display_width(cell[0]), cell[0])
            for cell in _SPACED_CELL.finditer(line.text)
        ]
    else:
        places = [(int(line.indent), len(line.text.strip()), line.text)]
    cells = [
        Slot(column, span, blocks=[Paragraph(words, line.page)])
        for column, span, text in places
        if (words := clean(text))
    ]
    is_item = len(cells) == 2 and LONE_MARKER.fullmatch(cells[0].text)
    return [Slot(0, blocks=[Paragraph(clean(line.text), line.page)])] if is_item else cells


def _is_separated(line: Paragraph) -> bool:
    return _SEPARATOR.search(line.text.strip()) is not None


def _table_end(lines: list[Paragraph], rows: list[list[Slot]], start: int) -> int:
    end = start + 1
    while len(rows[start]) > 1:
        ahead = range(end, min(end + _MOST_LABELS + 1, len(rows)))
        row = next((index for index in ahead if len(rows[index]) > 1), None)
        if row is None or _is_separated(lines[row]) != _is_separated(lines[start]):
            break
        between = lines[end:row]
        if any(len(line.text.strip()) > 60 or line.text[-1] in ".。" for line in between):
            break
        is_apart = not all(line.is_line for line in lines[end : row + 1])
        if is_apart and (len(rows[row]) != len(rows[end - 1]) or not is_value(rows[row][-1].text)):
            break
        end = row + 1
    return end


def _table(lines: list[Paragraph], rows: list[list[Slot]]) -> list[Block]:
    """Nothing if the gaps turn out to be those of justified prose."""
    if _is_separated(lines[0]):
        for row in (row for row in rows if len(row) == 1):
            row[0].column, row[0].span = 0, 1
        return [Grid(rows)]
    counts = Counter(len(row) for row in rows if len(row) > 1)
    usual = max(counts, key=lambda count: (counts[count], count))
    full = [row for row in rows if len(row) == usual]
    extents = _extents(full)
    cells = [slot for row in rows for slot in row]
    has_figures = sum(is_value(row[-1].text) for row in rows if len(row) > 1) >= len(rows) / 2
    gutter = min(right[0] - left[1] for left, right in pairwise(extents))
    if not has_figures and (gutter < 2 or counts[usual] < max(2, len(rows) / 2)):
        return []
    if not has_figures and all(slot.text[-1] in ".!?" for row in rows for slot in row[:-1]):
        return []  # two spaces after each stop
    if gutter < 0:  # ragged rows; the headers were typed over the first
        extents = _extents(full[:1])
    for row in rows:
        _place(row, extents)
    if (
        not has_figures
        and sum(len(s.text) > 20 and s.text[0].islower() for s in cells) > len(rows) / 2
    ):
        return _columns_of_prose(cells)
    return [Grid(rows)]


def _extents(rows: list[list[Slot]]) -> list[tuple[int, int]]:
    return [
        (min(slot.column for slot in column), max(slot.column + slot.span for slot in column))
        for column in zip(*rows, strict=True)
    ]


def _place(row: list[Slot], extents: list[tuple[int, int]]) -> None:
    free = 0
    for index, slot in enumerate(row):
        start, end = slot.column, slot.column + slot.span
        overlaps = [min(end, right) - max(start, left) for left, right in extents]
        under = [column for column, overlap in enumerate(overlaps) if overlap > 0]
        under = [index] if len(row) == len(extents) else under or [overlaps.index(max(overlaps))]
        slot.column = max(under[0], free)
        slot.span = max(under[-1] - slot.column + 1, 1) if slot.column else 1
        free = slot.column + slot.span


def _columns_of_prose(cells: list[Slot]) -> list[Block]:
    lines = [slot.paragraphs[0] for slot in sorted(cells, key=lambda slot: slot.column)]
    for line in lines[1:]:
        line.is_line = True
    return list(lines)
