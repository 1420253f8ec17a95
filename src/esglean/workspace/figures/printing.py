"""Where a report prints a number that a reviewer typed."""

import math
import re

from esglean.errors import UsageError
from esglean.report import Unit
from esglean.workspace.database import Db
from esglean.workspace.figures.searching import Listed
from esglean.workspace.readings import id_range, units_by_id

_UNSPACED = re.compile(r"\d+(?:[.,'’]\d+)*")
_NUMBER = re.compile(r"\d+(?:[.,'’]\d+|\s\d{3}(?!\d))*")
_MOST_IN_WORDS = 12  # as in "no fatalities" or "two"
_MOST_NAMED = 4
_SCALES = [1000.0**power for power in range(-3, 4)]


def pages_printing(db: Db, report: Listed, typed: str) -> list[int]:
    """With the number as typed, or a thousandfold of it: 55.1 kt is printed as 55,100 too."""
    if not (number := _NUMBER.search(typed)):
        return []
    digits = _digits(number[0]).strip("0") or "0"
    rows = db.execute(
        "SELECT id, text FROM units WHERE id BETWEEN ? AND ?", id_range(report.reading)
    )
    units = units_by_id(db, [id for id, text in rows if digits in _digits(text)]).values()
    printing = [unit for unit in units if _prints(unit, number[0])]
    pages = {page for unit in printing for page in (unit.page, *(box.page for box in unit.boxes))}
    return sorted(filter(None, pages))


def check_page(db: Db, report: Listed, page: int, typed: str, value: float) -> None:
    """A page is cited as the source, so it is refused if only other pages print the number.

    One that no page's text has may be a sum, or stand in a picture. There the reviewer knows best.
    """
    if not 1 <= page <= report.page_count:
        has = f"has pages 1 to {report.page_count}" if report.page_count else "has no pages"
        raise UsageError(f"{report.name} {has}, and no page {page}. Check the page and report.")
    may_be_a_word = float(value).is_integer() and value <= _MOST_IN_WORDS
    if may_be_a_word or not _units_on(db, report, page):
        return
    if (pages := pages_printing(db, report, typed)) and page not in pages:
        named = " or ".join(map(str, pages[:_MOST_NAMED]))
        raise UsageError(
            f"The text of page {page} does not have the number in “{typed}”. "
            f"Give page {named}, or leave the page out."
        )


def printed_once(
    db: Db, report: Listed, page: int, typed: str
) -> tuple[int, Unit, tuple[int, int]] | None:
    """A typed number can be highlighted too, if its page has just one with those digits."""
    if not (number := _NUMBER.search(typed)):
        return None
    places = [
        (passage, unit, found.span())
        for passage, unit in units_by_id(db, _units_on(db, report, page)).items()
        for found in _numbers_in(unit.text, _NUMBER)
        if _bare(found[0]) == _bare(number[0])
    ]
    return places[0] if len(places) == 1 else None


def _units_on(db: Db, report: Listed, page: int) -> list[int]:
    query = "SELECT id FROM units WHERE id BETWEEN ? AND ? AND page = ?"
    return [id for (id,) in db.execute(query, (*id_range(report.reading), page))]


def _prints(unit: Unit, number: str) -> bool:
    """A space may part thousands, or two numbers of a row."""
    texts = (unit.text, *(cell.text for cell in unit.cells))
    ways = (_NUMBER, _UNSPACED)
    printed = {one[0] for text in texts for way in ways for one in _numbers_in(text, way)}
    return any(
        math.isclose(size, wanted * scale)
        for wanted in _sizes(number)
        for one in printed
        for size in _sizes(one)
        for scale in _SCALES
    )


def _numbers_in(text: str, pattern: re.Pattern[str]) -> list[re.Match[str]]:
    """Without the 2 of CO2e."""
    return [
        one for one in pattern.finditer(text) if not text[: one.start()][-1:].encode().isalpha()
    ]


def _sizes(number: str) -> list[float]:
    """None for a date or a section's number, such as 1.2.3."""
    bare = re.sub("['’]", ".", _bare(number))
    return [float(bare)] if bare.count(".") < 2 else []


def _bare(number: str) -> str:
    return re.sub(r"\D(?=\d{3}(?!\d))", "", number).replace(",", ".")


def _digits(text: str) -> str:
    return re.sub(r"\D+", "", text)
