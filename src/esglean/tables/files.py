"""Opening a user's file, and turning its bytes into text."""

import gzip
import json
import re
import stat
import zlib
from pathlib import Path
from typing import BinaryIO

from esglean.errors import InputError

MAX_TABLE_BYTES = 512 * 2**20
# A run of high bytes other than Western punctuation, which Windows-1252 would silently garble.
_OTHER_SCRIPT = re.compile(rb"[^\x00-\x7f\x85\x91-\x97\xa0\xab\xbb]{4}")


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


def read_text(path: Path) -> str:
    """The text of a file, gzipped or not, in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    with open_input(path) as file:
        zipped = file.read(2) == b"\x1f\x8b"
        file.seek(0)
        try:
            data = (gzip.GzipFile(fileobj=file) if zipped else file).read(MAX_TABLE_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(path, "the file is cut off or damaged. Copy it again.") from error
    if data.startswith(b"%PDF-"):
        raise InputError(path, "a PDF, where a text file is needed. Name another file.")
    if len(data) > MAX_TABLE_BYTES:
        raise InputError(path, f"over the limit of {MAX_TABLE_BYTES >> 20} MB. Split the file.")
    try:
        return _decode(data)
    except UnicodeDecodeError as error:
        raise InputError(path, "the text's encoding is unknown. Save it as UTF-8.") from error


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)  # by the byte-order mark, else by where zeros stand
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if not encoding.startswith("utf-8") or _OTHER_SCRIPT.search(data):
            raise
        return data.decode("cp1252")
