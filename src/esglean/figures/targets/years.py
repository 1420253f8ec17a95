"""Which years of a text are deadlines, and which are base years."""

import re
from collections import Counter

from esglean.figures.targets.marks import Mark, at
from esglean.report import Report

DEADLINE = frozenset({"when", "deadline_year"})
BASE = frozenset({"when", "base_year"})
LOOSE = frozenset({"when", "loose_year"})  # "in 2030": a deadline only if there is no other
NAMED = frozenset({"when", "named_year"})  # "Strategy 2030"

_DIGITS = re.compile(r"\d+")
_PRINTED_YEAR = re.compile(r"20[0-4]\d(?!\d)")
_WITH_FOOTNOTE = re.compile(r"20[1-5]\d\d")
_DASHES = ("-", "–", "~", "至")
_REPUBLIC = 1911  # Taiwan counts its years from 1912
_SAMPLE = 400


def read_years(marks: list[Mark]) -> list[Mark]:
    """Each year becomes one mark with the words that say what it is: "by the end of 2030"."""
    read: list[Mark] = []
    place = 0
    while place < len(marks):
        one = marks[place]
        year = _year(marks, place) if "year" in one.lists or "number" in one.lists else None
        if year is None:
            read.append(one)
            place += 1
            continue
        place, period = _after_year(marks, place), False
        joint = at(marks, place)
        spans = joint.text in _DASHES or (
            "and" in joint.lists and "between" in at(read, len(read) - 1).lists
        )
        if spans and (last := _year(marks, place + 1)):
            place, period, year = _after_year(marks, place + 1), True, last
        lead = len(read) - 1
        while lead >= max(len(read) - 6, 0) and _in_date(read, lead):
            lead -= 1
        before, after = at(read, lead).lists, at(marks, place).lists
        if "scenario" in after:
            lists = NAMED
        elif "base" in after and not ("by" in before and at(marks, place).text.startswith("level")):
            lists, place = BASE, place + 1
        elif "since" in before:
            lists = BASE
        elif "by" in before or "due" in after:
            lists = DEADLINE if "by" in before or "aim" not in after else LOOSE
            place += "due" in after and "aim" not in after
        else:
            chinese = marks[place - 1].text == "年"
            bracketed = "open" in before and "close" in after
            dated = "in" in before or ("to" in before and at(read, lead - 1).text == "%")
            lists = LOOSE if dated or period or chinese or bracketed else NAMED
        start = one.start
        if not before.isdisjoint(("since", "by", "in")) or (lists is LOOSE and "to" in before):
            start = read[lead].start
            del read[lead:]
        read.append(Mark(lists, one.text, start, marks[place - 1].end, year))
    return read


def report_year(report: Report) -> int | None:
    """A guess. The year reported on is named often, and unlike 2030, so is the one before it."""
    sample = report.units[:: len(report.units) // _SAMPLE + 1]
    counts = Counter(map(int, _PRINTED_YEAR.findall(" ".join(unit.text for unit in sample))))
    weights = {year: min(count, 4 * counts[year - 1]) for year, count in counts.items()}
    year = max(weights, key=lambda year: (weights[year], -year), default=None)
    return year if year and weights[year] >= 5 else None


def _year(marks: list[Mark], place: int) -> int | None:
    one, before, after = at(marks, place), at(marks, place - 1), at(marks, place + 1)
    if "year" in one.lists:
        if "currency" in before.lists or "label" in before.lists:
            return None
        if after.text == "s" and after.start == one.end:
            return None  # a decade
        if after.lists & {"unit", "scale"} and after.text.isascii() and len(after.text) > 1:
            return None  # "2000 tonnes"
        last = _DIGITS.findall(one.text)[-1]  # 2019/20 ends in 2020
        return int(last) if len(last) == 4 else int(last) + (2000 if int(last) < 80 else 1900)
    if "number" not in one.lists or len(one.text) > 5 or not one.text.isdecimal():
        return None
    if after.text == "年" and (before.text == "民国" or 100 < int(one.text) <= 150):
        return int(one.text) + _REPUBLIC
    if "by" in before.lists and _WITH_FOOTNOTE.fullmatch(one.text) and "unit" not in after.lists:
        return int(one.text[:4])
    return None


def _after_year(marks: list[Mark], place: int) -> int:
    place += 1
    if at(marks, place).text == "年":
        place += 1 + (at(marks, place + 1).text in ("度", "底", "末"))
    return place


def _in_date(marks: list[Mark], place: int) -> bool:
    lists = marks[place].lists
    if "comma" in lists:  # "June 30, 2025"
        return "month" in at(marks, place - 2).lists
    beside = at(marks, place - 1).lists | at(marks, place + 1).lists
    return "date" in lists or ("number" in lists and "month" in beside)
