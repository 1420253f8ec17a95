"""A page's words with their places, in the order in which the file draws them."""

import ctypes
import math
import re
import unicodedata
from contextlib import closing
from dataclasses import dataclass

import pypdfium2
from pypdfium2 import raw

Rectangle = tuple[float, float, float, float]

UNSPACED = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
# PDFium writes a hyphen at a line's end as U+0002 or U+FFFE, with no break after it.
_WORD = re.compile(rf"[{UNSPACED}]|[^\s\x02\ufffe{UNSPACED}]+[\x02\ufffe]?|[\x02\ufffe]")
_REPAIRS: dict[int, str | None] = {
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), 0x200B, 0xFEFF, 0xFFFF]),
    **dict.fromkeys([0x02, 0xFFFE, 0x2010, 0x2011], "-"),
    **{  # ligatures and look-alike Chinese radicals
        code: unicodedata.normalize("NFKC", chr(code))
        for code in [*range(0xFB00, 0xFB07), *range(0x2F00, 0x2FD6)]
    },
}
_TAKES_A_POWER = re.compile(r"(?:\b|\d)(?:[ckMm]?m|ft|Nm)$")
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|medium|-bd|-md", re.I)


@dataclass(slots=True)
class Word:
    """`box` is on the page as displayed. The other places are in the frame in which the word is
    upright, `turns` quarter turns from that, so that layout need not know of rotation."""

    text: str
    page: int
    box: Rectangle
    left: float
    right: float
    baseline: float
    size: float
    turns: int = 0
    spaced: bool = True  # whether the file has a space before it
    bold: bool = False


@dataclass(frozen=True)
class PageWords:
    width: float
    height: float
    words: list[Word]


def read_words(page: pypdfium2.PdfPage, number: int) -> PageWords:
    with closing(page.get_textpage()) as text_page:
        characters = _Characters(page, text_page, number)
        text = characters.text
        words: list[Word] = []
        for match in _WORD.finditer(text):
            for word in characters.words(*match.span()):
                if words and _is_footnote_mark(words[-1], word):
                    words[-1].right = max(words[-1].right, word.right)
                else:
                    words.append(word)
    return PageWords(characters.width, characters.height, words)


class _Characters:
    """Asks PDFium about only the first and last character of a word, unless they disagree."""

    def __init__(self, page: pypdfium2.PdfPage, text_page: pypdfium2.PdfTextPage, number: int):
        self._handle, self._number = text_page.raw, number
        self._crop = page.get_bbox()
        self._page_turns = page.get_rotation() // 90
        self.width, self.height = page.get_size()
        self._rectangle, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._font = ctypes.create_string_buffer(256)
        self.text = self._text(max(text_page.count_chars(), 0))

    def words(self, start: int, end: int) -> list[Word]:
        """The characters from `start` to `end` as one word, or as more if they lie apart."""
        word = self._character(start)
        if end - start > 1:
            last = self._character(end - 1)
            width = last.right - word.left
            level = abs(last.baseline - word.baseline) < 0.1 * word.size
            if not (level and 0 < width < 1.1 * word.size * (end - start)):
                return self._finish(self._pieces(start, end))
            _extend(word, last)
        return self._finish([(word, start, end)])

    def _pieces(self, start: int, end: int) -> list[tuple[Word, int, int]]:
        pieces = [(self._character(start), start, start + 1)]
        for index in range(start + 1, end):
            word, first, stop = pieces[-1]
            glyph = self._character(index)
            rise = (word.baseline - glyph.baseline) / word.size
            near = abs(rise) < 0.7 and -2 < (glyph.left - word.right) / word.size < 0.8
            word.text, glyph.text = self.text[first:stop], self.text[index]
            if _is_footnote_mark(word, glyph):
                word.right = max(word.right, glyph.right)
            elif near and stop == index:
                _extend(word, glyph)
                pieces[-1] = (word, first, index + 1)
            else:
                pieces.append((glyph, index, index + 1))
        return pieces

    def _finish(self, pieces: list[tuple[Word, int, int]]) -> list[Word]:
        words = []
        for word, start, end in pieces:
            x0, y0, x1, y1 = word.box
            word.text = _repair(self.text[start:end])
            if word.text and 0 <= (x0 + x1) / 2 <= self.width and 0 <= (y0 + y1) / 2 <= self.height:
                word.box = (max(x0, 0), max(y0, 0), min(x1, self.width), min(y1, self.height))
                word.spaced = start == 0 or self.text[start - 1].isspace()
                word.bold = self._is_bold(start)
                words.append(word)
        return words

    def _text(self, count: int) -> str:
        """One character for each of PDFium's indices, which its bulk call does not promise."""
        buffer = (ctypes.c_ushort * (count + 1))()
        if raw.FPDFText_GetText(self._handle, 0, count, buffer) == count + 1:
            return "".join(map(chr, buffer[:count]))
        codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(count))
        return "".join(chr(code if code <= 0x10FFFF else 0xFFFD) for code in codes)

    def _character(self, index: int) -> Word:
        handle, rectangle, matrix = self._handle, self._rectangle, self._matrix
        raw.FPDFText_GetLooseCharBox(handle, index, rectangle)
        raw.FPDFText_GetCharOrigin(handle, index, self._x, self._y)
        raw.FPDFText_GetMatrix(handle, index, matrix)
        font_size = raw.FPDFText_GetFontSize(handle, index)
        size = max(abs(font_size) * math.hypot(matrix.c, matrix.d), 1.0)
        angle = math.atan2(matrix.b * font_size, matrix.a * font_size)
        turns = (self._page_turns - round(angle / (math.pi / 2))) % 4

        xa, ya = self._displayed(rectangle.left, rectangle.top)
        xb, yb = self._displayed(rectangle.right, rectangle.bottom)
        left, top = _turned(xa, ya, -turns)
        right, bottom = _turned(xb, yb, -turns)
        if right < left:
            left, right = right, left
        baseline = _turned(*self._displayed(self._x.value, self._y.value), -turns)[1]
        if not 0.5 * size < abs(bottom - top) < 3 * size:
            size = max(abs(bottom - top), 1.0) if size <= 1.0 else size  # Type 3 fonts state none
        # Fonts misstate their own height, so the box comes from the baseline and the size.
        xa, ya = _turned(left, baseline - 0.85 * size, turns)
        xb, yb = _turned(right, baseline + 0.25 * size, turns)
        box = (min(xa, xb), min(ya, yb), max(xa, xb), max(ya, yb))
        return Word("", self._number, box, left, right, baseline, size, turns)

    def _displayed(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self._crop
        match self._page_turns:
            case 0:
                return x - left, top - y
            case 1:
                return y - bottom, x - left
            case 2:
                return right - x, y - bottom
        return top - y, right - x

    def _is_bold(self, index: int) -> bool:
        self._font.value = b""
        raw.FPDFText_GetFontInfo(self._handle, index, self._font, len(self._font), None)
        return _BOLD_FONT.search(self._font.value) is not None


def _is_footnote_mark(word: Word, after: Word) -> bool:
    """A mark is dropped, or 154,862 would read as 154,8621. Its word keeps the room it took."""
    if after.size >= 0.85 * word.size or after.text.strip("0123456789,()"):
        return False
    is_raised = 0.15 < (word.baseline - after.baseline) / word.size < 0.7
    is_power = after.text[0] in "23" and _TAKES_A_POWER.search(word.text)
    return is_raised and -0.5 < (after.left - word.right) / word.size < 0.5 and not is_power


def _turned(x: float, y: float, turns: int) -> tuple[float, float]:
    """A point after clockwise quarter turns about the origin, with y running down."""
    for _ in range(turns % 4):
        x, y = -y, x
    return x, y


def _extend(word: Word, glyph: Word) -> None:
    word.box = enclosing([word.box, glyph.box])
    word.right = max(word.right, glyph.right)
    if glyph.size > 1.2 * word.size and glyph.baseline > word.baseline:  # it began with a mark
        word.baseline, word.size = glyph.baseline, glyph.size


def enclosing(boxes: list[Rectangle]) -> Rectangle:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def _repair(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    paired = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    repaired = paired.translate(_REPAIRS)
    # A soft hyphen matters only at the end, where it says that the word goes on.
    return repaired[:-1].replace("\xad", "") + repaired[-1:]
