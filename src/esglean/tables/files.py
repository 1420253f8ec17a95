"""Opening a user's file, and turning its bytes into text."""

import gzip
import logging
import re
import stat
import zlib
from pathlib import Path
from typing import BinaryIO

from esglean.encoding import guess_encoding, unicode_encoding
from esglean.errors import InputError
from esglean.tables import limits
from esglean.tables.row import Warn

log = logging.getLogger(__name__)


def open_input(path: Path) -> BinaryIO:
    """Open a user's file, or say why it cannot be."""
    try:
        if path.is_dir():
            raise InputError(path, "a folder, where a file is needed. Name the file itself.")
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError(path, "a pipe or a device. Save its content to a file first.")
        if path.stat().st_size == 0:
            raise InputError(path, "the file is empty. Download or save it again.")
        return path.open("rb")
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(path, "no such file. Check the name and the folder.") from None
    except OSError as error:
        raise InputError(
            path, f"cannot be opened ({error.strerror}). Check that you may read it."
        ) from error


def read_bytes(path: Path, most: int) -> bytes:
    """The start of a file, gzipped or not."""
    with open_input(path) as file:
        limits.check_bytes(path, path.stat().st_size)
        zipped = file.read(2) == b"\x1f\x8b"
        file.seek(0)
        source = gzip.GzipFile(fileobj=file) if zipped else file
        try:
            return source.read(most)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(path, "the file is cut off or damaged. Copy it again.") from error


def read_text(path: Path, warn: Warn | None = None) -> str:
    """The text of a file, gzipped or not. An encoding that had to be guessed gets a warning."""
    data = read_bytes(path, limits.MAX_TABLE_BYTES + 1)
    if data.startswith(b"%PDF-"):
        raise InputError(path, "a PDF, where a text file is needed. Name another file.")
    limits.check_bytes(path, len(data))
    encoding = unicode_encoding(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    warn = warn or (lambda message: log.warning("%s: %s", path, message))
    if encoding:
        warn(f"Damaged characters, first on line {line}, were read as \ufffd. Type them again.")
        return data.decode(encoding, "replace")
    if (guess := guess_encoding(data)) is None:
        raise InputError(path, f"line {line}: the text's encoding is unknown. Save it as UTF-8.")
    if guess != "cp1252":
        warn(f"The encoding was guessed to be {guess}. If letters look wrong, save it as UTF-8.")
    return data.decode(guess, "replace")


def read_lines(path: Path, warn: Warn | None = None) -> str:
    """The text, with every line ended by a line feed."""
    return re.sub(r"\r\r?\n|\r", "\n", read_text(path, warn))
