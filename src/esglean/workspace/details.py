"""Whose report it is and for which year, from whatever a person typed."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date

from esglean.errors import UsageError

FIRST_YEAR, LAST_YEAR = 1900, 2100
MAX_NAME_LENGTH = 200

_BLANKS = frozenset({"", "-", "–", "—", "n/a", "#n/a"})
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]"
)
_PREFIX = r"(?:(?:fye?|cy|(?:fiscal|financial)(?: year)?) ?[-']? ?)"
_ONE_YEAR = re.compile(rf"'?{_PREFIX}?(\d)[ ,.']?(\d{{3}})(?:[.,]0+)? ?(?:fy|年度?)?")
_SHORT_YEAR = re.compile(rf"{_PREFIX}(\d\d)")
_PERIOD = re.compile(rf"({_PREFIX})?(\d\d|\d{{4}}) ?[-/‐–—] ?{_PREFIX}?(\d\d|\d{{4}})(?:年度)?")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
# Day and month may come in either order, since only the year is wanted.
_DATE = re.compile(
    r"(?:(\d{4})[-/.]\d\d?[-/.]\d\d?"
    rf"|(?:\d\d?[-/.]\d\d?[-/.]|(?:\d\d?[ -])?{_MONTH}[ -](?:\d\d?,? )?)(\d{{4}}))"
    r"(?:[ t]\d\d?:[\d:.+z]+)?"
)


@dataclass(frozen=True)
class Details:
    """`year` is the one in which the reporting period ends."""

    company: str | None = None
    year: int | None = None
    sector: str | None = None


def checked_details(company: object = None, year: object = None, sector: object = None) -> Details:
    """From options, form fields or cells. Whatever is blank becomes None."""
    return Details(_name(company, "company"), checked_year(year), _name(sector, "sector"))


def checked_year(typed: object) -> int | None:
    """2023 from "2023", 2023.0, "FY23", "2022/23", or a date in that year."""
    written = tidy(typed)
    if written is None:
        return None
    year = typed.year if isinstance(typed, date) else _read_year(written)
    shown = written if len(written) <= 40 else f"{written[:40]}…"
    if year is None:
        raise UsageError(
            f'The year "{shown}" is not clear. Give the year in which the reporting period ends, '
            "in four digits, such as 2023."
        )
    if not FIRST_YEAR <= year <= LAST_YEAR:
        raise UsageError(
            f'The year "{shown}" is out of range. Give one from {FIRST_YEAR} to {LAST_YEAR}.'
        )
    return year


def _read_year(written: str) -> int | None:
    text = unicodedata.normalize("NFKC", written).lower()
    if found := _ONE_YEAR.fullmatch(text):
        return int(found[1] + found[2])
    if found := _SHORT_YEAR.fullmatch(text):
        return in_full(found[1])
    if found := _DATE.fullmatch(text):
        return int(found[1] or found[2])
    if found := _PERIOD.fullmatch(text):
        prefix, start, end = found.groups()
        following = in_full(start) + 1
        # A bare "11/12" may be a day, and "2020-2023" is no single reporting period.
        if (prefix or len(start) == 4) and int(end) == following % 10 ** len(end):
            return following
    return None


def in_full(digits: str) -> int:
    """Two digits turn over where POSIX has them: 68 is 2068, and 69 is 1969."""
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year < 69 else 1900)


def _name(typed: object, field: str) -> str | None:
    name = tidy(typed)
    if name and len(name) > MAX_NAME_LENGTH:
        raise UsageError(
            f'The {field} "{name[:40]}…" has {len(name):,} characters. '
            f"Shorten it to {MAX_NAME_LENGTH}."
        )
    return name


def tidy(typed: object) -> str | None:
    """One spelling of what looks the same, so that a company is not listed twice."""
    if typed is None or typed != typed:  # NaN is how data frames leave a cell empty
        return None
    if isinstance(typed, float) and typed.is_integer():
        typed = int(typed)
    words = _INVISIBLE.sub("", str(typed)).replace("’", "'").split()
    text = unicodedata.normalize("NFC", " ".join(words))
    return None if text.lower() in _BLANKS else text
