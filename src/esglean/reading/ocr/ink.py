"""Which pixels of a line's picture belong to its own letters."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

Ink = NDArray[np.bool_]


def find_ink(line: Image.Image) -> Ink:
    """Whatever differs from the paper, both being of any colour."""
    pixels = np.asarray(line).astype(np.int16)
    height = len(pixels)
    rim = np.concatenate([pixels[:2].reshape(-1, 3), pixels[-2:].reshape(-1, 3)])
    paper = np.median(np.concatenate([rim, pixels[::3, ::3].reshape(-1, 3)]), axis=0)
    contrast = np.abs(pixels - paper.astype(np.int16)).sum(axis=2)
    core = contrast[height // 4 : height - height // 4]
    ink: Ink = contrast > 0.45 * np.quantile(core, 0.98)
    return ink


def borders(ink: Ink) -> list[int]:
    """The columns in which the border of a cell crosses the line."""
    return [int(column) for column in np.flatnonzero(ink.all(axis=0))]


def letters_only(ink: Ink) -> Ink:
    """Without rules, borders and the tips of neighbouring lines."""
    height = len(ink)
    longer_than_a_letter = round(0.6 * height) * 2 + 1
    rules = ndimage.minimum_filter1d(ink, longer_than_a_letter, axis=1, mode="constant")
    rules[height // 3 : height - height // 3] = False  # there, it is a dash or a row of serifs
    if rules.any():
        ink = ink & ~ndimage.maximum_filter(
            rules, (3, 2 * longer_than_a_letter)
        )  # with ragged edges
    ink = ink & ~ndimage.maximum_filter1d(ink.all(axis=0), 3)
    labels, count = ndimage.label(ink, np.ones((3, 3)))
    is_own = np.zeros(count + 1, dtype=bool)
    for label, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        from_above = rows.start == 0 and rows.stop < 0.4 * height
        from_below = rows.stop == height and rows.start > 0.6 * height
        is_border = rows.stop - rows.start == height and columns.stop - columns.start < height / 4
        is_flat = columns.stop - columns.start > height and rows.stop - rows.start < height / 5
        is_rule = is_flat and not height / 3 < (rows.start + rows.stop) / 2 < 2 * height / 3
        is_own[label] = not (from_above or from_below or is_border or is_rule)
    own: Ink = is_own[labels]
    return own
