"""Places on a page. Layout works in the frame in which the text is upright, with y running down."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import pypdfium2
from numpy.typing import NDArray

Rectangle = tuple[float, float, float, float]
Floats = NDArray[np.float64]
_Coordinate = TypeVar("_Coordinate", float, Floats)

SLANTED = 4  # in place of a number of quarter turns, for text at any other angle


@dataclass(frozen=True, slots=True)
class Sheet:
    """A page's number, and its size as displayed."""

    number: int
    width: float
    height: float

    def upright(
        self, x: _Coordinate, y: _Coordinate, turns: int
    ) -> tuple[_Coordinate, _Coordinate]:
        """A displayed point, in the frame of text that is `turns` quarter turns clockwise."""
        match turns:
            case 1:
                return y, self.width - x
            case 2:
                return self.width - x, self.height - y
            case 3:
                return self.height - y, x
        return x, y

    def displayed(self, box: Rectangle, turns: int) -> Rectangle:
        """The reverse of `upright`, for a box."""
        x0, y0, x1, y1 = box
        match turns:
            case 1:
                return self.width - y1, x0, self.width - y0, x1
            case 2:
                return self.width - x1, self.height - y1, self.width - x0, self.height - y0
            case 3:
                return y0, self.height - x1, y1, self.height - x0
        return box


class Display:
    """From the file's own coordinates to those of the page as displayed, cropped and rotated."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._crop = page.get_bbox()
        self.turns = page.get_rotation() // 90

    def points(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        left, bottom, right, top = self._crop
        match self.turns:
            case 0:
                return x - left, top - y
            case 1:
                return y - bottom, x - left
            case 2:
                return right - x, y - bottom
        return top - y, right - x

    def boxes(self, corners: Floats) -> Floats:
        """Rows of two opposite corners, as rows of x0, y0, x1, y1."""
        xa, ya = self.points(corners[:, 0], corners[:, 1])
        xb, yb = self.points(corners[:, 2], corners[:, 3])
        return ordered(xa, ya, xb, yb)


def ordered(xa: Floats, ya: Floats, xb: Floats, yb: Floats) -> Floats:
    low, high = np.minimum, np.maximum
    return np.array([low(xa, xb), low(ya, yb), high(xa, xb), high(ya, yb)]).T


def enclosing(boxes: list[Rectangle]) -> Rectangle:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return min(x0), min(y0), max(x1), max(y1)
