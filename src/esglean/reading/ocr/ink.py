"""Which pixels of a line's picture belong to its own letters."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

Ink = NDArray[np.bool_]


def find_ink(line: Image.Image) -> Ink:
    """Letters of any colour on any other, without rules and the tips of neighbouring lines."""
    pixels = np.asarray(line).astype(np.int16)
    height = len(pixels)
    rim = np.concatenate([pixels[:2].reshape(-1, 3), pixels[-2:].reshape(-1, 3)])
    paper = np.median(np.concatenate([rim, pixels[::3, ::3].reshape(-1, 3)]), axis=0)
    contrast = np.abs(pixels - paper.astype(np.int16)).sum(axis=2)
    core = contrast[height // 4 : height - height // 4]
    ink: Ink = contrast > 0.45 * np.quantile(core, 0.98)

    rules = ndimage.minimum_filter1d(ink, 2 * height + 1, axis=1, mode="constant")
    ink &= ~ndimage.maximum_filter1d(rules, 2 * height + 1, axis=1)
    labels, count = ndimage.label(ink, np.ones((3, 3)))
    is_own = np.zeros(count + 1, dtype=bool)
    for label, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        from_above = rows.start == 0 and rows.stop < 0.4 * height
        from_below = rows.stop == height and rows.start > 0.6 * height
        is_border = rows.stop - rows.start == height and columns.stop - columns.start < height / 4
        is_own[label] = not (from_above or from_below or is_border)
    own: Ink = is_own[labels]
    return own
