"""Reading the patches of an upright picture into lines. Places are in pixels."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

import numpy as np
from PIL import Image

from esglean.reading.ocr.detection import Box, Patch, surroundings
from esglean.reading.ocr.ink import borders, find_ink, letters_only
from esglean.reading.ocr.lookalikes import is_chinese
from esglean.reading.ocr.marks import with_full_stops, with_marks, without_leader
from esglean.reading.ocr.networks import Networks
from esglean.reading.ocr.recognition import Character, read_characters
from esglean.reading.ocr.sizes import CHINESE_HEIGHT, measure
from esglean.reading.ocr.words import Glyph, cut_words, place_glyphs

_LEGIBLE = 0.6  # the mean certainty under which a line is a signature, a stamp or a drawing
_NO_ICON = 0.8  # most icons look a little like some letter or Chinese character
_GUTTER = 1.2  # line heights of blank, past which the next word belongs to another column


@dataclass(frozen=True)
class PixelLine:
    words: list[list[Glyph]]
    left: int  # the column from which the glyphs count theirs
    baseline: float
    size: float


def read_lines(picture: Image.Image, patches: list[Patch], networks: Networks) -> list[PixelLine]:
    boxes = [surroundings(patch, picture) for patch in patches]
    all_boxes = np.array(boxes)
    lines = []
    for patch, box in zip(patches, boxes, strict=True):
        is_tall = patch.is_steep and patch.length > 1.6 * patch.thickness
        if is_tall and (stack := _read_downwards(box, picture, networks)):
            lines += stack
        elif not (patch.is_steep and patch.is_long):  # that is a tab in the margin, or an axis
            lines += _read_across(with_marks(box, all_boxes, picture), picture, networks)
    return lines


def _read_across(box: Box, picture: Image.Image, networks: Networks) -> list[PixelLine]:
    line = picture.crop(box)
    characters = without_leader(read_characters(line, networks), box, picture)
    if not _is_legible(characters):
        return []
    all_ink = find_ink(line)
    ink = letters_only(all_ink)
    placed = with_full_stops(place_glyphs(characters, ink), ink)
    lines = []
    for glyphs in _cut_into_cells(placed, line.height, borders(all_ink)):
        baseline, size = measure(glyphs, ink) or (0.75 * line.height, 0.75 * line.height)
        lines.append(PixelLine(cut_words(glyphs, size), box[0], box[1] + baseline, size))
    return lines


def _read_downwards(box: Box, picture: Image.Image, networks: Networks) -> list[PixelLine]:
    """Chinese stacked in a narrow cell, as one line for each character."""
    line = picture.crop(box).transpose(Image.Transpose.ROTATE_90)  # as the recogniser learnt it
    characters = read_characters(line, networks)
    chinese = sum(is_chinese(character.text) for character in characters)
    if chinese < max(2, len(characters) / 2) or not _is_legible(characters):
        return []
    ink = letters_only(find_ink(line))
    columns = np.flatnonzero(ink[::-1].any(axis=1)).tolist() or [0, line.height - 1]
    left, right = columns[0], columns[-1] + 1
    size = (right - left) / CHINESE_HEIGHT
    return [
        PixelLine(
            [[Glyph(glyph.character, left, right)]],
            box[0],
            box[1] + (glyph.left + glyph.right) / 2 + 0.35 * size,
            size,
        )
        for glyph in place_glyphs(characters, ink)
    ]


def _is_legible(characters: list[Character]) -> bool:
    if len(characters) == 1 and characters[0].text.isalpha():
        return characters[0].certainty >= _NO_ICON
    return bool(characters) and fmean(character.certainty for character in characters) >= _LEGIBLE


def _cut_into_cells(glyphs: list[Glyph], height: int, borders: list[int]) -> list[list[Glyph]]:
    runs = [[glyphs[0]]]
    for before, after in pairwise(glyphs):
        is_parted = any(before.right <= border < after.left for border in borders)
        if is_parted or after.left - before.right > _GUTTER * height:
            runs.append([])
        runs[-1].append(after)
    return runs
