"""A table's columns as a reader sees them, without those that only align the figures."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise

from esglean.reading.documents.blocks import Paragraph, Slot
from esglean.reading.values import is_value

_PREFIX = re.compile(r"[A-Z]{0,3}[$€£¥] ?\(?|\(")
_SUFFIX = re.compile(r"\) ?%?|% ?\)?|ppt|pts?|bps")


def tidy_columns(rows: list[list[Slot]]) -> None:
    # A column with a header of its own holds units, and not parts of the figures beside it.
    headed = {
        slot.column
        for row in rows[:3]
        for slot in row
        if slot.span == 1 and slot.text[:2].isalpha() and not _is_affix(slot.text)
    }
    for row in rows:
        _merge_affixes(row, headed)
    marks = _fewest_columns(slot for row in rows for slot in row)
    for row in rows:
        for slot in row:
            first = bisect_left(marks, slot.column)
            slot.column, slot.span = first, bisect_left(marks, slot.column + slot.span) - first


def _is_affix(text: str) -> bool:
    return bool(_PREFIX.fullmatch(text) or _SUFFIX.fullmatch(text))


def _merge_affixes(row: list[Slot], headed: set[int]) -> None:
    """Filings give "$", ")" and "%" cells of their own, so that the digits line up."""
    merged = set()
    figure = None
    for before, slot in pairwise([Slot(-1), *row]):
        text = slot.text
        if figure and _SUFFIX.fullmatch(text) and (slot.column not in headed or text[0] == ")"):
            figure.text += f" {text}" if text.isalpha() else text
            merged.add(slot)
            continue
        figure = _figure_in(slot)
        if figure and _PREFIX.fullmatch(before.text) and before.column not in headed:
            figure.text = before.text + figure.text
            merged.add(before)
    row[:] = [slot for slot in row if slot not in merged]


def _figure_in(slot: Slot) -> Paragraph | None:
    is_figure = len(slot.blocks) == 1 and is_value(slot.text) and not _is_affix(slot.text)
    return slot.paragraphs[0] if is_figure else None


def _fewest_columns(slots: Iterable[Slot]) -> list[int]:
    """As few of the file's columns as leave every cell covering one."""
    marks: list[int] = []
    for last, first in sorted({(slot.column + slot.span - 1, slot.column) for slot in slots}):
        if not marks or marks[-1] < first:
            marks.append(last)
    return marks
