"""The font and colour of text, which tell a heading from the body where size does not."""

import ctypes
import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from esglean.reading.pdf import calls

_BOLD = re.compile(
    r"bold|black|heavy|demi|medium|[-,](?:bd|md|sb|blk)|(?-i:[a-z]Bd|W[6-9]\b)", re.I
)
_COLOUR_DIGITS = np.array([64, 8, 1])  # eight levels each of red, green and blue


class Style(NamedTuple):
    font: str = ""
    bold: bool = False
    colour: int = 0  # 0 for black and dark grey


PLAIN = Style()


def styles_at(handle: int, indices: list[int]) -> list[Style]:
    """The style of each of a text page's characters at `indices`."""
    objects = calls.each(calls.character_object, handle, indices)
    samples = dict(zip(objects, indices, strict=True))  # all of an object's characters are alike
    fonts = list(map(calls.object_font, samples))
    rgba = calls.filled(calls.character_colour, handle, list(samples.values()), (4, 1), np.uint32)
    rgb = rgba[:, :3].astype(np.int64)
    colours = np.where(rgb.max(axis=1) < 100, 0, (rgb >> 5) @ _COLOUR_DIGITS).tolist()
    names = {font: _font_name(font) for font in set(fonts)}
    styles = dict(zip(samples, map(_style, map(names.get, fonts), colours), strict=True))
    return list(map(styles.__getitem__, objects))


def _font_name(font: int | None) -> str:
    buffer = ctypes.create_string_buffer(256)
    calls.font_name(font, buffer, len(buffer))
    return buffer.value.decode("latin-1").rpartition("+")[2]  # without the subset's tag


@lru_cache(maxsize=1024)
def _style(font: str, colour: int) -> Style:
    return Style(font, _BOLD.search(font) is not None, colour)
