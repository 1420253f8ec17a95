"""A paragraph into units, each with one box for every line that it touches."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

from esglean.reading.pdf.hyphens import Spellings
from esglean.reading.pdf.lines import BULLETS, LEADER, Line, gap, is_unspaced
from esglean.reading.pdf.paragraphs import Paragraph
from esglean.reading.pdf.words import Word, enclosing
from esglean.reading.sentences import sentence_starts
from esglean.report import Box

_LEADING_BULLET = re.compile(rf"^(?:[{BULLETS}]\s*|[>–—−-] (?=\D))+")


@dataclass(slots=True)
class _Piece:
    """A word as it reads in the running text, with what follows it."""

    text: str
    word: Word
    line: Line


def cut_units(paragraph: Paragraph, spellings: Spellings) -> Iterator[tuple[str, tuple[Box, ...]]]:
    pieces = _pieces(paragraph, spellings)
    cuts = [0, len(pieces)]
    if not paragraph.is_row and not LEADER.search(paragraph.lines[-1].text):
        starts = set(sentence_starts("".join(piece.text for piece in pieces)))
        ends = accumulate(len(piece.text) for piece in pieces)
        # Only between words: "example.com/Report" is not two sentences.
        cuts[1:1] = [index for index, end in enumerate(ends, start=1) if end in starts]
    for start, end in pairwise(cuts):
        text = _LEADING_BULLET.sub("", "".join(piece.text for piece in pieces[start:end]))
        text = " ".join(LEADER.sub(" ", text).split())
        if any(map(str.isalnum, text)):
            yield text, tuple(_boxes(pieces[start:end]))


def _pieces(paragraph: Paragraph, spellings: Spellings) -> list[_Piece]:
    cells = [cell for line in paragraph.lines for cell in line.cells]
    pieces = [
        _Piece(word.text, word, line) for line in paragraph.lines + cells for word in line.words
    ]
    for piece, following in pairwise(pieces):
        if piece.line is following.line:
            piece.text += gap(piece.word, following.word)
        elif following.line in cells:
            piece.text += " "
        else:
            piece.text = _at_line_end(piece.text, following.text, spellings)
    for piece in pieces:
        piece.text = piece.text.replace("\xad", "")
    return pieces


def _at_line_end(word: str, following: str, spellings: Spellings) -> str:
    if word.endswith("-") and len(word) > 1:
        return word[:-1] + spellings.joint(word[:-1], following)
    if word.endswith("\xad") or is_unspaced(word[-1]) or is_unspaced(following[0]):
        return word
    return word + " "


def _boxes(pieces: list[_Piece]) -> Iterator[Box]:
    for line, run in groupby(pieces, key=lambda piece: piece.line):
        x0, y0, x1, y1 = enclosing([piece.word.box for piece in run])
        yield Box(line.words[0].page, (_tenth(x0), _tenth(y0), _tenth(x1), _tenth(y1)))


def _tenth(value: float) -> float:
    return int(value * 10) / 10  # downwards, so that a box never leaves its page
