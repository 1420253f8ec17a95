"""The font and colour of text, which tell a heading from the body where size does not."""

import ctypes
import re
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
    known = {pair: _style(*pair) for pair in set(pairs)}
    return [known[pair] for pair in pairs]


def _style(font: int | None, colour: int) -> Style:
    buffer = ctypes.create_string_buffer(256)
    calls.font_name(font, buffer, len(buffer))
    name = buffer.value.decode("latin-1").rpartition("+")[2]  # without the subset's tag
    return Style(name, _BOLD.search(name) is not None, colour)
