"""Tables that came as plain lines, such as "Scope 1 120 135" under "2023 2022"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from esglean.figures.claims import boxes_of
from esglean.figures.lexicon import fold
from esglean.figures.numbers import NUMBER, UNSPACED_NUMBER
from esglean.figures.rows import Grid, Source, grid_of
from esglean.figures.setting import Setting
from esglean.figures.years import YEAR
from esglean.report import Cell, Unit

_YEAR = re.compile(YEAR)
_HEADER = re.compile(rf"(.{{0,60}}?)((?:(?:{YEAR})[ *]*){{2,10}})(\D{{0,30}})")
_NUMBERS = [
    re.compile(rf"(?<![A-Za-z\d.,])(?:{one}) ?%?(?!\S)") for one in (UNSPACED_NUMBER, NUMBER)
]
_LONGEST_LINE, _LONGEST_GROUP = 200, 60  # characters
_MOST_BETWEEN = 6  # other lines, before the years count no longer


def loose_grids(setting: Setting) -> Iterator[Grid]:
    units = setting.report.units
    for place, (unit, text) in enumerate(zip(units, setting.folded, strict=True)):
        if unit.cells or len(text) > _LONGEST_LINE or text.count("20") + text.count("fy") < 2:
            continue
        if not (found := _HEADER.fullmatch(text)) or "20" in found[1]:
            continue
        years = [unit.text[slice(*one.span())] for one in _YEAR.finditer(text, *found.span(2))]
        corner = Cell(text=unit.text[: found.end(1)].strip(), column=0)
        cells = [Cell(text=year, column=column) for column, year in enumerate(years, 1)]
        head = replace(unit, role="header", cells=(*([corner] if corner.text else ()), *cells))
        if rows := list(_rows_under(place, years, setting)):
            titles = [one.text for one in units[max(place - 1, 0) : place] if len(one.text) < 100]
            yield grid_of(Source([head, *rows], [*titles, *unit.section[-1:]]))


def _rows_under(place: int, years: list[str], setting: Setting) -> Iterator[Unit]:
    units, misses = setting.report.units, 0
    for unit in units[place + 1 : place + 100]:
        is_over = (
            unit.cells
            or unit.page != units[place].page
            or _HEADER.fullmatch(fold(unit.text[:_LONGEST_LINE]))
        )
        if is_over or misses > _MOST_BETWEEN:
            return
        row = _as_row(unit, years) if len(unit.text) <= _LONGEST_LINE else None
        misses = 0 if row else misses + 1
        if row:
            yield row
        elif len(unit.text) < _LONGEST_GROUP and not _NUMBERS[0].search(
            unit.text.replace("cope ", "")
        ):
            yield replace(unit, role="row", cells=(Cell(text=unit.text, column=0),))


def _as_row(unit: Unit, years: list[str]) -> Unit | None:
    """It ends in exactly one number for each year, however its spaces are read."""
    for pattern in _NUMBERS:
        run: list[re.Match[str]] = []
        for found in pattern.finditer(unit.text):
            is_a_scope = unit.text[: found.start()].lower().endswith("scope ")
            goes_on = run and not unit.text[run[-1].end() : found.start()].strip()
            run = [] if is_a_scope else [*run, found] if goes_on else [found]
        if len(run) == len(years) and run[-1].end() == len(unit.text) and run[0].start():
            label = Cell(text=unit.text[: run[0].start()].strip(), column=0)
            values = (
                Cell(
                    text=one[0].strip(),
                    column=column,
                    headers=(year,),
                    boxes=boxes_of(unit, one.span()),
                )
                for column, (one, year) in enumerate(zip(run, years, strict=True), 1)
            )
            return replace(unit, role="row", cells=(label, *values))
    return None
