"""Reading the patches of an upright picture into lines. Places are in pixels."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from PIL import Image

from esglean.reading.ocr.detection import Patch, surroundings
from esglean.reading.ocr.ink import find_ink
from esglean.reading.ocr.networks import Networks
from esglean.reading.ocr.recognition import read_characters
from esglean.reading.ocr.sizes import measure
from esglean.reading.ocr.words import Glyph, cut_words, place_glyphs

_LEGIBLE = 0.6  # the mean certainty under which a line is a signature, a stamp or a drawing
_GUTTER = 1.2  # line heights of blank, past which the next word belongs to another column


@dataclass(frozen=True)
class PixelLine:
    words: list[tuple[str, float, float]]  # text, left, right
    baseline: float
    size: float


def read_patch(patch: Patch, picture: Image.Image, networks: Networks) -> list[PixelLine]:
    if patch.is_long and patch.is_steep:
        return []
    left, top, right, bottom = surroundings(patch, picture)
    line = picture.crop((left, top, right, bottom))
    characters = read_characters(line, networks)
    if not characters or fmean(character.certainty for character in characters) < _LEGIBLE:
        return []
    ink = find_ink(line)
    lines = []
    for glyphs in _cut_at_gutters(place_glyphs(characters, ink), line.height):
        baseline, size = measure(glyphs, ink) or (0.7 * line.height, 0.7 * line.height)
        words = [
            (
                "".join(glyph.character.text for glyph in word),
                float(left + word[0].left),
                float(left + word[-1].right),
            )
            for word in cut_words(glyphs, size)
        ]
        lines.append(PixelLine(words, top + baseline, size))
    return lines


def _cut_at_gutters(glyphs: list[Glyph], height: int) -> list[list[Glyph]]:
    runs = [[glyphs[0]]]
    for before, after in pairwise(glyphs):
        if after.left - before.right > _GUTTER * height:
            runs.append([])
        runs[-1].append(after)
    return runs
