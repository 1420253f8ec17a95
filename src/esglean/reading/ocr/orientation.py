"""Setting a picture upright: quarter turns first, then the scanner's skew."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image

from esglean.reading.ocr.detection import Patch, find_patches, surroundings, text_map, untangled
from esglean.reading.ocr.networks import Network, Networks

_SAMPLE = (192, 48)  # the size that the classifier takes
_SAMPLES = 16
_LEAST_SKEW = math.radians(0.05)  # under half a point across a page
_MUCH_SKEW = math.radians(1)


@dataclass(frozen=True)
class UprightPicture:
    picture: Image.Image
    patches: list[Patch]
    turns: int
    skew: float  # radians clockwise, about the picture's centre, that were taken out


def set_upright(picture: Image.Image, networks: Networks) -> UprightPicture:
    likelihoods = text_map(picture, networks.detector)
    patches = find_patches(likelihoods, picture)
    turns = 0
    if _is_sideways(patches):
        picture, turns = picture.transpose(Image.Transpose.ROTATE_90), 1
        likelihoods = likelihoods.transpose(Image.Transpose.ROTATE_90)
        patches = find_patches(likelihoods, picture)
    skew = _skew(patches)
    if skew:
        picture = _levelled(picture, skew, "white")
        likelihoods = _levelled(likelihoods, skew, 0)
        patches = find_patches(likelihoods, picture)
    if _is_upside_down(picture, patches, networks.classifier):
        picture, turns = picture.transpose(Image.Transpose.ROTATE_180), turns + 2
    if turns or abs(skew) > _MUCH_SKEW:  # the detector is at its best on upright text
        patches = find_patches(text_map(picture, networks.detector), picture)
    return UprightPicture(picture, untangled(patches, picture, networks.detector), turns, skew)


def _is_sideways(patches: list[Patch]) -> bool:
    long = [patch for patch in patches if patch.is_long]
    return sum(patch.length * (1 if patch.is_steep else -1) for patch in long) > 0


def _skew(patches: list[Patch]) -> float:
    lines = [patch for patch in patches if patch.is_long and not patch.is_steep]
    if not lines:
        return 0.0
    # A line's angle is the surer, the longer it is.
    weights = [(line.length / line.thickness) ** 2 for line in lines]
    angles = [line.angle for line in lines]
    skew = float(np.quantile(angles, 0.5, weights=weights, method="inverted_cdf"))
    # One short line slopes by the shape of its letters alone.
    return skew if abs(skew) > max(_LEAST_SKEW, 0.2 / math.sqrt(sum(weights))) else 0.0


def _levelled(picture: Image.Image, skew: float, background: str | int) -> Image.Image:
    return picture.rotate(math.degrees(skew), Image.Resampling.BILINEAR, fillcolor=background)


def _is_upside_down(picture: Image.Image, patches: list[Patch], classifier: Network) -> bool:
    """The longest lines vote. Each is shown both ways up, which cancels the classifier's bias."""
    lines = [patch for patch in patches if not patch.is_steep]
    votes = 0.0
    for patch in sorted(lines, key=lambda line: -line.length / line.thickness)[:_SAMPLES]:
        left, top, right, bottom = surroundings(patch, picture)
        box = (left, top, min(right, left + 5 * (bottom - top)), bottom)
        sample = np.asarray(picture.resize(_SAMPLE, Image.Resampling.BILINEAR, box))
        votes += float(classifier(sample)[1] - classifier(sample[::-1, ::-1])[1])
    return votes > 0.5
