"""A TOML file that a user wrote: its text, and its values within limits."""

import re
import tomllib
from os import PathLike
from typing import Any

from esglean.encoding import guess_encoding, unicode_encoding
from esglean.errors import InputError, UsageError
from esglean.storage import user_path

MAX_FILE_BYTES = 2**22
_DEEPEST = 20
# tomllib's time grows with the square of the number of parts in a key.
_DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{_DEEPEST}}}"""
)
_TOO_DEEP = f"Keys or lists are nested over {_DEEPEST} deep. Look for stray points or brackets."
_TOO_LARGE = "A number has over 18 digits. Shorten it, or put it in quotes if it is a text."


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


def parsed_toml(text: str, cure: str = 'Put texts in straight "double quotes".') -> dict[str, Any]:
    """Every value of it can be printed, and every number made a float."""
    if _DEEP_KEY.search(text):
        raise UsageError(_TOO_DEEP)
    try:
        top = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"This is not TOML: {error}. {cure}") from None
    except RecursionError:
        raise UsageError(_TOO_DEEP) from None
    except ValueError:  # Python's own limit on digits
        raise UsageError(_TOO_LARGE) from None
    _check_values(top, _DEEPEST)
    return top


def _check_values(value: object, depth: int) -> None:
    if depth < 0:
        raise UsageError(_TOO_DEEP)
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _check_values(item, depth - 1)
    elif isinstance(value, int) and abs(value) >= 10**18:
        raise UsageError(_TOO_LARGE)
