"""Days, as feeds, spreadsheets and people write them in English, French and Chinese."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Literal, get_args

from esglean.errors import UsageError
from esglean.tables import Row
from esglean.tables.row import Warn, name_lines
from esglean.workspace.details import FIRST_YEAR, LAST_YEAR, in_full, tidy
from esglean.workspace.words import words_of

DateOrder = Literal["day-first", "month-first", "year-first"]
# The days that a cell may mean, by the order that gives each. None needs no order.
Readings = dict[DateOrder | None, date]

_MONTHS = """january janvier,february fevrier,march mars,april avril,may mai,june juin,july juillet,
    august aout,september septembre,october octobre,november novembre,december decembre"""
_ROC_EPOCH = 1911  # Taiwan counts years from the founding of the Republic
_EXCEL_EPOCH = date(1899, 12, 30)
_LONGEST = 100
_TIME = re.compile(r"(?:(?<=\d)t|(?<![\d:]))\d\d?(?::|h(?=\d\d))\d\d(?::\d\d(?:[.,]\d+)?)?")
_ZONE = re.compile(r"@ ?(?:[ap]\.?m\.?)? ?(?:gmt|utc)?(?:[-+]\d\d:?(?:\d\d)?\b)?")
_CHINESE = re.compile(r"(民[國国])? ?(\d{2,4}) ?年 ?(\d\d?) ?月 ?(\d\d?)")
_YEAR_FIRST = re.compile(r"(?<![\d./-])(\d{3,4}) ?([-/. ]) ?(\d\d?) ?\2 ?(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d./-])(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?!\d)")
_COMPACT = re.compile(r"(?!\d{13}$)(\d{3,4})(\d\d)(\d\d)(?:t?\d{6}z?|\.0)?")
_NUMERALS = str.maketrans("〇○零一二三四五六七八九", "000123456789")
_TENS = re.compile(r"(\d?)十(\d?)")


def checked_order(typed: str | None) -> DateOrder | None:
    known: tuple[DateOrder, ...] = get_args(DateOrder)
    order = next((one for one in known if one == (typed or "").lower()), None)
    if typed and not order:
        raise UsageError(f"Unknown order of dates '{typed}'. Use one of: {', '.join(known)}.")
    return order


def read_dates(
    cells: Sequence[tuple[Row, object]], order: DateOrder | None, warn: Warn, place: str = "line"
) -> list[date | None]:
    """One file's. Those that can only be read one way show the order of the others."""
    found = [readings(cell, order) for _, cell in cells]
    shown = {next(iter(one)) for one in found if len(one) == 1} - {None}
    days, unread, inferred = list[date | None](), [], []
    for (row, cell), options in zip(cells, found, strict=True):
        if len(set(options.values())) < 2:
            days.append(next(iter(options.values()), None))
            if not options and tidy(cell):
                unread.append((row.line, tidy(cell) or ""))
        elif len(shown) == 1:
            days.append(options[next(iter(shown))])
            inferred.append(row.line)
        else:
            either = " or ".join(f"{day.day} {day:%B %Y}" for day in options.values())
            raise row.error(
                f'the date "{tidy(cell)}" may be {either}. Give --dates day-first or '
                "--dates month-first, or write dates as 2024-03-05."
            )
    if inferred:
        warn(
            f"Dates on {name_lines(inferred, place)} were read {shown.pop()}, as other dates of "
            "the file must be. --dates sets the order."
        )
    if not order and (
        short := [row.line for row, cell in cells if "year-first" in readings(cell, "year-first")]
    ):
        warn(
            f"The last number was taken for the year, on {name_lines(short, place)}. If the first "
            "is, remove the file's articles, and add it with --dates year-first."
        )
    if unread:
        warn(
            f'No day can be read from the date "{unread[0][1][:40]}", on '
            f"{name_lines([line for line, _ in unread], place)}. Such articles are kept without a "
            "date. Write dates as 2024-03-05, and add the file again."
        )
    return days


def readings(cell: object, order: DateOrder | None = None) -> Readings:
    """The day as written, whatever its time zone."""
    if isinstance(cell, date):
        return {None: cell.date() if isinstance(cell, datetime) else cell}
    text = unicodedata.normalize("NFKC", (tidy(cell) or "")[:_LONGEST]).lower()
    text = re.sub("[‐‑–—−]", "-", text).translate(_NUMERALS).removeprefix("'")
    text = _TENS.sub(lambda tens: (tens[1] or "1") + (tens[2] or "0"), text)
    found: Readings = {}
    for its_order, *parts in _candidates(_ZONE.sub(" ", _TIME.sub("@", text)).strip(), order):
        with suppress(ValueError, OverflowError):
            if FIRST_YEAR <= parts[0] <= LAST_YEAR:
                found[its_order] = date(*parts)
    return {order: found[order]} if order in found else found


def _candidates(
    text: str, order: DateOrder | None
) -> Iterator[tuple[DateOrder | None, int, int, int]]:
    if found := _CHINESE.search(text):
        if found[1] or len(found[2]) > 2:  # a bare 24年 may be of either era
            yield None, _common_era(found[2]), int(found[3]), int(found[4])
    elif found := _COMPACT.fullmatch(text):
        yield None, _common_era(found[1]), int(found[2]), int(found[3])
    elif found := re.fullmatch(r"([2-7]\d{4})(?:[.,]\d+)?|(\d{10})(?:\d{3})?(?:\.\d+)?", text):
        day = _counted(found[1], found[2])
        yield None, day.year, day.month, day.day
    elif found := _YEAR_FIRST.search(text):
        yield None, _common_era(found[1]), int(found[3]), int(found[4])
    elif found := _YEAR_LAST.search(text):
        first, second, last = found[1], int(found[3]), found[4]
        if order == "year-first" and len(last) == 2:
            yield order, in_full(first), second, int(last)
        else:
            yield "day-first", in_full(last), second, int(first)
            yield "month-first", in_full(last), int(first), second
    elif named := _with_a_month(text):
        yield None, *named


def _common_era(year: str) -> int:
    return int(year) + (_ROC_EPOCH if len(year) < 4 else 0)


def _counted(days: str | None, seconds: str | None) -> date:
    """Excel counts days, and Unix seconds."""
    if days:
        return _EXCEL_EPOCH + timedelta(days=int(days))
    return datetime.fromtimestamp(int(seconds or 0), UTC).date()


def _with_a_month(text: str) -> tuple[int, int, int] | None:
    words = re.findall(r"[a-z]{3,}|\d+", " ".join(words_of(text)))
    months = [
        number
        for word in words
        for number, names in enumerate(_MONTHS.split(","), start=1)
        if any(name.startswith(word) for name in names.split())
    ]
    numbers = [word for word in words if word.isdigit()]
    if not months or len(numbers) != 2 or "jui" in words:  # juin, or juillet
        return None
    day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
    # The last, because the French "mar." is a Tuesday too.
    return (in_full(year), months[-1], int(day)) if len(year) in (2, 4) else None
