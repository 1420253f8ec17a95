"""A page's visible characters as arrays, in the order in which the file draws them."""

import ctypes
from dataclasses import dataclass

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from pypdfium2 import raw

from esglean.reading.pdf import calls
from esglean.reading.pdf.geometry import Display, Floats, Sheet

Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

_BLANK = np.zeros(0x10000, bool)
_BLANK[[9, 10, 13, 32, 0xA0, *range(0x2000, 0x200C), 0x2028, 0x2029, 0x202F, 0x3000, 0xFEFF]] = True
_OVERPRINT = 1.0  # points between the copies of a letter that is drawn twice to look bold


@dataclass(frozen=True)
class Glyphs:
    """No white space is among them; `spaced` says which follow some. `indices` are PDFium's."""

    codes: Integers
    boxes: Floats
    spaced: Flags
    indices: Integers


def read_glyphs(text_page: pypdfium2.PdfTextPage, display: Display, sheet: Sheet) -> Glyphs:
    codes = _codes(text_page)
    blank = _BLANK.take(codes, mode="clip")
    indices = np.flatnonzero(~blank & (codes >= 0))
    handle = calls.address(text_page.raw)
    boxes = display.boxes(calls.filled(calls.character_box, handle, indices.tolist(), (1, 4)))
    x, y = (boxes[:, 0] + boxes[:, 2]) / 2, (boxes[:, 1] + boxes[:, 3]) / 2
    shown = (x >= 0) & (x <= sheet.width) & (y >= 0) & (y <= sheet.height)
    kept = shown & ~_overprinted(codes[indices], boxes, indices)
    if not kept.all():
        indices, boxes = indices[kept], boxes[kept]
    blanks = blank.cumsum()[indices]  # before each
    spaced = blanks > 0
    spaced[1:] = blanks[1:] > blanks[:-1]
    return Glyphs(codes[indices], boxes, spaced, indices)


def _codes(text_page: pypdfium2.PdfTextPage) -> Integers:
    """One code for each of PDFium's indices. The second half of a surrogate pair becomes -1."""
    count = max(text_page.count_chars(), 0)
    buffer = np.empty(count + 1, np.uint16)
    start = ctypes.c_ushort.from_buffer(buffer.data)
    if raw.FPDFText_GetText(text_page.raw, 0, count, start) == count + 1:
        codes: Integers = buffer[:count].astype(np.int64)
    else:  # the bulk call leaves some characters out
        handle = calls.address(text_page.raw)
        codes = np.array(calls.each(calls.character_code, handle, range(count)), np.int64)
    if count and codes.max() >= 0xD800:
        pairs = np.flatnonzero((codes[:-1] >> 10 == 0x36) & (codes[1:] >> 10 == 0x37))
        codes[pairs] = 0x10000 + ((codes[pairs] & 0x3FF) << 10) + (codes[pairs + 1] & 0x3FF)
        codes[pairs + 1] = -1
        codes[(codes >> 11 == 0x1B) | (codes > 0x10FFFF)] = 0xFFFD
    return codes


def _overprinted(codes: Integers, boxes: Floats, indices: Integers) -> Flags:
    """Every copy but the first of a character that is drawn again in almost the same place."""
    copies = np.zeros(len(codes), bool)
    x, y = boxes[:, 0], boxes[:, 3]
    key = codes * 1e5 + y
    by_height = np.argsort(key)
    heights = key[by_height]
    level = np.zeros(len(codes))
    level[1:] = np.cumsum(heights[1:] - heights[:-1] > _OVERPRINT)
    places = level * 1e5 + x[by_height]
    by_place = np.argsort(places, kind="stable")  # quick, since they are nearly in order
    places, order = places[by_place], by_height[by_place]
    near = np.flatnonzero(places[1:] - places[:-1] < _OVERPRINT)
    if not len(near):
        return copies
    first, second = order[near], order[near + 1]
    shift = np.abs(boxes[first] - boxes[second])
    size = boxes[first, 2:] - boxes[first, :2]
    same = (shift[:, :2] < np.minimum(0.6 * size, _OVERPRINT)).all(axis=1)
    # The two letters of the ligatures ff and tt share one box.
    adjacent = np.abs(indices[first] - indices[second]) == 1
    same &= ~(adjacent & (shift[:, 0] == 0) & ((codes[first] == 0x66) | (codes[first] == 0x74)))
    if same.any():
        repeats = np.zeros(len(codes), bool)
        repeats[near[same] + 1] = True
        copies[:] = True
        copies[np.minimum.reduceat(order, np.flatnonzero(~repeats))] = False
    return copies
