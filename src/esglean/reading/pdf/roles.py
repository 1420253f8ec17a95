"""What each paragraph is: a heading, a bullet, a footnote or plain text."""

import re
from collections import defaultdict
from itertools import groupby
from operator import attrgetter

from esglean.reading.pdf.lines import Line
from esglean.reading.pdf.paragraphs import Paragraph
from esglean.reading.pdf.styles import PLAIN, Style

_LONGEST_HEADING = 160  # bytes
_NUMBERED = re.compile(
    r"(\d\d?(?:\.\d\d?)+)\.? ?[^\W\da-z]"
    r"|第[一二三四五六七八九十\d]+[章节節]|[一二三四五六七八九十]+、"
    r"|([（(])[一二三四五六七八九十]+[)）]|(?:ITEM|Item) \d\d?[A-C]?\. "
)
_NOTE = re.compile(
    r"(?:\d\d?[.)]?|([a-z])\1?[.)]?|\(\w{1,3}\)|\[\d\d?\]) +[^\Wa-z\d]|[*†‡#^]"
    r"|(?i:notes?|sources?|fonte) ?\d? ?:"
    r"|[注註备備][注註]?\d?[:：]|[资資]料[来來]源"
)


class Body:
    """The size and style of most of the prose that was read so far."""

    def __init__(self) -> None:
        self._weights: defaultdict[tuple[float, Style], int] = defaultdict(int)
        self.size, self.style = 10.0, PLAIN

    def learn(self, lines: list[Line]) -> None:
        for (size, style), alike in groupby(lines, attrgetter("size", "style")):
            # Squared, so that prose outweighs the many short cells of tables.
            weight = sum([len(line.text[:50]) ** 2 for line in alike])
            self._weights[round(size * 2) / 2, style] += weight
        if self._weights:
            self.size, self.style = max(self._weights, key=self._weights.__getitem__)


def assign_roles(paragraphs: list[Paragraph], body: Body) -> None:
    """From the last, since a heading is known by standing out from what follows it."""
    following, skipped = None, False
    for paragraph in reversed(paragraphs):
        first = paragraph.lines[0]
        if paragraph.table or paragraph.is_callout:
            pass
        elif first.marked or (first.size < 0.92 * body.size and _NOTE.match(first.text)):
            paragraph.role = "footnote"
        elif _is_heading(paragraph, following, body):
            paragraph.role, paragraph.level = "heading", _rank(first)
        elif first.bulleted:
            paragraph.role = "bullet"
        # One line of codes or a subtitle may stand between a heading and its text.
        is_aside = paragraph.role == "sentence" and paragraph.length < 60 and not first.ended
        skipped = is_aside and not skipped and not paragraph.is_callout
        following = following if skipped else paragraph


def looks_like_a_note(text: str) -> bool:
    return _NOTE.match(text) is not None


def _is_heading(paragraph: Paragraph, following: Paragraph | None, body: Body) -> bool:
    first, last = paragraph.lines[0], paragraph.lines[-1]
    if len(paragraph.lines) > 4 or first.size < 0.8 * body.size or last.hangs:
        return False
    is_title = paragraph.length < 30 and first.size > 1.15 * body.size
    if (last.text[-1] in ".。;；”»" and not is_title) or paragraph.length > _LONGEST_HEADING:
        return False
    if first.starts_small and first.size < 1.3 * body.size:
        return False
    if first.bulleted and not first.text.lstrip("(")[0].isalnum() and not first.bold:
        return False
    letters = "".join(filter(str.isalpha, "".join([line.text for line in paragraph.lines])))
    if len(letters.encode()) < max(3, 0.4 * paragraph.length):  # as in "GRI 102-7, 401-1"
        return False
    if _NUMBERED.match(first.text) and len(paragraph.lines) == 1 and not paragraph.is_open:
        return True
    if first.size > 1.3 * body.size:
        return True
    if following is None or "，" in first.text:
        return False
    below = following.lines[len(following.lines) // 2]
    if following.role == "heading":
        is_marked = first.bold or first.size > 1.1 * body.size
        return is_marked and len(paragraph.lines) < 3 and _rank(first) < following.level
    is_text = following.table or following.length > 50 or following.lines[-1].ended
    if not is_text and following.role != "bullet":
        return False
    if first.size > 1.12 * max(below.size, 0.95 * body.size):
        return True
    if following.lines[0].starts_small and not following.table:
        return False
    is_plain = first.style in (body.style, below.style) or (
        first.size < 0.95 * body.size and not first.bold
    )
    is_whole = first.pieces[0].style[1:] == last.pieces[-1].last_style[1:]
    stands_out = (not is_plain and is_whole) or (first.bold and following.table is not None)
    is_capitals = first.text.isupper() and len(first.text) > 5 and not below.text.isupper()
    return (stands_out or is_capitals) and first.size > (0.8 if is_capitals else 0.93) * below.size


def _rank(line: Line) -> float:
    """Larger type ranks first, then bold, then capitals, then a shorter number."""
    numbered = _NUMBERED.match(line.text)
    depth = (numbered[1] or "").count(".") + bool(numbered[2]) - 5 if numbered else 0
    size = round(line.size) if line.style.font else round(line.size / 3) * 3
    return -size - 0.4 * line.bold - 0.2 * line.text.isupper() + 0.01 * depth


class ListDepth:
    """How deep each bullet lies, by its indent; or by its sign, where a list changes column."""

    def __init__(self) -> None:
        self._open: list[Line] = []

    def of(self, paragraph: Paragraph) -> int:
        line = paragraph.lines[0]
        if paragraph.role != "bullet":
            self._open = self._open if paragraph.role == "footnote" else []
            return 0
        indents = [(line.left - other.left) / line.size for other in self._open]
        if indents and 0.5 < indents[-1] < 6 and line.baseline > self._open[-1].baseline:
            depth = len(indents)
        else:
            level = [depth for depth, indent in enumerate(indents) if abs(indent) <= 0.5]
            alike = [depth for depth, one in enumerate(self._open) if one.text[0] == line.text[0]]
            depth = (level or alike or [0])[0]
        self._open[depth:] = [line]
        return depth
