"""Telling tables of data from those that only place text on the page."""

from esglean.reading.documents.blocks import Block, Grid, Paragraph, Slot
from esglean.reading.documents.marks import LONE_MARKER, is_finished
from esglean.reading.values import is_value

_LONGEST_CELL = 1500  # characters; more is a column of the page
_INDENT_OF_A_COLUMN = 18


def settle(grid: Grid, is_layout: bool = False) -> list[Block]:
    """The table without its empty cells, or its content alone. Inner tables are settled first."""
    grid.rows = [[slot for slot in row if slot.blocks] for row in grid.rows]
    rows = [row for row in grid.rows if row]
    if all(len(row) == 1 or _is_item(row) for row in rows):
        return [block for row in rows for block in _item(row)]
    slots = [slot for row in rows for slot in row]
    if len(rows) == 1 and all(map(_is_phrase, slots)) and not any(map(_is_figure, slots[2:])):
        first = slots[0].paragraphs[0]  # a heading beside its number, or a footer
        first.text = " ".join(slot.text for slot in slots)
        return [first]
    if is_layout or _places_text(rows):
        return [block for slot in slots for block in slot.blocks]
    # Notes and inner tables would break up their row, so they follow the table.
    notes: list[Block] = [one for slot in slots for one in slot.paragraphs if _is_note(one)]
    inner = [block for slot in slots for block in slot.blocks if isinstance(block, Grid)]
    for slot in slots:
        slot.blocks = [one for one in slot.paragraphs if not _is_note(one)]
    grid.rows = [[slot for slot in row if slot.blocks] for row in grid.rows]
    return [*[grid] * any(grid.rows), *notes, *inner]


def _is_note(paragraph: Paragraph) -> bool:
    return paragraph.role == "footnote"


def _is_phrase(slot: Slot) -> bool:
    if len(slot.blocks) != 1 or not 0 < len(text := slot.text) < 120:
        return False
    return len(text) < 12 or not is_finished(text)


def _is_figure(slot: Slot) -> bool:
    return len(slot.blocks) == 1 and is_value(slot.text)


def _is_item(row: list[Slot]) -> bool:
    if len(row) != 2 or len(row[0].blocks) != 1 or not isinstance(row[1].blocks[0], Paragraph):
        return False
    return LONE_MARKER.fullmatch(row[0].text) is not None and not _is_figure(row[1])


def _item(row: list[Slot]) -> list[Block]:
    """A bullet or a note that is set as a row gets its marker back."""
    if len(row) == 2:
        marker, first = row[0].text, row[1].paragraphs[0]
        marker = "•" if marker in "-–—o§" else marker
        first.text = f"{marker} {first.text}"
        first.indent += _INDENT_OF_A_COLUMN * row[0].column
    return row[-1].blocks


def _places_text(rows: list[list[Slot]]) -> bool:
    slots = [slot for row in rows for slot in row]
    if len(rows) == 1:
        return not any(map(_is_figure, slots))
    if any(slot.is_header for slot in slots) or sum(map(_is_figure, slots)) >= len(rows):
        return False
    is_regular = len(rows) >= 3 and sum(len(row) > 1 for row in rows) > 0.75 * len(rows)
    return not is_regular and any(map(_is_page_column, slots))


def _is_page_column(slot: Slot) -> bool:
    paragraphs = slot.paragraphs
    if len(paragraphs) < len(slot.blocks):
        return len(slot.blocks) > 1 and any(one.role == "heading" for one in paragraphs)
    has_heading = any(paragraph.role == "heading" for paragraph in paragraphs)
    return len(paragraphs) > 1 and (has_heading or len(slot.text) > _LONGEST_CELL)
