"""The values in JSON text, one by one, whether on lines of their own or in a list."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from esglean.errors import InputError

DECODER = json.JSONDecoder(
    strict=False,
    parse_constant=lambda _: None,  # NaN is an empty cell
    parse_float=lambda written: number if math.isfinite(number := float(written)) else written,
)
_BETWEEN_ROWS = re.compile(r"[\s\ufeff\x1a,\[\]]*")
_LONGEST_TOKEN = 12  # a pair of escapes, such as \ud83c\udf0d


def json_values(path: Path, pieces: Iterable[str], line: int = 1) -> Iterator[tuple[int, Any]]:
    """Each with its line. Only one value at a time is in memory."""
    rest, text, position, counted, is_last = iter(pieces), "", 0, 0, False
    while True:
        gap = _BETWEEN_ROWS.match(text, position)
        position = gap.end() if gap else position
        line, counted = line + text.count("\n", counted, position), position
        if position == len(text) and is_last:
            return
        try:
            value, position = DECODER.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            if is_last or not _may_be_cut(error):
                raise _broken(path, line, position, error) from error
            # Twice as much each time, or one huge value would be parsed again for every piece.
            more = _at_least(rest, len(text) - position)
            text, position, counted, is_last = text[position:] + more, 0, 0, not more
        else:
            yield line, value


def not_an_object(path: Path, line: int) -> InputError:
    return InputError(
        path,
        f"line {line}: not a whole JSON object. "
        'Write one object a line, such as {"text": "We cut water use."}.',
    )


def _broken(path: Path, line: int, start: int, error: Exception) -> InputError:
    """An indented object may be the whole file. One on a line of its own breaks by the next."""
    if isinstance(error, json.JSONDecodeError):
        below = error.doc[start : error.pos].rstrip().count("\n")
        if below:
            at = line + error.doc.count("\n", start, error.pos)
            return InputError(
                path,
                f"line {line}: not a whole JSON object, since it breaks off on line {at} "
                f"({error.msg.removesuffix(' at')}). Mend it, or copy the file again.",
            )
    return not_an_object(path, line)


def _may_be_cut(error: Exception) -> bool:
    return isinstance(error, json.JSONDecodeError) and (
        error.pos + _LONGEST_TOKEN >= len(error.doc) or error.msg.startswith("Unterminated")
    )


def _at_least(pieces: Iterator[str], length: int) -> str:
    taken = []
    for piece in pieces:
        taken.append(piece)
        if (length := length - len(piece)) < 0:
            break
    return "".join(taken)
