"""Turning the bytes of a user's file into text."""

import codecs
import gzip
import logging
import zlib
from collections.abc import Iterator
from pathlib import Path

from esglean.encoding import guess_encoding, telling_lines, unicode_encoding_of
from esglean.errors import InputError
from esglean.storage import open_input
from esglean.tables import limits
from esglean.tables.row import Warn
from esglean.tables.text import Text

log = logging.getLogger(__name__)

_PIECE_BYTES = 2**18


def read_bytes(path: Path, most: int) -> bytes:
    """The start of a file, gzipped or not."""
    return next(_pieces(path, most), b"")


def open_text(path: Path, warn: Warn | None = None) -> Text:
    """The text of a file, gzipped or not. An encoding that had to be guessed gets a warning."""
    if read_bytes(path, 5) == b"%PDF-":
        raise InputError(path, "a PDF, where a text file is needed. Name another file.")
    warn = warn or (lambda message: log.warning("%s: %s", path, message))
    encoding = unicode_encoding_of(_pieces(path, _PIECE_BYTES))
    if not encoding:
        encoding = guess_encoding(telling_lines(_pieces(path, _PIECE_BYTES)))
        if not encoding:
            line = _first_damaged_line(path, "utf-8")
            problem = f"line {line}: the text's encoding is unknown. Save it as UTF-8."
            raise InputError(path, problem)
        if encoding != "cp1252":
            cure = "If letters look wrong, save it as UTF-8."
            warn(f"The encoding was guessed to be {encoding}. {cure}")
    if line := _first_damaged_line(path, encoding):
        warn(f"Damaged characters, first on line {line}, were read as \ufffd. Type them again.")
    return Text(lambda: codecs.iterdecode(_pieces(path, _PIECE_BYTES), encoding, "replace"))


def read_text(path: Path, warn: Warn | None = None) -> str:
    return open_text(path, warn).whole()


def read_lines(path: Path, warn: Warn | None = None) -> str:
    """The text, with every line ended by a line feed."""
    return open_text(path, warn).with_line_feeds().whole()


def _pieces(path: Path, size: int) -> Iterator[bytes]:
    with open_input(path) as file:
        limits.check_bytes(path, path.stat().st_size)
        zipped = file.read(2) == b"\x1f\x8b"
        file.seek(0)
        source = gzip.GzipFile(fileobj=file) if zipped else file
        try:
            while data := source.read(size):
                limits.check_bytes(path, source.tell())
                yield data
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(path, "the file is cut off or damaged. Copy it again.") from error


def _first_damaged_line(path: Path, encoding: str) -> int | None:
    line = 1
    try:
        for text in codecs.iterdecode(_pieces(path, _PIECE_BYTES), encoding):
            line += text.count("\n")
    except UnicodeDecodeError as error:
        return line + error.object.count(b"\n", 0, error.start)
    return None
