"""Walking through a PDF's bytes without PDFium, a small window at a time."""

import re
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

_STREAM = re.compile(rb">>\s*stream(?:\r\n?|\n)")
_LENGTH = re.compile(rb"/Length\s+(\d{1,12})\s*[/>]")
_END = b"endstream"
_WINDOWS = (2**11, 2**15, 2**19, 2**23)  # most streams follow one another closely


class Stretch(NamedTuple):
    """Objects in plain text, and the place of the stream that ends them, if one does."""

    text: bytes
    start: int = 0
    length: int | None = 0  # None: the stream never ends

    @property
    def header(self) -> bytes:
        """The stream's dictionary."""
        return self.text[self.text.rfind(b" obj") + 1 :] if self.start else b""


def stretches(file: BinaryIO) -> Iterator[Stretch]:
    """The whole file in order. Streams are stepped over, so its pictures cost nothing."""
    position = 0
    while True:
        for size in _WINDOWS:
            window = read_at(file, position, size)
            found = _STREAM.search(window, 0, size - 1)
            if (found and found.end() < size - 1) or len(window) < size:
                break
            found = None
            if size > _WINDOWS[0] and b"endobj" in window:
                break
        if not window:
            return
        if found:
            stretch = Stretch(window[: found.end()], position + found.end())
            length = _length(file, stretch)
            yield stretch._replace(length=length)
            if length is None:
                return
            position = stretch.start + length + len(_END)
        else:
            whole, end, _ = window.rpartition(b"endobj")
            yield Stretch(text := whole + end or window)
            position += len(text)


def read_at(file: BinaryIO, start: int, length: int) -> bytes:
    file.seek(start)
    return file.read(length)


def _length(file: BinaryIO, stream: Stretch) -> int | None:
    """Up to the word endstream. The stated length is often wrong, or kept elsewhere."""
    if stated := _LENGTH.search(stream.header):
        gap = read_at(file, stream.start + int(stated[1]), 4 + len(_END)).find(_END)
        if gap >= 0:
            return int(stated[1]) + gap
    searched, size = 0, _WINDOWS[1]
    while window := read_at(file, stream.start + searched, size + len(_END)):
        if (place := window.find(_END)) >= 0:
            return searched + place
        searched += size
    return None
