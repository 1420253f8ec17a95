"""Opening a user's file, and turning its bytes into text."""

import gzip
import json
import logging
import re
import stat
import zlib
from pathlib import Path
from typing import BinaryIO

from esglean.errors import InputError
from esglean.tables import limits
from esglean.tables.row import Warn

log = logging.getLogger(__name__)

_OLD_ENCODINGS = """cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 mac_roman gb18030 cp950
    big5hkscs cp932 euc_jp cp949""".split()
_USUAL_ON_A_MAC = re.compile(rb"[\x87\x88\x8a\x8d-\x90\x9f]|[a-z ][\xd0-\xd5](?![A-Z]{2})")
_USUAL_ON_WINDOWS = re.compile(rb"[\x91-\x97\xe0-\xfc]")
_NEAR_TIE = 0.05
_TELLING_BYTES = 2**18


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


def read_text(path: Path, warn: Warn | None = None) -> str:
    """The text of a file, gzipped or not. An encoding that had to be guessed gets a warning."""
    with open_input(path) as file:
        limits.check_bytes(path, path.stat().st_size)
        zipped = file.read(2) == b"\x1f\x8b"
        file.seek(0)
        source = gzip.GzipFile(fileobj=file) if zipped else file
        try:
            data = source.read(limits.MAX_TABLE_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(path, "the file is cut off or damaged. Copy it again.") from error
    if data.startswith(b"%PDF-"):
        raise InputError(path, "a PDF, where a text file is needed. Name another file.")
    limits.check_bytes(path, len(data))
    encoding = json.detect_encoding(data)  # by the byte-order mark, else by where zeros stand
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    warn = warn or (lambda message: log.warning("%s: %s", path, message))
    if encoding != "utf-8" or _is_mostly_utf8(data):
        warn(f"Damaged characters, first on line {line}, were read as \ufffd. Type them again.")
        return data.decode(encoding, "replace")
    if (guess := _guess_encoding(data)) is None:
        raise InputError(path, f"line {line}: the text's encoding is unknown. Save it as UTF-8.")
    if guess != "cp1252":
        warn(f"The encoding was guessed to be {guess}. If letters look wrong, save it as UTF-8.")
    return data.decode(guess, "replace")


def read_lines(path: Path, warn: Warn | None = None) -> str:
    """The text, with every line ended by a line feed."""
    return re.sub(r"\r\r?\n|\r", "\n", read_text(path, warn))


def _is_mostly_utf8(data: bytes) -> bool:
    """Other encodings rarely pass for UTF-8, so a few bad bytes among good ones are damage."""
    text = data.decode(errors="ignore")
    bad, good = len(data) - len(text.encode()), len(text) - len(text.encode("ascii", "ignore"))
    return good >= 2 * bad


def _guess_encoding(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    # Lines in plain ASCII tell nothing, and would crowd the others out of the sample.
    telling = b"\n".join(line for line in data.splitlines() if not line.isascii())
    end = telling.find(b"\n", _TELLING_BYTES)
    sample = telling if end < 0 else telling[:end]
    matches = from_bytes(sample, cp_isolation=_OLD_ENCODINGS, preemptive_behaviour=False)
    if (best := matches.best()) is None:
        return None
    # The Latin code pages differ in a few letters, so the commonest wins a near tie.
    close = (match for match in matches if match.chaos <= best.chaos + _NEAR_TIE)
    is_western = any("cp1252" in match.could_be_from_charset for match in close)
    if best.multi_byte_usage >= 0.25 or not (is_western or best.encoding == "mac_roman"):
        return best.encoding
    # The library confuses these two, above all on English with curly quotes.
    is_mac = len(_USUAL_ON_A_MAC.findall(sample)) > len(_USUAL_ON_WINDOWS.findall(sample))
    return "mac_roman" if is_mac else "cp1252"
