"""From a page to its scanned lines: render, set upright, read, and go back to points."""

import math

import pypdfium2
from PIL import Image

from esglean.reading.ocr.lines import PixelLine, read_patch
from esglean.reading.ocr.networks import Networks
from esglean.reading.ocr.orientation import UprightPicture, set_upright
from esglean.reading.ocr.rendering import render
from esglean.reading.ocr.scan import Scan, ScannedLine, ScannedWord
from esglean.reading.ocr.sizes import even_out

# Pixels a point, and the most pixels, for reading letters and for finding lines.
_READING_SCALE, _READING_PIXELS = 3.0, 16e6
_FINDING_SCALE, _FINDING_PIXELS = 1.5, 2.5e6
_ABOVE_BASELINE = 0.8


def scan_page(page: pypdfium2.PdfPage, networks: Networks) -> Scan:
    picture = Image.fromarray(render(page, _READING_SCALE, _READING_PIXELS))
    pixels = picture.width * picture.height
    shrink = min(_FINDING_SCALE / _READING_SCALE, math.sqrt(_FINDING_PIXELS / pixels))
    upright = set_upright(picture, shrink, networks)
    found = [
        line for patch in upright.patches for line in read_patch(patch, upright.picture, networks)
    ]
    lengths = [sum(len(text) for text, _, _ in line.words) for line in found]
    sizes = even_out([line.size for line in found], lengths)
    width, height = page.get_size()[:: -1 if upright.turns % 2 else 1]
    lines = [
        _in_points(line, size, upright, width, height)
        for line, size in zip(found, sizes, strict=True)
    ]
    lines.sort(key=lambda line: (line.bottom, line.words[0].left))
    return Scan(lines, upright.turns if lines else 0)


def _in_points(
    line: PixelLine, size: float, upright: UprightPicture, width: float, height: float
) -> ScannedLine:
    columns, rows = upright.picture.size
    cos, sin = math.cos(upright.skew), math.sin(upright.skew)
    y = line.baseline - 0.3 * size - rows / 2  # of the letters' middle, from the picture's centre

    def across(column: float) -> float:
        on_page = columns / 2 + (column - columns / 2) * cos - y * sin
        return min(max(on_page / columns, 0), 1) * width

    def drop(column: float) -> float:
        return ((column - columns / 2) * sin + y * (cos - 1)) / rows * height

    words = [
        ScannedWord(text, across(left), across(right), drop((left + right) / 2))
        for text, left, right in line.words
    ]
    top = line.baseline - _ABOVE_BASELINE * size
    return ScannedLine(words, max(top / rows, 0) * height, min((top + size) / rows, 1) * height)
