"""Telling a table's values and years from its labels, by their text."""

import re
from functools import lru_cache

_NUMBER = r"(?:[-–—−+<>~≈≥≤(±]|[A-Z]{0,3}[$€£¥]|c\.| )*\d[\d\s.,%‰()/+*–−$€£'’:-]*"
_VALUE = re.compile(
    rf"{_NUMBER}(?<!\.) ?(?:[^\W\d]{{1,3}}\d?|[mb]illion|tonnes|t?CO[2₂]-?e)?\)?[*†‡#^]*"
    r"|[-–—−]{1,3}|[$€£¥%]|n[/.]?\s?[adcr]\.?|k\.\s?a\.|nil",
    re.I,
)
_YEAR = (
    r"(?:(?:[FC]Y|Q[1-4]|H[12]|fiscal|year|exercice) ?)?"
    r"(?:19[89]\d|20[0-5]\d)(?: ?[/–-] ?(?:20)?\d\d)?"
)
_MONTH = r"(?:jan|f[eé][bv]|mar|a[pv]r|ma[iy]|ju[ilne]|a[ou][gû]|sep|o[ck]t|nov|d[eéi][cz])\w*\.?"
_PERIOD = re.compile(
    rf"(?:(?:\d\d?[./-]){{2}}|\d\d? )?{_YEAR}"
    r"(?: ?年度?|[a-z]|[ *†‡#^]*|\(\w\)| \(?[$€£][a-z]{0,2}\)?)"
    rf"|(?:\d\d? )?{_MONTH}(?: \d\d?,?)? {_YEAR}"
    r"|[FC]Y ?['’]?\d\d(?:/\d\d)?\**|1?\d\d ?年度?",
    re.I,
)


def is_value(text: str) -> bool:
    """A number with its sign or short unit, or what stands in for a missing one."""
    return len(text) < 60 and _VALUE.fullmatch(text) is not None


@lru_cache(maxsize=1024)  # a table's cells are asked about many times
def is_period(text: str) -> bool:
    """A year or a date, as it heads a column."""
    return len(text) < 22 and _PERIOD.fullmatch(text) is not None
