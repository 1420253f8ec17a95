"""A line's baseline and type size, from the ink of the letters whose shape is known."""

import string
from statistics import median

import numpy as np

from esglean.reading.ocr.ink import Ink
from esglean.reading.ocr.words import UNSPACED, Glyph

_TALL = frozenset(string.ascii_uppercase + string.digits + "bdfhkl")
_SHORT = frozenset("acegmnopqrsuvwxyz")
_STANDING = (_TALL | _SHORT | set("it")) - set("gpqyfJQ")
# Shares of the size in common typefaces.
_TALL_HEIGHT, _SHORT_HEIGHT, CHINESE_HEIGHT, _CHINESE_DEPTH = 0.72, 0.52, 0.92, 0.1
_SAME_TYPE = 0.06  # two readings of one size differ by up to this share, on long lines


def measure(glyphs: list[Glyph], ink: Ink) -> tuple[float, float] | None:
    """The baseline's row and the size in pixels. None for a dash, a bullet or the like."""
    extents = []
    for glyph in glyphs:
        rows = np.flatnonzero(ink[:, glyph.left : glyph.right].any(axis=1))
        if len(rows):
            extents.append((glyph.character.text, int(rows[0]), int(rows[-1]) + 1))
    chinese = [extent for extent in extents if extent[0].isalpha() and UNSPACED.match(extent[0])]
    feet = [bottom for text, _, bottom in extents if text in _STANDING]
    if chinese and 4 * len(chinese) >= len(feet):
        top = float(np.quantile([top for _, top, _ in chinese], 0.3))
        bottom = float(np.quantile([bottom for _, _, bottom in chinese], 0.7))
        size = (bottom - top) / CHINESE_HEIGHT
        return (bottom - _CHINESE_DEPTH * size, size) if size > 0.3 * len(ink) else None
    if feet:
        baseline = median(feet)
        for letters, share in (_TALL, _TALL_HEIGHT), (_SHORT, _SHORT_HEIGHT):
            heights = [baseline - top for text, top, _ in extents if text in letters]
            if heights and median(heights) > 0.15 * len(ink):
                return baseline, _middle_mean(heights) / share
    return None


def _middle_mean(values: list[float]) -> float:
    """As deaf to strays as the median, but finer than a pixel."""
    middle = median(values)
    return float(
        np.mean([value for value in values if abs(value - middle) <= 0.1 * middle] or middle)
    )


def even_out(sizes: list[float], lengths: list[int]) -> list[float]:
    """Gives sizes that differ only by the error of measuring the same value, commonest first."""
    logs, weight = np.log(sizes), np.array(lengths, dtype=float)
    # Small type is measured to a pixel at best, and a short line by few letters.
    error = np.maximum(_SAME_TYPE, 1.5 / np.array(sizes)) + 0.15 / np.sqrt(weight)
    even = np.zeros(len(sizes))
    while (left := np.flatnonzero(even == 0)).size:
        candidates = np.unique(logs[left].round(2))
        closeness = np.maximum(1 - np.abs(candidates[:, None] - logs[left]) / _SAME_TYPE, 0)
        commonest = candidates[np.argmax(closeness @ weight[left])]
        same = left[np.abs(logs[left] - commonest) <= error[left]]
        even[same] = np.exp(np.average(logs[same], weights=weight[same]))
    return [float(size) for size in even]
