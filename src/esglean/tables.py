"""The one reader of users' tables, forgiving of how people save them."""

import gzip
import json
import re
import stat
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from esglean.errors import InputError

MAX_TABLE_BYTES = 512 * 2**20
_BETWEEN_ROWS = re.compile(r"[\s\ufeff\x1a,\[\]]*")
# A run of high bytes other than Western punctuation, which Windows-1252 would silently garble.
_OTHER_SCRIPT = re.compile(rb"[^\x00-\x7f\x85\x91-\x97\xa0\xab\xbb]{4}")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Row:
    """One record, with enough of its origin to blame it in an error."""

    path: Path
    line: int
    fields: dict[str, Any]

    def error(self, problem: str) -> InputError:
        return InputError(self.path, f"line {self.line}: {problem}")

    def text(self, key: str, default: str | None = None) -> str:
        value = self.fields.get(key)
        if value is None and default is not None:
            return default
        if not isinstance(value, str | int | float) or isinstance(value, bool):
            raise self.error(f'"{key}" is missing or is not text. Give it as "{key}": "...".')
        return _LONE_SURROGATE.sub("\ufffd", str(value))

    def page(self) -> int | None:
        """The page number, which spreadsheets also save as "3" or 3.0."""
        value = self.fields.get("page")
        written = "" if value is None else str(value).strip()
        if written in ("", "nan"):
            return None
        if not re.fullmatch(r"0*[1-9][0-9]{0,5}(\.0*)?", written):
            raise self.error(f'"page" is {value!r}. Use a whole number from 1 to 999999.')
        return int(float(written))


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


def read_jsonl(path: Path) -> Iterator[Row]:
    """Rows of JSON Lines. Indented objects and one array of objects are read as well."""
    text = re.sub(r"\r\n?", "\n", read_text(path))
    decoder = json.JSONDecoder(strict=False, parse_constant=lambda _: None)  # NaN is an empty cell
    position, line, counted = 0, 1, 0
    while True:
        gap = _BETWEEN_ROWS.match(text, position)
        position = gap.end() if gap else position
        if position == len(text):
            return
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError):
            value = None
        if not isinstance(value, dict):
            raise InputError(
                path,
                f"line {line}: not a whole JSON object. "
                'Write one object a line, such as {"text": "We cut water use."}.',
            )
        yield Row(path, line, {key.strip().lower(): item for key, item in value.items()})
