"""Amounts: a number with its sign, scale and unit, or words such as "halve" and "net zero"."""

import re

from esglean.figures.numbers import Convention, read_number
from esglean.figures.targets.marks import Mark, at, first
from esglean.figures.targets.vocabulary import Vocabulary

PERCENT, COUNT, RATIO, NET = "percent", "count", "ratio", "net tCO2e"

_AMOUNT = frozenset({"amount"})
_STARTS = frozenset({"number", "numeral", "neutral", "zero", "halve", "double", "share"})
_CHINESE_DIGITS = {digit: value for value, digit in enumerate("一二三四五六七八九", start=1)}
_ONE = f"[{''.join(_CHINESE_DIGITS)}]"
_CHINESE_SHARE = re.compile(
    rf"百分之(百|\d{{1,3}}(?:\.\d\d?)?|{_ONE}?十{_ONE}?|{_ONE})|({_ONE}|\d)成(?![长员本果效立])"
)


def read_amounts(marks: list[Mark], words: Vocabulary) -> list[Mark]:
    """Each amount becomes one mark. It is also in `reduce` or `increase` if it has a sign."""
    read: list[Mark] = []
    place = 0
    while place < len(marks):
        one = marks[place]
        found = _chinese_share(marks, place) if words.amount_last else None
        if not found and not _STARTS.isdisjoint(one.lists):
            found = _in_words(one, place) or _in_figures(marks, place, read, words)
        one, place = found or (one, place + 1)
        while read and read[-1].start >= one.start:
            read.pop()
        read.append(one)
    return read


def _in_words(one: Mark, place: int) -> tuple[Mark, int] | None:
    for name, value, unit, also in (
        ("neutral", 0, NET, "neutral"),
        ("zero", 0, COUNT, "zero"),
        ("halve", 50, PERCENT, "reduce"),
        ("double", 100, PERCENT, "increase"),
        ("share", one.value, PERCENT, "share"),
    ):
        if name in one.lists:
            lists = _AMOUNT | ({also} if name == "share" else {also, "spelt"})
            return Mark(lists, one.text, one.start, one.end, value, unit), place + 1
    return None


def _in_figures(
    marks: list[Mark], place: int, read: list[Mark], words: Vocabulary
) -> tuple[Mark, int] | None:
    one, before = marks[place], at(read, len(read) - 1)
    value = one.value if "numeral" in one.lists else _number(one.text, words.decimal)
    if value is None or "label" in before.lists:
        return None
    start, lists, unit, scaled = one.start, _AMOUNT, None, False
    place += 1
    if "currency" in before.lists:
        start, unit = before.start, before.unit
    elif "open" in before.lists and [m.text for m in marks[place : place + 2]] == [")", "%"]:
        start, lists, place = before.start, lists | {"reduce"}, place + 1  # accountants' minus
    elif "plus" in before.lists:
        start, lists = before.start, lists | {"increase"}
    elif "minus" in before.lists and (before.end == one.start or len(read) == 1):
        start, lists = before.start, lists | {"signed"}
    if (
        "minus" in at(marks, place).lists
        and "number" in at(marks, place + 1).lists
        and _is_range(marks, place)
    ):
        place += 2  # of a range, the lower end is what is promised
    if "scale" in at(marks, place).lists:
        value, place, scaled = value * marks[place].value, place + 1, True
    if "unit" in at(marks, place).lists and not unit:
        unit, place = marks[place].unit, place + 1
        if "slash" in at(marks, place).lists and at(marks, place + 1).text.isalpha():
            per = marks[place + 1]
            unit, place = f"{unit}/{per.unit or per.text}", place + 2
    if not unit and not scaled and (divisor := _divisor(marks, place, read, words)):
        value, unit, place = value / divisor, RATIO, place + 2
    if not unit:
        if not scaled and ("numeral" in one.lists or at(marks, place).lists & {"span", "month"}):
            return None
        unit, lists = COUNT, lists if scaled else lists | {"bare"}
    if "signed" in lists and unit == PERCENT:
        lists |= {"reduce"}
    return Mark(lists, one.text, start, marks[place - 1].end, round(value, 6), unit), place


def _divisor(marks: list[Mark], place: int, read: list[Mark], words: Vocabulary) -> float | None:
    """The 40 of "a ratio of 60/40" or "60:40"."""
    sign, other = at(marks, place), at(marks, place + 1)
    is_pair = sign.text in ("/", ":") and "number" in other.lists and sign.end == other.start
    return _number(other.text, words.decimal) if is_pair and first(read[-6:], "ratio") else None


def _is_range(marks: list[Mark], dash: int) -> bool:
    """Spaced alike on both sides, unlike the minus of "460 -28%"."""
    before, one, after = marks[dash - 1 : dash + 2]
    return one.start - before.end == after.start - one.end


def _number(printed: str, decimal: str) -> float | None:
    number = read_number(printed, Convention(decimal))
    return number.value if number else None


def _chinese_share(marks: list[Mark], place: int) -> tuple[Mark, int] | None:
    """百分之三十 and 三成 are both 30%."""
    opening = marks[place]
    if opening.text != "百" and at(marks, place + 1).text != "成":
        return None
    found = _CHINESE_SHARE.match("".join(one.text for one in marks[place : place + 6]))
    if not found:
        return None
    digits = found[1] or found[2]
    if digits[0].isdigit():
        value = float(digits)
    elif "十" in digits:
        tens, ones = digits.split("十")
        value = 10 * _CHINESE_DIGITS.get(tens, 1) + _CHINESE_DIGITS.get(ones, 0)
    else:
        value = _CHINESE_DIGITS.get(digits, 100)
    length = 0
    while length < len(found[0]):
        length, place = length + len(marks[place].text), place + 1
    value *= 10 if found[2] else 1
    return Mark(_AMOUNT, found[0], opening.start, marks[place - 1].end, value, PERCENT), place
