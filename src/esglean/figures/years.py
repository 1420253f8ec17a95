"""Years as reports print them, and the year that a report is about."""

import re
from collections import Counter
from collections.abc import Iterable

MONTH = (
    r"(?:jan|fe[bv]|mar|a[pv]r|ma[iy]|ju[in]|jul|aou|aug|sep|oct|nov|dec)"
    r"(?:uary|vier|ruary|rier|ch|s|il|e|n|y|llet|t|ust|tember|tembre|ober|obre|ember|embre)?\b\.?"
)
# These are for folded text.
DAY = (
    rf"\b(?:\d\d?(?:st|nd|rd|th|er)? )?{MONTH}(?<!may)(?: \d\d?(?:st|th)?\b(?![.,]\d),?)?"
    r"|\b\d\d?[./]\d\d?[./](?=(?:19|20)\d\d)"
    r"|[\d一二三四五六七八九十]{1,2} ?月(?: ?[\d一二三四五六七八九十]{1,3} ?日)?"
)
YEAR = (
    r"(?:\b[fc]y ?|(?<![\d.,]))(?:19[89]|20[0-7])\d(?: ?[/-] ?(?:20)?\d\d(?![\d/-]))?"
    r"(?:(?![.,]?\d)|\d\b(?![.,]\d))(?: ?年度?)?"
    r"|\bfy? ?'?\d\d(?:/\d\d)?(?!\d)|(?<!\d)1[01]\d ?年度?"
)
_DIGITS = re.compile(r"\d+")
_FULL_YEAR = re.compile(
    r"(?=[12f])(?:20[0-7]\d(?:[/–-](?:20)?\d\d(?![\d/-]))?|\bfy? ?'?\d\d|1[01]\d ?年)(?!\d)"
)
_HEADER = 100  # characters; of a table's years, only the latest tells
_TELLING = 5  # mentions
_TAIWAN = 1911  # its calendar's year 0


def year_of(text: str) -> int:
    """The year in which the period ends. `text` matches `YEAR`. 0 for a span of several years."""
    first, *later = (digits[:4] for digits in _DIGITS.findall(text))
    start = int(first) + {2: 2000, 3: _TAIWAN}.get(len(first), 0)
    if not later:
        return start
    if int(later[0]) % 100 == (start + 1) % 100:
        return start + 1
    return start if len(later[0]) == 2 and int(later[0]) <= 12 else 0  # the first is a month


def years_named(folded: str) -> list[int]:
    return list(map(year_of, _FULL_YEAR.findall(folded)))


def report_year(texts: Iterable[str], given: int | None = None) -> int | None:
    """A report names its own year most, and the year before beside it, unlike a target's year.

    `texts` are folded. A `given` year stands unless the text's is next to it, as for a report that
    is named for the year in which it came out.
    """
    counts: Counter[int] = Counter()
    for text in texts:
        if not (years := years_named(text)):
            continue
        series = [year for year in years if year - 1 in years] if len(text) < _HEADER else []
        counts.update([max(series)] * 3 + [max(series) - 1] if series else years)
    weights = {
        year: count * (0.3 if year % 5 == 0 and counts[year - 1] < 0.1 * count else 1)
        + min(count, counts[year - 1])
        for year, count in counts.items()
        if year
    }
    found = max(weights, key=lambda year: (weights[year], year), default=None)
    if given is None or (found and abs(found - given) == 1 and counts[found] >= _TELLING):
        return found
    return given
