"""Printed numbers: their value, how finely they are given, and which mark is the decimal one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

_GROUPS = r"\d{1,3}(?:[,.'’]\d{3})+(?:[.,]\d{1,6})?(?!\d)"
_LAKHS = r"\d\d?(?:,\d\d)+,\d{3}(?:\.\d{1,6})?(?!\d)"
_SPACED = r"\d{1,3}(?: \d{3})+(?:[.,]\d{1,6})?(?![.,]?\d)"
UNSPACED_NUMBER = rf"{_LAKHS}|{_GROUPS}|\d+(?:[.,]\d+)?"
NUMBER = rf"{_SPACED}|{UNSPACED_NUMBER}"
# A scale. Readers write 10⁶ as 10^6, and folding, which keeps the length, as 1^6.
POWER = r"(?:[x×*·] ?|(?<![\d.,]))10?\^[3-9](?!\d)"

_LONGEST = 24  # characters
_NUMERALS = re.compile(r"[\d.,][\d., %]{3,}")  # all that the next four can match in
_POINT_IS_DECIMAL = re.compile(r",\d{3}[,.]\d|\d\.\d\d?(?![\d.]) ?%")
_COMMA_IS_DECIMAL = re.compile(r"\.\d{3}[,.]\d|\d,\d\d?(?![\d,]) ?%")
_BY_SPACES = re.compile(r"(?<![\d.,])\d{1,3} \d{3}(?![\d,])")
_BY_MARKS = re.compile(r"\d[,.]\d{3}(?!\d)")
_COMMA_LANGUAGES = frozenset(
    "fr de es it pt nl ca sv da no nb fi pl cs sk sl hr ro hu bg ru uk el tr id vi et lv lt".split()
)
_CLEAR_MAJORITY = 0.8


@dataclass(frozen=True, slots=True)
class Convention:
    """How a report writes numbers. Unless it `is_clear`, the `decimal` mark is the likelier one."""

    decimal: str = "."
    is_clear: bool = True
    groups_by_spaces: bool = True


class Number(NamedTuple):
    """`step` is what its last digit counts. `otherwise` is its value if the marks were misread."""

    value: float
    step: float
    otherwise: float | None = None


def convention_of(texts: Iterable[str], language: str) -> Convention:
    text = "\n".join(_NUMERALS.findall("\n".join(texts)))
    usual = "," if language in _COMMA_LANGUAGES else "."
    # The language counts as two numbers.
    points = len(_POINT_IS_DECIMAL.findall(text)) + 2 * (usual == ".")
    commas = len(_COMMA_IS_DECIMAL.findall(text)) + 2 * (usual == ",")
    by_spaces = 3 * len(_BY_SPACES.findall(text)) >= len(_BY_MARKS.findall(text))
    is_clear = max(points, commas) >= _CLEAR_MAJORITY * (points + commas)
    return Convention("." if points >= commas else ",", is_clear, by_spaces)


def decimal_shown_by(texts: Iterable[str]) -> str | None:
    """The mark that some of these numbers can only have as their decimal one, if all agree."""
    shown = set()
    for text in texts:
        marks = [mark for mark in text if mark in ".,"]
        if len(marks) > 1 and len(set(marks)) == 1:
            shown.add("." if marks[0] == "," else ",")
        elif marks and not _could_group(text):
            shown.add(marks[-1])
    return shown.pop() if len(shown) == 1 else None


@lru_cache(maxsize=4096)
def read_number(text: str, convention: Convention) -> Number | None:
    """`text` matches `NUMBER`. None if it is too long to be a figure."""
    if len(text) > _LONGEST:
        return None
    if not _could_group(text):
        return _with_decimal(text, decimal_shown_by([text]) or ".")
    number = _with_decimal(text, convention.decimal)
    other = _with_decimal(text, "," if convention.decimal == "." else ".")
    return number if convention.is_clear else number._replace(otherwise=other.value)


def adds_up(total: Number, parts: Sequence[Number]) -> bool:
    """Each number may be off by half of its last digit, and the sum by a thousandth."""
    rounding = sum(one.step for one in (total, *parts)) / 2
    return abs(total.value - sum(one.value for one in parts)) <= max(rounding, total.value / 1000)


def _could_group(text: str) -> bool:
    """As 1,234 does, which is a thousand and more, or a little over one."""
    return 5 <= len(text) <= 7 and text[-4] in ".," and text[:-4].isdigit() and text[0] != "0"


def _with_decimal(text: str, mark: str) -> Number:
    whole, _, fraction = text.rpartition(mark) if mark in text else (text, "", "")
    digits = "".join(filter(str.isdigit, whole))
    return Number(float(f"{digits}.{fraction}"), 10.0 ** -len(fraction))
