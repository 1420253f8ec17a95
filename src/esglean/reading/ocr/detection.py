"""Where on a picture there is text."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from esglean.reading.ocr.memory import release_freed_memory
from esglean.reading.ocr.networks import Network
from esglean.reading.ocr.rendering import Pixels

_STRIDE = 32  # the detector takes sides that are multiples of this
_SHRINK = 0.5  # finding lines takes fewer pixels than reading them
_MOST_PIXELS = 2.5e6
_PIXELS_AT_ONCE = 1.2e6  # an A4 page; the detector takes 170 bytes for each
_OVERLAP = 2 * _STRIDE  # what it is shown beyond each end of a strip
_LIKELY, _SURE = 0.2, 0.45  # that a pixel is text, and that a whole patch is
_FEWEST_PIXELS = 6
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
    is_tangled: bool  # it has a branch or a slit, as no single line has

    @property
    def is_long(self) -> bool:
        return self.length > 4 * self.thickness

    @property
    def is_steep(self) -> bool:
        return abs(self.angle) > math.pi / 4

    def holds(self, other: "Patch") -> bool:
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def moved(self, x: int, y: int) -> "Patch":
        return replace(
            self, left=self.left + x, top=self.top + y, right=self.right + x, bottom=self.bottom + y
        )


def text_map(picture: Image.Image, detector: Network, shrink: float = _SHRINK) -> Image.Image:
    """How likely each pixel is to be text, on a smaller copy of the picture."""
    shrink = min(shrink, math.sqrt(_MOST_PIXELS / (picture.width * picture.height)))
    width, height = (max(round(side * shrink / _STRIDE), 1) * _STRIDE for side in picture.size)
    small = picture.resize((width, height), Image.Resampling.BICUBIC)
    return Image.fromarray(_in_strips(np.asarray(small), detector))


def _in_strips(pixels: Pixels, detector: Network) -> NDArray[np.float32]:
    """A large picture is cut across its longer side, and the strips' maps are joined."""
    rows, columns = pixels.shape[:2]
    axis, length = int(columns > rows), max(rows, columns)
    strips = math.ceil(rows * columns / _PIXELS_AT_ONCE)
    step = math.ceil(length / strips / _STRIDE) * _STRIDE
    maps = []
    for start in range(0, length, step):
        first, end = max(start - _OVERLAP, 0), min(start + step, length)
        shown = pixels.take(range(first, min(end + _OVERLAP, length)), axis)
        release_freed_memory()
        maps.append(detector(shown)[0].take(range(start - first, end - first), axis))
    return np.concatenate(maps, axis)


def find_patches(likelihoods: Image.Image, picture: Image.Image) -> list[Patch]:
    values = np.asarray(likelihoods)
    across, down = picture.width / likelihoods.width, picture.height / likelihoods.height
    labels, _ = ndimage.label(values > _LIKELY, np.ones((3, 3)))
    patches = []
    for label, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        inside = labels[rows, columns] == label
        if inside.sum() >= _FEWEST_PIXELS and values[rows, columns][inside].mean() >= _SURE:
            patches.append(_patch(inside, columns.start, rows.start, across, down))
    return patches


def untangled(patches: list[Patch], picture: Image.Image, detector: Network) -> list[Patch]:
    """Closely set small lines run together on the map. A look at full size tells them apart."""
    kept = [patch for patch in patches if not patch.is_tangled]
    for tangle in (patch for patch in patches if patch.is_tangled):
        left, top, right, bottom = surroundings(tangle, picture)
        part = picture.crop((left, top, right, bottom))
        closer = [
            patch.moved(left, top) for patch in find_patches(text_map(part, detector, 1), part)
        ]
        new = [p for p in closer if tangle.holds(p) and not any(old.holds(p) for old in kept)]
        kept += new if len(new) > 1 else [tangle]
    return kept


def _patch(mask: NDArray[np.bool_], column: int, row: int, across: float, down: float) -> Patch:
    """From a part of the map, each pixel of which is `across` by `down` pixels of the picture."""
    rows, columns = np.nonzero(mask)
    x, y = (columns + column + 0.5) * across, (rows + row + 0.5) * down
    (xx, xy), (_, yy) = np.cov(x, y, bias=True) + np.diag([across**2, down**2]) / 12
    spread = math.hypot(xx - yy, 2 * xy)
    # A bar of side s has the variance s²/12 along that side. Unlike a bounding box, this is not
    # thrown by a stray pixel.
    length, thickness = (math.sqrt(6 * (xx + yy + sign * spread)) for sign in (1, -1))
    middle, half = float(y.mean()), math.sqrt(3 * yy)
    heights = mask.sum(axis=0)
    spans = len(mask) - mask.argmax(axis=0) - mask[::-1].argmax(axis=0)
    is_tangled = bool(heights.max() > 1.6 * np.median(heights) or np.mean(spans > heights) > 0.2)
    if is_tangled:
        middle, half = (row + len(mask) / 2) * down, len(mask) / 2 * down
    left, right = column * across, (column + len(heights)) * across
    angle = math.atan2(2 * xy, xx - yy) / 2
    return Patch(left, middle - half, right, middle + half, length, thickness, angle, is_tangled)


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
