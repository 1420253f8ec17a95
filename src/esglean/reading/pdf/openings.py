"""What stands at a line's start: a drop cap, a list's bare number, or another cell's value."""

import re

from esglean.reading.pdf.lines import Line, levels_of
from esglean.reading.pdf.marks import WIDEST_INDENT
from esglean.reading.pdf.pieces import Piece

_LEADING_VALUE = re.compile(r"\d[\d.,]* (?=[A-Za-z])")
_DROP_CAP = 1.8  # times the size of the text


def is_drop_cap(letter: Line | Piece, beside: Line | Piece) -> bool:
    is_large = letter.size > _DROP_CAP * beside.size
    return is_large and len(letter.text) <= 2 and letter.text.isupper() and len(beside.text) > 8


def with_drop_caps(lines: list[Line]) -> list[Line]:
    for cap in [line for line in lines if len(line.text) <= 2 and line.text.isupper()]:
        beside = [
            line
            for line in lines
            if is_drop_cap(cap, line) and -2 < line.left - cap.right < line.size
            if cap.baseline - 0.8 * cap.size < line.baseline < cap.baseline + line.size
        ]
        first = min(beside, key=lambda line: line.baseline, default=None)
        if first and first.starts_small:
            start = first.pieces[0]
            start.spaced = False
            letter = Piece(cap.text, cap.left, start.left, start.baseline, start.size, start.turns)
            letter.style = letter.last_style = start.style
            joined = Line([letter, *first.pieces], first.drawn, first.sheet)
            lines = [joined if line is first else line for line in lines if line is not cap]
    return lines


def with_list_numbers(lines: list[Line]) -> list[Line]:
    """1, 2, 3 with only words to their right are a list, and no table."""
    if not any(line.text == "1" for line in lines):
        return lines
    items: list[tuple[Line, Line]] = []
    for level in levels_of(lines):
        for number, words, beyond in zip(level, level[1:], [*level[2:], None], strict=False):
            is_next = number.text == str(len(items) + 1) and not words.is_value
            is_near = words.left - number.right < WIDEST_INDENT * words.size
            is_aligned = not items or abs(items[0][1].left - words.left) < 1
            if is_next and is_near and is_aligned and not (beyond and len(beyond.text) < 20):
                items.append((number, words))
    joined = {}
    for number, words in items if len(items) > 1 else ():
        joined[words] = Line(number.pieces + words.pieces, number.drawn, words.sheet)
        joined[words].dotted = True
    numbers = {number for number, words in items if words in joined}
    return [joined.get(line, line) for line in lines if line not in numbers]


def with_values_apart(lines: list[Line]) -> list[Line]:
    """Values set right may almost touch the words of the next column, which all start level."""
    starts: dict[int, list[tuple[Line, list[Piece]]]] = {}
    for line in lines:
        if value := _LEADING_VALUE.match(line.text):
            first, *rest = line.pieces
            is_inside = len(first.text) > value.end() and first.edges is not None
            pieces = [*first.split(value.end() - 1), *rest] if is_inside else line.pieces
            if pieces[1:] and len(pieces[0].text) == value.end() - 1:
                starts.setdefault(round(pieces[1].left), []).append((line, pieces))
    parted = {
        line: [Line(part, line.drawn, line.sheet) for part in (pieces[:1], pieces[1:])]
        for alike in starts.values()
        if sum("," in pieces[0].text for _, pieces in alike) >= 3
        for line, pieces in alike
    }
    return [part for line in lines for part in parted.get(line, (line,))] if parted else lines
