"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from esglean.errors import InputError
from esglean.tables.files import read_text
from esglean.tables.row import Row

_BETWEEN_ROWS = re.compile(r"[\s\ufeff\x1a,\[\]]*")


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
