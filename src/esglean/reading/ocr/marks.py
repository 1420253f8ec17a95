"""Small marks that the networks overlook or mistake: bullets, leaders and Chinese full stops."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from esglean.reading.ocr.detection import Box
from esglean.reading.ocr.ink import Ink, find_ink, letters_only
from esglean.reading.ocr.lookalikes import is_chinese
from esglean.reading.ocr.recognition import Character
from esglean.reading.ocr.words import Glyph

_DOTS = frozenset("·•．.°")
_FAINT = 30  # grey levels: leaders are often printed lighter than the text


def with_marks(box: Box, boxes: NDArray[np.int_], picture: Image.Image) -> Box:
    """Widens a line's box to a lone mark just before or after it, unless one of `boxes` has it."""
    left, top, right, bottom = box
    height, middle = bottom - top, (top + bottom) / 2
    level = boxes[(boxes[:, 1] < middle) & (boxes[:, 3] > middle)]
    # Half of the way to a neighbour is its own, so that no mark is read twice.
    start = max([0, left - 2 * height, *((level[level[:, 0] < left, 2] + left) // 2)])
    end = min([picture.width, right + height, *((level[level[:, 2] > right, 0] + right) // 2)])
    start, end = int(min(start, left)), int(max(end, right))
    ink = letters_only(find_ink(picture.crop((start, top, end, bottom))))
    before, after = _reach(ink[:, : left - start][:, ::-1]), _reach(ink[:, right - start :])
    return max(left - before, start), top, min(right + after, end), bottom


def _reach(beside: Ink) -> int:
    """The columns that it takes to include the ink beside a line, if that is one small mark."""
    height, width = beside.shape
    rows, columns = np.nonzero(beside)
    if len(rows) < (height / 10) ** 2 or columns.max() == width - 1:
        return 0
    is_small = max(np.ptp(rows), np.ptp(columns)) < 0.6 * height
    return int(columns.max()) + height // 6 if is_small else 0


def without_leader(characters: list[Character], box: Box, picture: Image.Image) -> list[Character]:
    """The first dots of a row that leads on to a figure would pass for a full stop."""
    kept = len("".join(character.text for character in characters).rstrip(".…"))
    _, top, right, bottom = box
    height = bottom - top
    if kept == len(characters) or right + 2 * height > picture.width:
        return characters
    beyond = np.asarray(picture.crop((right, top, right + 2 * height, bottom)).convert("L"))
    marked = np.abs(beyond - np.median(beyond, axis=1, keepdims=True)) > _FAINT
    above = marked[height // 4 : height // 2].any()
    _, dots = ndimage.label(marked[height // 2 :])
    return characters[:kept] if dots >= 4 and not above else characters


def with_full_stops(glyphs: list[Glyph], ink: Ink) -> list[Glyph]:
    """Taiwan centres its full stop, which is then read as a dot. But it is hollow."""
    mended = list(glyphs)
    for index, glyph in enumerate(glyphs[1:], 1):
        before = glyphs[index - 1].character.text
        if glyph.character.text in _DOTS and (is_chinese(before) or before in "」）"):
            mark = ink[:, glyph.left : glyph.right]
            if "。" in glyph.character.rivals or (ndimage.binary_fill_holes(mark) & ~mark).any():
                mended[index] = replace(glyph, character=replace(glyph.character, text="。"))
    return mended
