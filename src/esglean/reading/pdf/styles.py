"""The font and colour of text, which tell a heading from the body where size does not."""

import ctypes
import re
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from esglean.reading.pdf import calls

_BOLD = re.compile(
    r"bold|black|heavy|demi|medium|[-,](?:bd|md|sb|blk)|(?-i:[a-z]Bd|W[6-9]\b)", re.I
)


class Style(NamedTuple):
    font: str = ""
    bold: bool = False
    colour: int = 0  # 0 for black and dark grey


PLAIN = Style()


def styles_at(handle: int, indices: list[int]) -> list[Style]:
    """The style of each of a text page's characters at `indices`."""
    objects = map(calls.character_object, repeat(handle), indices)
    fonts = list(map(calls.object_font, objects))
    rgb = calls.filled(calls.character_colour, handle, indices, (4, 1), np.uint32)[:, :3]
    colours = np.where(rgb.max(axis=1) < 100, 0, (rgb // 32) @ [64, 8, 1]).astype(int).tolist()
    pairs = list(zip(fonts, colours, strict=True))
    names = {font: _font_name(font) for font in set(fonts)}
    known = {(font, colour): _style(names[font], colour) for font, colour in set(pairs)}
    return list(map(known.__getitem__, pairs))


def _font_name(font: int | None) -> str:
    buffer = ctypes.create_string_buffer(256)
    calls.font_name(font, buffer, len(buffer))
    return buffer.value.decode("latin-1").rpartition("+")[2]  # without the subset's tag


@lru_cache(maxsize=1024)
def _style(font: str, colour: int) -> Style:
    return Style(font, _BOLD.search(font) is not None, colour)
