"""What a cell of Excel can hold, and how much room it needs."""

import math
import textwrap
import unicodedata
from datetime import date, time
from numbers import Integral, Real
from typing import Any

from esglean.export.rows import printable_lines

LONGEST_CELL = 32_767  # in UTF-16, as Excel counts
WIDEST = 70

_LARGEST_EXACT = 10**15
_HEADING_LINE = 10


def storable(value: Any) -> Any:
    """As text, what Excel would round (a long id) or refuse (a time zone, infinity, 1899)."""
    if isinstance(value, str):
        if value.isprintable():  # most are, and this is the innermost loop
            return value or None
        return printable_lines(value).encode(errors="replace").decode()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, (int, Integral)):
        return int(value) if abs(int(value)) < _LARGEST_EXACT else str(value)
    if isinstance(value, (float, Real)):
        return None if math.isnan(value) else str(value) if math.isinf(value) else float(value)
    if isinstance(value, tuple | list):
        are_sentences = all(str(one).endswith(".") for one in value)
        return storable((" " if are_sentences else "; ").join(map(str, value)))
    if isinstance(value, date | time) and not getattr(value, "tzinfo", None):
        return value if getattr(value, "year", 1900) >= 1900 else str(value)
    return storable(str(value))


def cut_short(text: str) -> str:
    return text.encode("utf-16-le")[: 2 * LONGEST_CELL].decode("utf-16-le", errors="ignore")


def grouped(value: float) -> str | None:
    """Thousands are set apart. A small number is left to Excel, which never shows it as zero."""
    if abs(value) < 1000:
        return None
    return "#,##0" if value == int(value) else "#,##0.0#"


def width_of(text: str) -> int:
    text = text[:WIDEST]
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(one) in "WF") for one in text)


def heading_width(name: str) -> int:
    """A long one wraps. The filter's button needs room too."""
    longest_word = max(map(width_of, name.split()), default=0)
    return max(longest_word, min(width_of(name), max(_HEADING_LINE, width_of(name) // 2))) + 4


def lines_of(text: str, width: int) -> int:
    return sum(len(textwrap.wrap(line, width - 2)) or 1 for line in text.split("\n"))
