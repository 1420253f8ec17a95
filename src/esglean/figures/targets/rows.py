"""The targets in a row of a table, read with its headers."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from esglean.figures.targets.amounts import COUNT, PERCENT, RATIO
from esglean.figures.targets.evidence import Setting
from esglean.figures.targets.marks import at, first, is_content
from esglean.figures.targets.statements import (
    Stated,
    read_marks,
    read_statement,
    topic_of,
    way_of,
    year_of,
)
from esglean.figures.targets.vocabulary import vocabulary_for
from esglean.report import Cell, Unit

_YEAR = re.compile(r"20\d\d")
_SHARE = re.compile(r"\d ?%")
_LONGEST_HEADER, _LONGEST_LABEL = 80, 200


@dataclass(frozen=True, slots=True)
class Column:
    """`role` is target, result, deadline, base, measure, or None."""

    role: str | None = None
    year: int | None = None
    base_year: int | None = None


_Cells = list[tuple[Cell, Column]]


def has_targets(unit: Unit, language: str) -> bool:
    """Whether one of the row's cells is under a header of targets."""
    return any(_column(cell.headers, language).role == "target" for cell in unit.cells)


def is_marked_met(unit: Unit, language: str) -> bool:
    """Whether a cell of results says just "achieved", and not "achieved 12%"."""
    for cell in unit.cells:
        if _column(cell.headers, language).role == "result":
            marks = read_marks(cell.text[:40], vocabulary_for(cell.text, language))
            if "met" in at(marks, 0).lists and not at(marks, 1).lists & {"amount", "word", "link"}:
                return True
    return False


def read_target_row(unit: Unit, language: str, setting: Setting) -> list[Stated]:
    """Of a row that `has_targets`. If it has values, its wordy cells only name them."""
    cells = [(cell, _column(cell.headers, language)) for cell in unit.cells]
    reported = {column.year for _, column in cells if column.role == "result" and column.year}
    met = is_marked_met(unit, language)
    deadline, base = _year_under("deadline", cells, language), _year_under("base", cells, language)
    values: list[Stated] = []
    worded: list[Stated] = []
    for place, (cell, column) in enumerate(cells):
        if column.role != "target":
            continue
        # A target beside its own year's result, or beside "achieved", is history.
        if (column.year in reported or column.year < (setting.year or 0)) if column.year else met:
            continue
        own = replace(
            setting,
            listed=True,
            target_year=column.year or deadline,
            base_year=column.base_year or base,
            subject=_label(cells[:place]),
        )
        words = vocabulary_for(cell.text, language)
        if sum(map(is_content, read_marks(cell.text, words))) > 1:
            worded += read_statement(cell.text, words, own)
        else:
            values += _values(cell.text, cells, language, own)
    return values or worded


def read_other_row(unit: Unit, language: str, setting: Setting) -> list[Stated]:
    """Cell by cell. With no header to say so, a cell needs words or a deadline to be a target."""
    cells = [(cell, _column(cell.headers, language)) for cell in unit.cells]
    values: list[Stated] = []
    worded: list[Stated] = []
    for place, (cell, column) in enumerate(cells):
        if column.role == "result" or not any(map(str.isdigit, cell.text)):
            continue
        words = vocabulary_for(cell.text, language)
        marks = read_marks(cell.text, words)
        if sum(map(is_content, marks)) > 1:
            beside = cells[place + 1][0].text if place + 1 < len(cells) else ""
            cut_off = "by" in marks[-1].lists and _YEAR.fullmatch(beside)  # "… by" | "2030"
            worded += read_statement(
                f"{cell.text} {beside}" if cut_off else cell.text, words, setting
            )
        elif year_of(marks, "deadline_year") or year_of(marks[1:], "loose_year"):
            own = replace(setting, subject=_label(cells[:place]), target_year=None)
            values += [one for one in _values(cell.text, cells, language, own) if one.target_year]
    return [one for one in worded if one.target_year] or values or worded


@lru_cache(maxsize=4096)
def _column(headers: tuple[str, ...], language: str) -> Column:
    """The lowest header that says what it is decides, so "Target" over "2022 result" is none."""
    year = None
    for header in reversed(headers):
        if len(header) > _LONGEST_HEADER:
            break
        marks = read_marks(header, vocabulary_for(header, language))
        lists = {name for one in marks for name in one.lists}
        base = year_of(marks, "base_year")
        years = [int(one.value) for one in marks if "when" in one.lists and one.value != base]
        year = year or max(years, default=None)
        for role in ("measure", "result", "deadline"):
            if role in lists and not (role == "deadline" and year):
                return Column(role, year)
        if "aim" in lists or "deadline" in lists:
            return Column("target", year, base)
        if "base" in lists or base:
            return Column("base", base or year)
    return Column(None, year)


def _values(text: str, cells: _Cells, language: str, setting: Setting) -> list[Stated]:
    """Of a cell such as "30% by 2030" or "0.14", whose subject is the row's label."""
    if not (label := setting.subject):
        return []
    words = vocabulary_for(text + label, language)
    named, marks = read_marks(label, words), read_marks(text, words)
    setting = replace(
        setting,
        direction=way_of(named),
        base_year=setting.base_year or year_of(named, "base_year"),
        target_year=setting.target_year or year_of(named, "deadline_year"),
    )
    if marks and "bare" in marks[0].lists and all("when" in one.lists for one in marks[1:]):
        measure = next((cell.text for cell, column in cells if column.role == "measure"), None)
        unit = measure or next((one.unit for one in named if "unit" in one.lists), None) or COUNT
        unit = PERCENT if unit == "%" else unit
        stated = Stated(
            subject=label,
            topic=None,
            direction=(unit == PERCENT and setting.direction) or "reach",
            amount=marks[0].value,
            unit=unit,
            printed=text[marks[0].start : marks[0].end],
            base_year=setting.base_year,
            target_year=year_of(marks, "when") or setting.target_year,
        )
        found = [stated] if stated.target_year else []
    else:
        found = [one for one in read_statement(text, words, setting) if one.amount is not None]
    for one in found:
        one.subject, one.topic = label, topic_of(named)
        one.unit = RATIO if one.unit == COUNT and first(named, "ratio") else one.unit
    return found


def _label(cells: _Cells) -> str | None:
    """The last of the cells in words that open the row."""
    label = None
    for cell, column in cells:
        text = cell.text[:_LONGEST_LABEL]
        worded = sum(map(str.isalpha, text)) > max(len(text) / 2, 1)
        if label and (not worded or column.role in ("measure", "deadline", "base")):
            break
        if (
            label
            and column.role
            and column.year
            and (len(label) > len(text) or _SHARE.search(text))
        ):
            break
        if worded and column.role not in ("measure", "deadline", "base"):
            label = text
    return label


def _year_under(role: str, cells: _Cells, language: str) -> int | None:
    for cell, column in cells:
        if column.role == role:
            marks = read_marks(cell.text, vocabulary_for(cell.text, language))
            years = [int(one.value) for one in marks if "when" in one.lists]
            if year := column.year or max(years, default=None):
                return year
    return None
