"""Blocks into paragraphs, joined where a sentence runs on into the next column or page."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from esglean.reading.pdf.blocks import Block, same_size
from esglean.reading.pdf.lines import BULLETS, LEADER, Line, is_unspaced

_ENDED = re.compile(r"[.!?:。！？：][”’\"')）」\d]{0,3}$")
_HANGING = re.compile(r"(?:\w[-,]|\xad|\b(?:the|an?|of|and|or|to|in|for|with|by|on|at|our|its))$")
_BULLET = re.compile(f"[{BULLETS}]")
_LOOK_BACK = 12  # footnotes and captions that may stand between a sentence's halves


@dataclass
class Paragraph:
    """`is_open` says that its last line ran out of room in the middle of a sentence."""

    lines: list[Line]
    is_open: bool

    @property
    def is_row(self) -> bool:
        return any(line.cells for line in self.lines)

    @property
    def is_label(self) -> bool:
        """A few loose words, such as a note in the margin, that a sentence may run past."""
        return len(self.lines) == 1 and len(self.lines[0].text) < 25 and not _ended(self.lines[0])


def paragraphs_of(block: Block) -> Iterator[Paragraph]:
    lines = block.lines
    right = max(line.right for line in lines)
    leading = min((b.baseline - a.baseline for a, b in pairwise(lines)), default=0.0)
    current = [lines[0]]
    for line in lines[1:]:
        if _starts_paragraph(current, line, right, leading):
            yield Paragraph(current, is_open=False)
            current = []
        current.append(line)
    last = current[-1]
    is_prose = sum(len(line.text.encode()) for line in current) >= 40
    is_full = right - last.right < 8 * last.size
    yield Paragraph(current, is_open=_hangs(last) or (is_prose and is_full and not _ended(last)))


def join_run_ons(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    waiting: list[Paragraph] = []
    for paragraph in paragraphs:
        first = paragraph.lines[0]
        alike = (other for other in reversed(waiting) if same_size(other.lines[-1], first))
        earlier = next((other for other in alike if other.is_open or not other.is_label), None)
        if earlier and _runs_on(earlier, paragraph):
            earlier.lines += paragraph.lines
            earlier.is_open = paragraph.is_open
        else:
            waiting.append(paragraph)
        if len(waiting) > _LOOK_BACK:
            yield waiting.pop(0)
    yield from waiting


def _ended(line: Line) -> bool:
    ending = _ENDED.search(line.text[-5:])
    return ending is not None and not re.search(r"\d\.\d+$", line.text[-5:])


def _hangs(line: Line) -> bool:
    """Whether it ends as no sentence can."""
    return _HANGING.search(line.text[-8:]) is not None


def _starts_paragraph(current: list[Line], line: Line, right: float, leading: float) -> bool:
    last = current[-1]
    in_row = any(earlier.cells for earlier in current[-4:])
    # A dash or a number can also fall at the start of a line in the middle of a sentence.
    if line.bulleted and (_BULLET.match(line.text) or _is_listed(current, line, right)):
        return True
    if LEADER.search(last.text):
        return True
    if in_row:
        return bool(line.cells) or not (line.starts_small or _hangs(last) or line.text[0] == "(")
    if line.starts_small and not _ended(last):
        return False
    if line.baseline - last.baseline > leading + 0.25 * line.size:
        return True
    if _hangs(last):
        return False
    if line.cells:
        return line.text[0] != "("
    if last.words[-1].bold != line.words[0].bold and (_is_bold(last) or _is_bold(line)):
        return True
    if len(last.words) >= 6 and not _ended(last):
        # The block may be wider elsewhere, as under a heading or beyond a picture.
        right = max(line.right, *(other.right for other in current[-3:] if not _ended(other)))
    return _had_room(last, line, right)


def _had_room(last: Line, line: Line, right: float) -> bool:
    """Whether the next word would have fitted, so that the line was ended on purpose."""
    first = line.words[0]
    needed = first.right - first.left + 2 * line.size
    # Ragged text is often broken early for looks, so a full line is given more slack.
    return right - last.right > max(needed, 0.0 if _ended(last) else 0.25 * (right - last.left))


def _is_listed(current: list[Line], line: Line, right: float) -> bool:
    return current[0].bulleted or _ended(current[-1]) or _had_room(current[-1], line, right)


def _is_bold(line: Line) -> bool:
    return all(word.bold for word in line.words)


def _runs_on(earlier: Paragraph, later: Paragraph) -> bool:
    last, first = earlier.lines[-1], later.lines[0]
    if not earlier.is_open or earlier.is_row or later.is_row or first.bulleted:
        return False
    if first.words[0].page - last.words[0].page > 1 or first.turns != last.turns:
        return False
    if first.starts_small:
        return True
    is_wrapped = len(earlier.lines) > 1 and not _is_bold(first) and not _is_bold(last)
    if is_unspaced(last.text[-1]):
        return is_wrapped and first.words[0].page > last.words[0].page
    is_prose = any(_ended(line) or ". " in line.text for line in later.lines)
    return _hangs(last) and is_prose and _is_bold(first) == _is_bold(last)
