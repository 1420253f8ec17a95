"""From a box on the page as displayed to its four corners in the PDF's own space."""

import math

import pypdfium2
from pypdfium2 import raw

from esglean.export.pdf.highlights import Rectangle

Point = tuple[float, float]

_SIDEWAYS = 3  # with no text layer to ask, a box this much taller than wide is read upwards


class Quads:
    def __init__(self, page: pypdfium2.PdfPage, text_page: pypdfium2.PdfTextPage) -> None:
        self._crop: Rectangle = page.get_bbox()
        self._page_turns: int = page.get_rotation() // 90
        self._text = text_page

    def of(self, box: Rectangle) -> list[Point]:
        """Top left, top right, bottom left and bottom right, as the text reads: the order that
        viewers expect, and by which they round a highlight's ends."""
        x0, y0, x1, y1 = box
        clockwise = [self._point(*corner) for corner in ((x0, y0), (x1, y0), (x1, y1), (x0, y1))]
        first = self._text_turns(box)
        return [clockwise[(first + step) % 4] for step in (0, 1, 3, 2)]

    def _point(self, x: float, y: float) -> Point:
        left, bottom, right, top = self._crop
        return [
            (left + x, top - y),
            (left + y, bottom + x),
            (right - x, bottom + y),
            (right - y, top - x),
        ][self._page_turns]

    def _text_turns(self, box: Rectangle) -> int:
        """Clockwise quarter turns of the text, as displayed."""
        x0, y0, x1, y1 = box
        reach, matrix = min(x1 - x0, y1 - y0), raw.FS_MATRIX()
        middle = self._point((x0 + x1) / 2, (y0 + y1) / 2)
        index = raw.FPDFText_GetCharIndexAtPos(self._text, *middle, reach, reach)
        if index >= 0 and raw.FPDFText_IsGenerated(self._text, index) == 1:
            index -= 1  # a space that PDFium inferred has no direction
        if index < 0 or not raw.FPDFText_GetMatrix(self._text, index, matrix):
            return 3 if y1 - y0 > _SIDEWAYS * (x1 - x0) else 0
        return (self._page_turns - round(math.atan2(matrix.b, matrix.a) / (math.pi / 2))) % 4
