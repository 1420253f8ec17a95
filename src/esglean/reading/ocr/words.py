"""Cutting a line's characters into words, whose edges are those of their ink."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import numpy as np

from esglean.reading.ocr.ink import Ink
from esglean.reading.ocr.recognition import Character

UNSPACED = re.compile("[\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")

_LIKELY_SPACE = 0.05
_LAG = 0.25  # line heights by which the recogniser may be late with a character


@dataclass(frozen=True, slots=True)
class Glyph:
    """A character and the columns that its ink takes."""

    character: Character
    left: int
    right: int


def place_glyphs(characters: list[Character], ink: Ink) -> list[Glyph]:
    """Two neighbours part at the widest blank between their rough places, or else halfway."""
    height, width = ink.shape
    middle = ink[height // 7 : height - height // 7]  # beyond it lie the remains of rules
    inked = np.flatnonzero(middle.any(axis=0)).tolist() or [0, width - 1]
    blanks = [(before + 1, after) for before, after in pairwise(inked) if after > before + 1]
    neighbours = list(pairwise(characters))
    partings: dict[int, tuple[int, int]] = {}
    # Spaces choose first: the rough place of a thin letter often lies in the space after it.
    for index in sorted(range(len(neighbours)), key=lambda index: -neighbours[index][1].space):
        before, after = neighbours[index]
        start = before.x - _LAG * height * (after.space > _LIKELY_SPACE)
        near = [blank for blank in blanks if blank[1] > start and blank[0] < after.x]
        if near:
            partings[index] = max(near, key=lambda b: min(b[1], after.x) - max(b[0], start))
            blanks.remove(partings[index])
        else:
            partings[index] = (round((before.x + after.x) / 2),) * 2

    # Ink beyond a wide blank at either end was not read, and is no part of the line.
    wide = [blank for blank in blanks if blank[1] - blank[0] > height / 4]
    first = max((end for _, end in wide if end <= characters[0].x), default=inked[0])
    last = min((start for start, _ in wide if start >= characters[-1].x), default=inked[-1] + 1)
    edges = [first, *sorted(x for parting in partings.values() for x in parting), last]
    glyphs = []
    for character, left, right in zip(characters, edges[::2], edges[1::2], strict=True):
        # What lies further off is ink that was not read, such as a row of dots.
        left = min(max(left, round(character.x - height)), width - 1)
        right = max(min(right, round(character.x + height)), left + 1)
        glyphs.append(Glyph(character, left, right))
    return glyphs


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
    # The recogniser drops spaces now and then, but the paper still shows them. Digits and stops
    # stand loosely in their places, so it takes a wider gap to part them.
    if after.space > _LIKELY_SPACE or (before.text.isalpha() and after.text.isalpha()):
        return gap > usual + 0.2
    return gap > usual + 0.5
