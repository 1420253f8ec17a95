"""A line of text: pieces along one baseline, with the place of each character."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from operator import attrgetter

from esglean.reading.pdf.geometry import Rectangle, Sheet
from esglean.reading.pdf.marks import BULLETED, is_footnote_mark, is_raised_mark, power_of
from esglean.reading.pdf.pieces import UNSPACED, Piece
from esglean.reading.values import is_value

WIDEST_SPACE = 0.9  # like all distances in layout, in units of the font's size

BY_BASELINE, BY_LEFT, BY_DRAWN = attrgetter("baseline"), attrgetter("left"), attrgetter("drawn")

_UNSPACED = re.compile(f"[{UNSPACED}]")
_ENDED = re.compile(r"(?:[!?:。！？：]|(?<!\d)\.|\.(?!\d))[”’\"')）」»\s\d]{0,3}$")
_HANGING = re.compile(
    r"(?:\w[-,/&]|[\xad，、(]|\b(?:the|an?|of|and|or|to|in|for|with|by|on|at|our|its|from|as|is|are"
    r"|de|du|des|la|le|les|et|à|en|au|aux|un|une|par|pour|di|del|della|il|e|der|die|das|und|y|el))$"
)


class Line:
    """`drawn` is its place in the drawing order.

    It is `marked` if it starts with a raised footnote mark, and `dotted` if its bullet is a shape.
    """

    __slots__ = (
        *(
            "_offsets",
            "baseline",
            "bold",
            "dotted",
            "drawn",
            "left",
            "marked",
            "pieces",
            "is_value",
        ),
        *("right", "sheet", "size", "style", "text", "turns"),
    )

    def __init__(self, pieces: list[Piece], drawn: int, sheet: Sheet) -> None:
        first = longest = pieces[0]
        self.drawn, self.sheet, self.turns = drawn, sheet, first.turns
        self.text, self.left, self.right = first.text, first.left, first.right
        self.pieces, self._offsets, self.marked, self.dotted = pieces, [0], False, False
        self.size = first.size
        if len(pieces) > 1:
            self._join(pieces)
            longest = max(self.pieces, key=lambda piece: len(piece.text) * piece.size)
            self.size = _size_of(self.pieces, longest)
        self.baseline, self.style = longest.baseline, longest.style
        self.is_value = is_value(self.text)
        self.bold = self.style.bold and longest.last_style.bold

    def _join(self, pieces: list[Piece]) -> None:
        self.pieces, last = pieces[:1], pieces[0]
        for place, piece in enumerate(pieces[1:], start=2):
            # Only after a 10 does it matter, and a raised 3 in "m³" is a piece of its own.
            following = pieces[place : place + 2] if last.text.endswith("10") else ()
            rest = "".join(one.text for one in following) if following else ""
            if is_footnote_mark(last, piece, rest):
                last.marks += f" {piece.text}"
                last.room = piece.right - last.right
                continue
            starts_note = len(self.text) < 5 and _starts_note(self.text, last, piece)
            self.marked |= starts_note
            self.text += " " if starts_note else _gap(last, piece, rest)
            self._offsets.append(len(self.text))
            self.text += piece.text
            self.pieces.append(last := piece)
            self.right = max(self.right, piece.right)

    def box(self, start: int = 0, end: int | None = None) -> Rectangle:
        """Of the characters from `start` to `end`, on the page as displayed.

        Fonts misstate their own height, so that comes from the baseline and the size.
        """
        left = self.left if start == 0 else self._edge(start, is_left=True)
        is_whole = end is None or end >= len(self.text)
        right = self.right if is_whole else self._edge((end or 0) - 1, is_left=False)
        top, bottom = self.baseline - 0.85 * self.size, self.baseline + 0.25 * self.size
        if self.pieces[-1].drop:
            drops = [one.drop for one in self.pieces if one.right > left and one.left < right]
            top, bottom = top + min(drops, default=0), bottom + max(drops, default=0)
        box = (right, top, left, bottom) if right < left else (left, top, right, bottom)
        return self.sheet.displayed(box, self.turns) if self.turns else box

    def _edge(self, offset: int, is_left: bool) -> float:
        place = bisect_right(self._offsets, offset) - 1
        piece = self.pieces[place]
        index = offset - self._offsets[place]
        return piece.left_of(min(index, len(piece.text) - 1)) if is_left else piece.right_of(index)

    @property
    def top(self) -> float:
        return self.baseline - 0.7 * self.size

    @property
    def bulleted(self) -> bool:
        return self.dotted or BULLETED.match(self.text) is not None

    @property
    def starts_small(self) -> bool:
        """Whether it starts as only the middle of a sentence does."""
        is_small = self.text.lstrip("(“‘\"'« ")[:1].islower()
        return is_small and not self.marked and not self.bulleted

    @property
    def ended(self) -> bool:
        return _ENDED.search(self.text[-6:]) is not None

    @property
    def hangs(self) -> bool:
        """Whether it ends as no sentence can."""
        return _HANGING.search(self.text[-7:]) is not None

    @property
    def first_word_width(self) -> float:
        if is_unspaced(self.text[0]):
            return self.size
        return (self.right - self.left) * len(self.text.partition(" ")[0]) / len(self.text)


def is_unspaced(character: str) -> bool:
    return character >= "\u2e80" and _UNSPACED.match(character) is not None


def same_size(first: Line, second: Line) -> bool:
    if first.size == second.size:
        return True
    tolerance = 0.1 if first.style.font else 0.22  # the size of scanned type is only estimated
    return abs(first.size - second.size) <= tolerance * max(first.size, second.size)


def shared_size(first: float, second: float) -> float:
    """A space beside a footnote mark is the text's; one beside a big number is the caption's."""
    small, large = (first, second) if first < second else (second, first)
    return large if large < 2 * small else small


def extent(lines: list[Line]) -> Rectangle:
    """From the left to the right, and from the first baseline to the last."""
    baselines = [line.baseline for line in lines]
    left, right = min([line.left for line in lines]), max([line.right for line in lines])
    return left, min(baselines), right, max(baselines)


def levels_of(lines: Iterable[Line]) -> list[list[Line]]:
    """Lines that share a baseline, from the top down and each from the left."""
    levels: list[list[Line]] = []
    reach = float("-inf")
    for line in sorted(lines, key=BY_BASELINE):
        if line.baseline > reach:
            levels.append([line])
            reach = line.baseline + 0.35 * line.size
        else:
            levels[-1].append(line)
    for level in levels:
        if len(level) > 1:
            level.sort(key=BY_LEFT)
    return levels


def _size_of(pieces: list[Piece], longest: Piece) -> float:
    """A link in small capitals may fill most of a line of larger text."""
    size = longest.size
    for piece in pieces:
        if size < piece.size < 1.6 * longest.size and abs(piece.baseline - longest.baseline) < 0.1:
            size = piece.size if piece is not pieces[0] or len(piece.text) > 3 else size
    return size


def _starts_note(start: str, last: Piece, piece: Piece) -> bool:
    """Whether a line's `start` is a footnote's mark: raised, or a letter set apart."""
    is_apart = len(piece.text) > 25 and piece.left - last.right > 0.6 * piece.size
    is_letter = start.islower() and start == start[0] * len(start) and not piece.text[0].islower()
    return piece.text[0] not in ".,;" and ((is_apart and is_letter) or is_raised_mark(last, piece))


def _gap(before: Piece, after: Piece, rest: str = "") -> str:
    """What stands between two pieces of one line."""
    if before.text[-1] == "0" and power_of(before, after, rest).startswith("^"):
        return "^"
    distance = (after.left - before.right - before.room) / shared_size(before.size, after.size)
    if is_unspaced(before.text[-1]) or is_unspaced(after.text[0]):
        return " " if distance > 2 * WIDEST_SPACE else ""
    # PDFium also sees a space where the baseline shifts, as at an index, though the letters touch.
    is_shifted = before.room or abs(after.baseline - before.baseline) > 0.05 * before.size
    if after.spaced:
        return "" if (is_shifted and distance < 0.12) or abs(distance) < 0.02 else " "
    return "" if distance < 0.25 else " "
