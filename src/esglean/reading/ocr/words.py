"""Cutting a line's characters into words, whose edges are those of their ink."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import numpy as np

from esglean.reading.ocr.ink import Ink
from esglean.reading.ocr.recognition import Character

UNSPACED = re.compile("[\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")


@dataclass(frozen=True, slots=True)
class Glyph:
    """A character and the columns that its ink takes."""

    character: Character
    left: int
    right: int


def place_glyphs(characters: list[Character], ink: Ink) -> list[Glyph]:
    """Two neighbours part at the widest blank between their rough places, or else halfway."""
    height, width = ink.shape
    edges = np.flatnonzero(np.diff(ink.any(axis=0), prepend=True, append=True))
    starts, ends = edges[::2], edges[1::2]  # of the blanks
    first = int(ends[0]) if len(starts) and starts[0] == 0 and ends[0] < width else 0
    last = int(starts[-1]) if len(starts) and ends[-1] == width and starts[-1] > 0 else width
    free = (starts > 0) & (ends < width)
    lefts, rights = [max(first, round(characters[0].x - height))], []
    for before, after in pairwise(characters):
        near = free & (ends > before.x) & (starts < after.x) & (starts > lefts[-1])
        # A rough place may lie in the blank beside its character: the blank's middle decides.
        middles = (starts + ends) / 2
        near &= (middles > before.x - SLACK * height) & (middles < after.x + SLACK * height)
        if near.any():
            blank = np.argmax(
                np.where(near, np.minimum(ends, after.x) - np.maximum(starts, before.x), -1)
            )
            right, left = int(starts[blank]), int(ends[blank])
        else:
            right = left = max(round((before.x + after.x) / 2), lefts[-1] + 1)
        # What lies further off is ink that was not read, such as a row of dots.
        rights.append(max(min(right, round(before.x + height)), lefts[-1] + 1))
        lefts.append(max(left, round(after.x - height), rights[-1]))
    rights.append(max(min(last, round(characters[-1].x + height)), lefts[-1] + 1))
    return [Glyph(*parts) for parts in zip(characters, lefts, rights, strict=True)]


SLACK = 0.0


def cut_words(glyphs: list[Glyph], size: float) -> list[list[Glyph]]:
    gaps = [(after.left - before.right) / size for before, after in pairwise(glyphs)]
    usual = median(gaps) if gaps else 0.0
    words = [[glyphs[0]]]
    for gap, (before, after) in zip(gaps, pairwise(glyphs), strict=True):
        if _is_break(before.character, after.character, gap, usual):
            words.append([])
        words[-1].append(after)
    return words


def _is_break(before: Character, after: Character, gap: float, usual: float) -> bool:
    """`gap` and the line's `usual` gap between letters are shares of the type's size."""
    if after.space == 1 or UNSPACED.match(before.text) or UNSPACED.match(after.text):
        return True
    if before.text.isalpha() and after.text.isalpha():
        return gap > usual + 0.2
    return gap > usual + 0.5
