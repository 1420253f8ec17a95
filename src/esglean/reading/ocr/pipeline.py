"""From a page to its scanned lines: render, set upright, read, and go back to points."""

import math

import pypdfium2
from PIL import Image

from esglean.reading.ocr.lines import PixelLine, read_lines
from esglean.reading.ocr.lookalikes import Habits, habits_of, spell
from esglean.reading.ocr.networks import Networks
from esglean.reading.ocr.orientation import UprightPicture, set_upright
from esglean.reading.ocr.rendering import render
from esglean.reading.ocr.scan import Scan, ScannedLine, ScannedWord
from esglean.reading.ocr.sizes import even_out

_SCALE = 3.0  # pixels a point: 216 dpi
_MOST_PIXELS = 12e6  # a little over A3
_ABOVE_BASELINE = 0.8


def scan_page(page: pypdfium2.PdfPage, networks: Networks) -> Scan:
    picture = Image.fromarray(render(page, _SCALE, _MOST_PIXELS))
    upright = set_upright(picture, networks)
    found = read_lines(upright.picture, upright.patches, networks)
    lengths = [sum(map(len, line.words)) for line in found]
    habits = habits_of([[g.character for g in word] for line in found for word in line.words])
    sizes = even_out([line.size for line in found], lengths)
    width, height = page.get_size()[:: -1 if upright.turns % 2 else 1]
    lines = [
        _in_points(line, size, habits, upright, (width, height))
        for line, size in zip(found, sizes, strict=True)
    ]
    lines.sort(key=lambda line: (line.bottom, line.words[0].left))
    return Scan(lines, upright.turns if lines else 0)


def _in_points(
    line: PixelLine, size: float, habits: Habits, upright: UprightPicture, page: tuple[float, float]
) -> ScannedLine:
    width, height = page
    columns, rows = upright.picture.size
    cos, sin = math.cos(upright.skew), math.sin(upright.skew)
    y = line.baseline - 0.3 * size - rows / 2  # of the letters' middle, from the picture's centre

    def across(column: float) -> float:
        on_page = columns / 2 + (column - columns / 2) * cos - y * sin
        return min(max(on_page / columns, 0), 1) * width

    def drop(column: float) -> float:
        return ((column - columns / 2) * sin + y * (cos - 1)) / rows * height

    words = []
    for glyphs in line.words:
        text = spell([glyph.character for glyph in glyphs], habits)
        left, right = line.left + glyphs[0].left, line.left + glyphs[-1].right
        words.append(ScannedWord(text, across(left), across(right), drop((left + right) / 2)))
    top = line.baseline - _ABOVE_BASELINE * size
    return ScannedLine(words, max(top / rows, 0) * height, min((top + size) / rows, 1) * height)
