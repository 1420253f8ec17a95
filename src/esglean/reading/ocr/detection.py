"""Where on a picture there is text."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy import ndimage

from esglean.reading.ocr.networks import Network

_STRIDE = 32  # the detector takes sides that are multiples of this
_SHRINK = 0.5  # finding lines takes fewer pixels than reading them
_MOST_PIXELS = 2.5e6  # its memory grows with these
_LIKELY, _SURE = 0.2, 0.45  # that a pixel is text, and that a whole patch is
_MARGIN = 0.8  # of a long patch's height; more of it makes the letters too small to read well

Box = tuple[int, int, int, int]  # left, top, right, bottom


@dataclass(frozen=True)
class Patch:
    """The core of a run of text, in pixels. The detector marks less than the letters' height."""

    left: float
    top: float
    right: float
    bottom: float
    length: float
    thickness: float
    angle: float  # of its long side, in radians clockwise from the horizontal

    @property
    def is_long(self) -> bool:
        return self.length > 4 * self.thickness

    @property
    def is_steep(self) -> bool:
        return abs(self.angle) > math.pi / 4


def text_map(picture: Image.Image, detector: Network) -> Image.Image:
    """How likely each pixel is to be text, on a smaller copy of the picture."""
    shrink = min(_SHRINK, math.sqrt(_MOST_PIXELS / (picture.width * picture.height)))
    width, height = (max(round(side * shrink / _STRIDE), 1) * _STRIDE for side in picture.size)
    small = picture.resize((width, height), Image.Resampling.BICUBIC)
    return Image.fromarray(detector(np.asarray(small))[0])


def find_patches(likelihoods: Image.Image, picture: Image.Image) -> list[Patch]:
    values = np.asarray(likelihoods)
    across, down = picture.width / likelihoods.width, picture.height / likelihoods.height
    labels, _ = ndimage.label(values > _LIKELY, np.ones((3, 3)))
    patches = []
    for label, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        inside = labels[rows, columns] == label
        y, x = np.nonzero(inside)
        if len(x) < 6 or values[rows, columns][inside].mean() < _SURE:
            continue
        x, y = (x + columns.start + 0.5) * across, (y + rows.start + 0.5) * down
        (xx, xy), (_, yy) = np.cov(x, y, bias=True) + np.diag([across**2, down**2]) / 12
        spread = math.hypot(xx - yy, 2 * xy)
        # A bar of side s has the variance s²/12 along that side. Unlike a bounding box, this is
        # not thrown by a stray pixel.
        length, thickness = (math.sqrt(6 * (xx + yy + sign * spread)) for sign in (1, -1))
        middle, half = float(y.mean()), math.sqrt(3 * yy)
        left, right = columns.start * across, columns.stop * across
        angle = math.atan2(2 * xy, xx - yy) / 2
        patches.append(Patch(left, middle - half, right, middle + half, length, thickness, angle))
    return patches


def surroundings(patch: Patch, picture: Image.Image) -> Box:
    """The box that holds the patch's letters whole."""
    width, height = patch.right - patch.left, patch.bottom - patch.top
    margin = _MARGIN * width * height / (width + height)
    return (
        max(round(patch.left - 1.2 * margin), 0),
        max(round(patch.top - margin), 0),
        min(round(patch.right + 1.2 * margin), picture.width),
        min(round(patch.bottom + margin), picture.height),
    )
