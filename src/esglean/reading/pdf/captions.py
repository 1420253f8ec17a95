"""A table's caption and footnotes, from the paragraphs around it."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from esglean.reading.drafts import Draft, DraftTable
from esglean.reading.grids import GridCell
from esglean.reading.pdf.lines import Line, extent, same_size
from esglean.reading.pdf.marks import TABLE_NAME
from esglean.reading.pdf.paragraphs import Paragraph
from esglean.reading.pdf.roles import looks_like_a_note
from esglean.reading.pdf.tables.finding import PageTable
from esglean.report import Role

_MARK = re.compile(r"\w+|[*†‡]+")
_STARS = re.compile(r"[*†‡]+")
_LONGEST_CAPTION = 200  # bytes
_CAPTION_REACH = 5.0  # in units of the font's size


@dataclass
class PlacedTable:
    """A recent table, for what follows it to refer to."""

    source: PageTable
    table: DraftTable
    headers: list[list[GridCell]]
    end: int  # the number of drafts after its last row or note
    notes: list[Line] = field(default_factory=list)

    @cached_property
    def marks(self) -> set[tuple[str, ...]]:
        """Those that its cells point to footnotes with."""
        lines = self.source.lines
        raised = " ".join(piece.marks for line in lines for piece in line.pieces)
        stars = (star for line in lines for star in _STARS.findall(line.text))
        return {(mark,) for mark in (*_marks_in(raised), *stars)}


def caption_above(source: PageTable, recent: list[tuple[Paragraph, list[Draft]]]) -> str | None:
    """The title just above it, with a line such as "(in tonnes)" that stands between them."""
    left, edge, right, _ = extent(source.lines)
    texts: list[str] = []
    for paragraph, drafts in reversed(recent):
        last = paragraph.lines[-1]
        is_near = 0 < edge - last.baseline < _CAPTION_REACH * max(last.size, source.lines[0].size)
        is_over = last.sheet is source.lines[0].sheet and last.left < right and left < last.right
        if not (is_near and is_over) or paragraph.role in ("footnote", "bullet"):
            break
        is_title = paragraph.role == "heading" or TABLE_NAME.match(drafts[0].text)
        if not is_title and (paragraph.length > _LONGEST_CAPTION or last.ended):
            texts = texts or ([drafts[-1].text] if last.text[-1] in ":：" else [])
            break
        texts[:0] = [draft.text for draft in drafts]
        for draft in drafts if paragraph.role != "heading" or TABLE_NAME.match(texts[0]) else ():
            draft.role = "caption"
        if is_title:
            break
        edge = paragraph.lines[0].baseline
    return " ".join(texts) or None


def attach_below(
    paragraph: Paragraph, own: list[Draft], placed: list[PlacedTable], count: int
) -> None:
    """Give a note to each table that points to it or stands just above it; a caption likewise."""
    first, text = paragraph.lines[0], " ".join(draft.text for draft in own)
    is_marked = paragraph.role == "footnote" or (not first.bulleted and looks_like_a_note(text))
    for one in placed if paragraph.role != "heading" or TABLE_NAME.match(text) else ():
        lines = one.source.lines
        is_next = one is placed[-1] and count == one.end
        if lines[0].sheet is not first.sheet or not (is_next or is_marked):
            continue
        left, _, right, bottom = extent([*lines, *one.notes])
        is_under = first.right > left and first.left < right
        gap = (first.baseline - bottom) / lines[0].size
        is_close = is_under and 0 < gap < (6 if is_marked else 3.5)
        goes_on = bool(one.notes) and gap < 1.6 and same_size(first, one.notes[-1])
        is_note = is_marked or goes_on or first.size < 0.9 * lines[0].size
        if is_close and is_next and not one.table.caption and TABLE_NAME.match(text):
            one.table.caption = text
            _set_role(own, "caption")
        elif (is_close and is_note) or (is_marked and _marks_in(text)[:1] in one.marks):
            one.table.footnotes += [] if text in one.table.footnotes else [text]
            one.notes += paragraph.lines if is_close else []
            one.end += len(own) * is_next
            _set_role(own, "footnote")


def _marks_in(text: str) -> tuple[str, ...]:
    return tuple(_MARK.findall(text))


def _set_role(drafts: list[Draft], role: Role) -> None:
    for draft in drafts:
        draft.role = role
