"""The targets in a row of a table, read with its headers."""

from dataclasses import dataclass, replace
from functools import lru_cache

from esglean.figures.targets.amounts import COUNT, PERCENT
from esglean.figures.targets.statements import Setting, Stated, read_marks, read_statement
from esglean.figures.targets.subjects import is_content
from esglean.figures.targets.vocabulary import vocabulary_for
from esglean.report import Cell, Unit

_LONGEST_HEADER = 80


@dataclass(frozen=True, slots=True)
class Column:
    """`role` is target, result, deadline, base, measure, or None."""

    role: str | None = None
    year: int | None = None
    base_year: int | None = None


@lru_cache(maxsize=2048)
def column_of(headers: tuple[str, ...], language: str) -> Column:
    """The lowest header that says what it is decides, so "Target" over "2022 result" is none."""
    year = None
    for header in reversed(headers):
        if len(header) > _LONGEST_HEADER:
            break
        marks = read_marks(header, vocabulary_for(header, language))
        lists = {name for one in marks for name in one.lists}
        bases = [int(one.value) for one in marks if "base_year" in one.lists]
        years = [int(one.value) for one in marks if "when" in one.lists and one.value not in bases]
        year = year or max(years, default=None)
        for role in ("measure", "result", "deadline"):
            if role in lists and not (role == "deadline" and year):
                return Column(role, year)
        if "aim" in lists or "deadline" in lists:
            return Column("target", year, min(bases, default=None))
        if "base" in lists or bases:
            return Column("base", min(bases, default=year))
    return Column(None, year)


def read_row(unit: Unit, language: str, setting: Setting) -> list[Stated] | None:
    """None if no column is one of targets, and the row is to be read as text."""
    cells = [(cell, column_of(cell.headers, language)) for cell in unit.cells]
    if not any(column.role == "target" for _, column in cells):
        return None
    reported = {column.year for _, column in cells if column.role == "result"}
    if any(column.role == "result" and _says_met(cell.text, language) for cell, column in cells):
        reported.add(0)
    setting = replace(
        setting,
        listed=True,
        target_year=_year_under("deadline", cells, language),
        base_year=_year_under("base", cells, language),
    )
    values: list[Stated] = []
    worded: list[Stated] = []
    for place, (cell, column) in enumerate(cells):
        # A target beside its own year's result, or beside "achieved", is history.
        if column.role != "target" or (column.year or 0) in reported:
            continue
        if column.year and column.year < (setting.year or 0):
            continue
        own = replace(
            setting,
            target_year=column.year or setting.target_year,
            base_year=column.base_year or setting.base_year,
        )
        words = vocabulary_for(cell.text, language)
        if sum(map(is_content, read_marks(cell.text, words))) > 1:
            worded += read_statement(cell.text, words, replace(own, subject=_label(cells, place)))
        elif label := _label(cells, place):
            values += _values(cell.text, label, cells, language, own)
    return values or worded


def _values(
    text: str, label: str, cells: list[tuple[Cell, Column]], language: str, setting: Setting
) -> list[Stated]:
    """A cell such as "30% by 2030" or "0.14", whose subject is the row's label."""
    words = vocabulary_for(text + label, language)
    named = read_marks(label, words)
    ways = [name for one in named for name in ("reduce", "increase") if name in one.lists]
    bases = [int(one.value) for one in named if "base_year" in one.lists]
    years = [int(one.value) for one in named if "deadline_year" in one.lists]
    setting = replace(
        setting,
        subject=label,
        base_year=setting.base_year or min(bases, default=None),
        target_year=setting.target_year or max(years, default=None),
    )
    found = read_statement(text, words, replace(setting, direction=ways[0] if ways else None))
    marks = read_marks(text, words)
    if not found and len(marks) == 1 and "bare" in marks[0].lists:
        measure = next((cell.text for cell, column in cells if column.role == "measure"), None)
        printed = [one.unit for one in named if one.unit]
        unit = PERCENT if measure == "%" else measure or (printed[0] if printed else COUNT)
        found = [
            Stated(
                subject=label,
                topic=None,
                direction=ways[0] if ways and unit == PERCENT else "reach",
                amount=marks[0].value,
                unit=unit,
                printed=text,
                base_year=setting.base_year,
                target_year=setting.target_year,
            )
        ]
    for one in found:
        one.subject, one.topic = label, next((m.topic for m in named if m.topic), None)
    # With no year, such a column is as likely a pension fund's allocation.
    return [
        one for one in found if one.amount is not None and (one.target_year or one.unit != COUNT)
    ]


def _label(cells: list[tuple[Cell, Column]], before: int) -> str | None:
    """The last of the cells in words that open the row."""
    label = None
    for cell, column in cells[:before]:
        worded = sum(map(str.isalpha, cell.text[:200])) > max(len(cell.text[:200]) / 2, 1)
        if column.role in ("measure", "deadline", "base") or (label and not worded):
            break
        if worded and not (label and column.year and column.role == "target"):
            label = cell.text[:200]
    return label


def _year_under(role: str, cells: list[tuple[Cell, Column]], language: str) -> int | None:
    for cell, column in cells:
        if column.role == role:
            marks = read_marks(cell.text, vocabulary_for(cell.text, language))
            years = [int(one.value) for one in marks if "when" in one.lists]
            if year := column.year or max(years, default=None):
                return year
    return None


def _says_met(text: str, language: str) -> bool:
    marks = read_marks(text[:40], vocabulary_for(text, language))
    return (
        bool(marks)
        and "met" in marks[0].lists
        and not (len(marks) > 1 and marks[1].lists & {"amount", "word", "link"})
    )
