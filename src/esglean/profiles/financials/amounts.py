"""One cell as a number. Which mark is the decimal one may be left open for its column to say."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from esglean.profiles.financials.currencies import Marks, marks_of, marks_of_format
from esglean.tables.row import Formatted
from esglean.workspace.details import tidy

_BLANK = re.compile(
    r"[-‐–—−.…?/ ]*|[$€£¥] ?[-–—]+|[-–—]+ ?[$€£¥%]|#?n[./ ]?[ad]\.?(?: .*)?|n[./]?[mcs]\.?"
    r"|k\. ?a\.|nan|null|none|missing|unknown|tb[acd]|<na>|\\n"
    r"|not (?:available|applicable|reported|disclosed)|无|無|不适用|不適用",
    re.I,
)
_MINUS = str.maketrans(dict.fromkeys("‐‑‒–—−﹣△▲", "-") | {"’": "'"})
_PARTS = re.compile(
    r"(\D*?)((?:\d|(?<![^\W\d])[.,]\d)(?:[\d.,' ]*\d)?(?:e[-+]?\d{1,3})?)(\D*)", re.I
)
_BARE = re.compile(r"-?[0-9](?:[0-9.,]{0,30}[0-9])?")
_FOR_FLOAT = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}
_LARGEST = 1e100
_SIGNS = re.compile(r"(\+?)|-|\(\)")
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹½¼¾]")  # a footnote's mark would become a digit


def _form(decimal: str, group: str) -> re.Pattern[str]:
    whole = rf"\d*|[1-9]\d{{0,2}}([{group}' ])\d{{3}}(?:\1\d{{3}})*"
    lakhs = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if group == "," else ""
    return re.compile(rf"(?:{whole}{lakhs})(?:[{decimal}]\d+)?(?:e[-+]?\d+)?", re.I)


_WITH_POINT, _WITH_COMMA = _form(".", ","), _form(",", ".")


class Amount(NamedTuple):
    """Its value if the point is the decimal mark, and if the comma is. Neither: it is no number."""

    point: float | None = None
    comma: float | None = None
    marks: Marks = Marks()

    @property
    def is_number(self) -> bool:
        return self.point is not None or self.comma is not None

    @property
    def shows(self) -> str | None:
        """The decimal mark that it proves."""
        if (self.point is None) == (self.comma is None):
            return None
        return "point" if self.comma is None else "comma"

    def value(self, decimal: str | None) -> float | None:
        """None if it depends on a `decimal` mark that is not known."""
        mark = self.shows or decimal or ("point" if self.point == self.comma else None)
        return {"point": self.point, "comma": self.comma, None: None}[mark]


def amount_of(cell: object) -> Amount | None:
    """None for a cell that is empty or says that there is no value."""
    if isinstance(cell, Formatted):
        marks = marks_of_format(cell.format)
        number = float(Decimal(repr(float(cell))) * 100) if marks.is_percent else float(cell)
        return Amount(number, number, marks) if abs(number) < _LARGEST else Amount()
    if isinstance(cell, str) and _BARE.fullmatch(cell):  # most cells, and far quicker
        return _amount(cell.removeprefix("-"), -1 if cell[0] == "-" else 1, Marks())
    text = tidy(cell)
    if text is None or _BLANK.fullmatch(text):
        return None
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        is_usable = abs(cell) < _LARGEST
        return Amount(float(cell), float(cell)) if is_usable else Amount()
    return Amount() if _SUPERSCRIPT.search(text) or len(text) > 60 else _read(text)


def _read(text: str) -> Amount:
    plain = unicodedata.normalize("NFKC", text).translate(_MINUS)
    plain = re.sub(r"^'|^=\"|\"$", "", plain)  # how spreadsheets keep a number as text
    if not (parts := _PARTS.fullmatch(plain)):
        return Amount()
    before, digits, after = parts.groups()
    after = re.sub(r"^[.,][-]+|^\.$|^ ?[x×]$", "", after)  # "1.200,-" is whole; "12x" a multiple
    around = f"{before} {after}"
    signs = _SIGNS.fullmatch(re.sub(r"[^-+()]", "", around))
    marks = marks_of(re.sub(r"[-+()]", " ", around).strip())
    if not signs or marks.rest or re.search(r"[<>≤≥~≈±*/#:=?‰]", around):
        return Amount()
    if marks.scale and not marks_of(after.strip(" )-")).scale and not marks.currency:
        return Amount()  # "B12" is a code
    return _amount(digits, 1 if signs[1] is not None else -1, marks)


def _amount(digits: str, sign: int, marks: Marks) -> Amount:
    point = _number(digits, ".") if _WITH_POINT.fullmatch(digits) else None
    comma = _number(digits, ",") if _WITH_COMMA.fullmatch(digits) else None
    return Amount(point and sign * point, comma and sign * comma, marks)


def _number(digits: str, decimal: str) -> float | None:
    value = float(digits.translate(_FOR_FLOAT[decimal]))
    return value if value < _LARGEST else None
