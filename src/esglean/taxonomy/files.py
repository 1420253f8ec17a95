"""The text of a TOML file that a user wrote."""

import re
import tomllib
from os import PathLike
from typing import Any

from esglean.encoding import guess_encoding, unicode_encoding
from esglean.errors import InputError, UsageError
from esglean.storage import user_path

MAX_FILE_BYTES = 2**22


def read_text(source: str | PathLike[str], what: str) -> str:
    path = user_path(source)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(path, f"cannot be read ({error.strerror}). Name a TOML file.") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(path, f"over {MAX_FILE_BYTES >> 20} MB. Name a TOML file of {what}.")
    text = data.decode(unicode_encoding(data) or guess_encoding(data) or "utf-8", "replace")
    return re.sub("\r\n?", "\n", text).replace("\xa0", " ")  # as pasted from a web page


def parsed_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(
            f'This is not TOML: {error}. Put texts in straight "double quotes".'
        ) from None
