"""Pieces into lines. A line stops at a gutter or a cell's edge, so it never spans two columns."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median

from esglean.reading.pdf.borders import NUMBERS, cells_in, without_pattern
from esglean.reading.pdf.geometry import SLANTED, Sheet
from esglean.reading.pdf.lines import WIDEST_SPACE, Line, is_unspaced, shared_size
from esglean.reading.pdf.marks import MARKER, WIDEST_INDENT, indent_after
from esglean.reading.pdf.mending import mend
from esglean.reading.pdf.openings import (
    is_drop_cap,
    with_drop_caps,
    with_list_numbers,
    with_values_apart,
)
from esglean.reading.pdf.pieces import Piece
from esglean.reading.pdf.rules import Rules

_WIDEST_JUSTIFIED_SPACE = 2.5
_NARROWEST_CELL_GAP = 0.5
_SECTION_NUMBER = re.compile(r"\d\d?(?:\.\d\d?){1,4}\.?")
_NOTE_NUMBER = re.compile(r"\d\d?|([a-z])\1?|[*†‡]+")


def build_lines(pieces: list[Piece], rules: Rules, sheet: Sheet) -> list[Line]:
    rules = without_pattern(rules, pieces)
    pieces = [part for piece in pieces for part in cells_in(piece, rules)]
    groups: list[list[Piece]] = []
    for run in _runs(pieces):
        groups += _split_at_gaps(run, rules) if len(run) > 1 else [run]
    lines = mend([Line(group, drawn, sheet) for drawn, group in enumerate(groups)], rules)
    lines = with_values_apart(with_list_numbers(with_drop_caps(lines)))
    for line in lines if rules.dots else ():
        first = bisect_left(rules.dots, [line.baseline - 0.6 * line.size])
        if level := rules.dots[first : bisect_left(rules.dots, [line.baseline], first)]:
            line.dotted |= any(0.3 < (line.left - x) / line.size < 2.2 for _, x in level)
    return lines


def _runs(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """Pieces drawn one after another along one baseline."""
    for turns, alike in groupby(pieces, key=attrgetter("turns")):
        last, *rest = alike
        if turns == SLANTED:
            yield from ([piece] for piece in _slanted([last, *rest]))
            continue
        run = [last]
        for piece in rest:
            size = piece.size if piece.size > last.size else last.size
            is_level = abs(piece.baseline - last.baseline) < 0.55 * size
            # The letters of a ligature all have its box.
            steps_back = piece.left < last.right - 0.5 * size and piece.left != last.left
            if steps_back or not is_level or (size > piece.size and is_drop_cap(last, piece)):
                yield run
                run = []
            run.append(last := piece)
        yield run


def _slanted(letters: list[Piece]) -> Iterator[Piece]:
    """A watermark or a label round a circle, as one piece that covers all its letters."""
    groups = [letters[:1]]
    for last, letter in pairwise(letters):
        if abs(letter.left - last.left) + abs(letter.baseline - last.baseline) > 3 * last.size:
            groups.append([])
        groups[-1].append(letter)
    for group in groups:
        text = "".join(" " * letter.spaced + letter.text for letter in group).strip()
        left, right = min(one.left for one in group), max(one.right for one in group)
        top = min(one.baseline - 0.85 * one.size for one in group)
        size = (max(one.baseline + 0.25 * one.size for one in group) - top) / 1.1
        yield Piece(text, left, right, top + 0.85 * size, size, SLANTED)


def _split_at_gaps(run: list[Piece], rules: Rules) -> Iterator[list[Piece]]:
    gaps = [(b.left - a.right) / shared_size(a.size, b.size) for a, b in pairwise(run)]
    stretched = _justified_space(run, gaps)
    start = 0
    for index, distance in enumerate(gaps):
        if distance < 0.1:
            continue
        before, after = run[index], run[index + 1]
        if index == start and MARKER.fullmatch(before.text) and not _is_number(after.text):
            apart = distance > (WIDEST_INDENT if start == 0 else indent_after(before.text))
        elif index == 0 and _NOTE_NUMBER.fullmatch(before.text) and len(after.text) > 25:
            apart = distance > 1.2 * WIDEST_INDENT or before.size > 1.1 * after.size
        elif index == 0 and _SECTION_NUMBER.fullmatch(before.text) and after.text[0].isupper():
            apart = distance > WIDEST_INDENT
        elif index == start and before.text == "$" and _is_number(after.text):
            apart = distance > 2 * WIDEST_INDENT  # accounts set the sign at the cell's left
        elif before.text[-1] in "0123456789%)" and _is_number(after.text):
            is_row = not stretched and NUMBERS.fullmatch(f"{before.text} {after.text}")
            apart = bool(is_row) or distance > (stretched or _NARROWEST_CELL_GAP)
        else:
            apart = distance > max(stretched, WIDEST_SPACE)
        if apart or rules.part(before.right, after.left, after.baseline, after.size):
            yield run[start : index + 1]
            start = index + 1
    yield run[start:]


def _justified_space(run: list[Piece], gaps: list[float]) -> float:
    """Justified prose stretches all its spaces alike; so does a row, but that is numbers."""
    wide = [gap for gap in gaps if gap > 0.3]
    is_even = len(wide) == 2 and abs(wide[0] - wide[1]) < 0.02 and run[-1].text[0].isalpha()
    if (len(wide) < 3 and not is_even) or sum(
        piece.text[0].isalpha() for piece in run
    ) <= 0.6 * len(run):
        return 0.0
    spaces = sum(piece.text.count(" ") for piece in run)
    if spaces > len(wide) / 2:
        return 0.0
    is_prose = any(piece.text[0].islower() for piece in run[1:])
    is_spread = all(len(piece.text) == 1 and is_unspaced(piece.text) for piece in run)
    return min(1.3 * median(wide), _WIDEST_JUSTIFIED_SPACE) if is_prose or is_spread else 0.0


def _is_number(text: str) -> bool:
    return len(text) < 16 and not any(map(str.isalpha, text))
