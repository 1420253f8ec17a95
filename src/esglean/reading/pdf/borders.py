"""Parting a piece of text where a cell ends inside it."""

import re
from bisect import bisect_left
from dataclasses import replace

from esglean.reading.pdf.pieces import Piece
from esglean.reading.pdf.rules import Rules

# Unlike the groups of "1 234 567", each of these is a whole number.
_WHOLE_NUMBER = r"(?:\d+[.,]\d[\d.,]*%?|\d+%|\d{4})"
NUMBERS = re.compile(rf"{_WHOLE_NUMBER}(?: {_WHOLE_NUMBER}){{1,30}}")


def without_pattern(rules: Rules, pieces: list[Piece]) -> Rules:
    """Upright lines that often pass through letters are a pattern behind the text, not borders."""
    balance = 0
    for piece in pieces if rules.down else ():
        first = bisect_left(rules.down, (piece.left + 1, 0, 0))
        for at, top, bottom in rules.down[first : first + 3]:
            if at < piece.right - 1 and top < piece.baseline < bottom and piece.edges is not None:
                index = min(int(piece.edges[:, 1].searchsorted(at)), len(piece.text) - 1)
                balance += 1 if piece.edges[index, 0] < at else -1
    return replace(rules, down=[]) if balance > 2 else rules


def cells_in(piece: Piece, rules: Rules) -> list[Piece]:
    """Cells may stand no further apart than words. A border, or their being numbers, parts them."""
    text = piece.text
    if piece.edges is None or " " not in text:
        return [piece]
    is_row = text[-1] in "0123456789%" and NUMBERS.fullmatch(text)
    if is_row or (
        rules.down and rules.part(piece.left + 1, piece.right - 1, piece.baseline, piece.size)
    ):
        for space in (match.start() for match in re.finditer(" ", text)):
            left, right = piece.right_of(space - 1), piece.left_of(space + 1)
            if is_row or rules.part(left, right, piece.baseline, piece.size):
                first, rest = piece.split(space)
                return [first, *cells_in(rest, rules)]
    return [piece]
