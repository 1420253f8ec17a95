"""A block's lines into paragraphs, bullets and headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from esglean.reading.pdf.blocks import Block
from esglean.reading.pdf.lines import Line, is_unspaced
from esglean.reading.pdf.marks import BULLETS, LEADER
from esglean.reading.pdf.tables.finding import PageTable
from esglean.report import Role

_BULLET = re.compile(f"[{BULLETS}]")
_NOTE = re.compile(r"(?:\d\d?(?= )|[*†‡]+|\(\w\)|\[\d\d?\]) ?[A-ZÀ-Ý“\u3400-\u9fff]")


@dataclass(slots=True, eq=False)
class Paragraph:
    """`is_open` says that its last line ran out of room in the middle of a sentence.

    A table passes through as one paragraph. `level` is as in a `Draft`.
    """

    lines: list[Line]
    is_open: bool = False
    role: Role = "sentence"
    level: float = 0
    table: PageTable | None = None
    is_callout: bool = False

    @property
    def length(self) -> int:
        """In bytes, since one Chinese character says as much as three Latin letters."""
        return len("".join([line.text for line in self.lines]).encode())


def paragraphs_of(block: Block) -> Iterator[Paragraph]:
    if block.table:
        yield Paragraph(block.lines, role="row", table=block.table)
        return
    first, *rest = split_paragraphs(block.lines)
    if figure := block.figure:
        is_above = first.lines[0].baseline < figure[0].top - 0.3 * figure[0].size
        is_beside = first.lines[0].left > figure[0].right - 1
        in_order = first.lines + figure if is_above and not is_beside else figure + first.lines
        first = Paragraph(in_order, is_callout=True)
    yield from (first, *rest)


def split_paragraphs(lines: list[Line]) -> Iterator[Paragraph]:
    right = max([line.right for line in lines])
    steps = sorted([b.baseline - a.baseline for a, b in pairwise(lines)])
    leading = steps[len(steps) // 4] if steps else 0.0
    current = [lines[0]]
    for line in lines[1:]:
        if _starts_paragraph(current, line, right, leading):
            yield Paragraph(current)
            current = []
        current.append(line)
    paragraph, last = Paragraph(current), current[-1]
    is_full = right - last.right < 8 * last.size and paragraph.length >= 30
    paragraph.is_open = last.hangs or (is_full and not last.ended)
    yield paragraph


def _starts_paragraph(current: list[Line], line: Line, right: float, leading: float) -> bool:
    last = current[-1]
    if line.text[0].islower() and not line.marked and not line.bulleted and not last.ended:
        return False
    # A dash or a number can also fall at the start of a line in the middle of a sentence.
    if line.bulleted and (_BULLET.match(line.text) or _is_listed(current, line, right)):
        return True
    if line.marked or LEADER.search(last.text):
        return True
    if line.baseline - last.baseline > leading + (0.25 if line.style.font else 0.5) * line.size:
        return not (last.hangs and line.starts_small)
    if last.hangs:
        return False
    if _NOTE.match(line.text) and _NOTE.match(current[0].text) and line.left < current[0].left + 1:
        return True
    if _changes_style(current, line, right):
        return True
    if not last.ended and _is_flush(current, line):
        return False
    if (last.text.count(" ") >= 5 or "，" in last.text) and not last.ended:
        # The block may be wider elsewhere, as under a heading or beyond a picture.
        right = max(line.right, *(other.right for other in current[-3:] if not other.ended))
    return _had_room(last, line, right)


def _is_flush(current: list[Line], line: Line) -> bool:
    """Whether the last line ends level with a neighbour, as justified text does round a picture."""
    last = current[-1]
    slack = (0.6 if is_unspaced(last.text[-1]) else 0.05) * last.size
    is_level = any(abs(last.right - other.right) < slack for other in (line, *current[-2:-1]))
    return (
        is_level and last.right - last.left > 12 * last.size and line.left < last.left + last.size
    )


def _changes_style(current: list[Line], line: Line, right: float) -> bool:
    """As from a heading to its text. A name or a link in another style falls in mid-sentence."""
    last = current[-1]
    before, after = last.pieces[-1].last_style, line.pieces[0].style
    if before == after or (before.font != after.font and before[1:] == after[1:]):
        return False
    if last.ended or "，" in last.text:
        return last.ended
    is_heading = len(current) <= 3 and all(one.pieces[0].style == before for one in current)
    is_heading &= (before.bold or before.colour > 0) and not any(
        ". " in a.text[6:] for a in current
    )
    return is_heading and not (is_unspaced(last.text[-1]) and right - last.right < last.size)


def _had_room(last: Line, line: Line, right: float) -> bool:
    """Whether the next word would have fitted, so that the line was ended on purpose."""
    needed = line.first_word_width + 2 * line.size
    # Ragged text is often broken early for looks, so a full line is given more slack.
    is_ragged = not last.ended and not is_unspaced(last.text[-1])
    return right - last.right > max(needed, 0.25 * (right - last.left) if is_ragged else 0.0)


def _is_listed(current: list[Line], line: Line, right: float) -> bool:
    last = current[-1]
    follows = line.dotted or current[0].bulleted or last.ended or last.text[-1] in ";；"
    return follows or _had_room(last, line, right)
