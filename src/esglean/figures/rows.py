"""A report's tables as rows of labels and numbers, each row with the words above it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from esglean.figures.lexicon import fold
from esglean.figures.numbers import NUMBER
from esglean.figures.years import YEAR
from esglean.report import Cell, Report, Unit

_VALUE = re.compile(
    rf"[~≈>^*†]?\s?(?:c\. ?)?({NUMBER})(?![.,]?\d)"
    r"(?: ?[^\W\d][\w .-]{0,22}| ?%|)[ *†‡#^√✓]*(?:\(\w\))?"
)
_ZERO = re.compile(r"zero|nil|none|aucun|无", re.I)
_NO_VALUE = re.compile(r"[\W\d]*(?:n[/.]?\s?[adcr]\.?|pts?|pp)?[\W\d]*", re.I)
_YEAR = re.compile(YEAR)
_LONGEST_HEADING = 140  # characters
_LOOK_BACK = 4  # units before a table


class Placed(NamedTuple):
    """A cell, and where its text starts in its unit's."""

    cell: Cell
    unit: Unit
    offset: int


class Value(NamedTuple):
    placed: Placed
    number: str
    start: int  # in its cell


@dataclass(eq=False)
class Row:
    """`above` holds what it stands under, nearest first: spanning labels, group rows, captions."""

    cells: list[Placed]
    labels: list[Cell] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)
    above: list[str] = field(default_factory=list)
    head: list["Row"] = field(default_factory=list)

    @property
    def unit(self) -> Unit:
        return self.cells[0].unit

    @property
    def label(self) -> str:
        return " | ".join(cell.text for cell in self.labels)


class Grid(NamedTuple):
    rows: list[Row]
    titles: list[str]
    footnotes: tuple[str, ...]


def tables_of(report: Report) -> Iterator[tuple[list[Unit], list[str], tuple[str, ...]]]:
    """The units of each table, what stands over it (nearest first), and its footnotes."""
    members: dict[int, list[Unit]] = {}
    starts: dict[int, int] = {}
    for place, unit in enumerate(report.units):
        if unit.table is not None and unit.cells:
            members.setdefault(unit.table, []).append(unit)
            starts.setdefault(unit.table, place)
    tables = {table.id: table for table in report.tables}
    for id, units in members.items():
        titles = []
        for unit in reversed(report.units[max(starts[id] - _LOOK_BACK, 0) : starts[id]]):
            if unit.cells or unit.role == "footnote" or len(unit.text) > _LONGEST_HEADING:
                break
            titles.append(unit.text)
        table = tables.get(id)
        caption = (table.caption or "") if table else ""
        titles += [caption] if caption and not any(one in caption for one in titles) else []
        titles += units[0].section[-1:]
        yield units, list(dict.fromkeys(titles)), table.footnotes if table else ()


def grid_of(units: list[Unit], titles: list[str], footnotes: tuple[str, ...]) -> Grid:
    rows: list[Row] = []
    head: list[Row] = []
    group: list[str] = []
    spanning: Cell | None = None
    was_head = was_group = False
    for row in _rows(units):
        is_head = row.unit.role == "header" or _is_years(row)
        if is_head:
            head, group, spanning = [*head, row] if was_head else [row], [], None
            was_head = True
            continue
        was_head = False
        _sort_cells(row)
        if not row.values:
            if row.labels and len(row.labels[0].text) < _LONGEST_HEADING:
                group, was_group = [row.label, *(group[:1] if was_group else ())], True
                spanning = row.labels[0] if row.labels[0].column else spanning
            continue
        was_group = False
        if len(row.labels) > 1 and _is_spanning(row, units):
            spanning = row.labels.pop(0)
        elif row.labels and spanning and row.labels[0].column <= spanning.column:
            spanning = None
        corner = [one.cell.text for top in head for one in top.cells if _is_corner(one.cell, row)]
        row.above = [*([spanning.text] if spanning else []), *group, *reversed(corner)]
        row.head = head
        rows.append(row)
    return Grid(rows, titles, footnotes)


def value_in(text: str) -> tuple[str, int] | None:
    """The number that a cell holds and where it starts, if that is all that it holds."""
    if found := _VALUE.fullmatch(text):
        return found[1], found.start(1)
    return (text, 0) if _ZERO.fullmatch(text) else None


def _rows(units: list[Unit]) -> Iterator[Row]:
    """The reader cuts a row with long notes into its sentences, which are joined again here."""
    row = None
    for unit in units:
        cells, offset = [], 0
        for cell in unit.cells:
            offset = max(unit.text.find(cell.text, offset), 0)
            cells.append(Placed(cell, unit, offset))
            offset += len(cell.text)
        is_piece = unit.role not in ("row", "header")
        goes_on = row and is_piece and row.unit.role not in ("row", "header")
        if row and goes_on and cells[0].cell.column >= row.cells[-1].cell.column:
            row.cells += cells
        else:
            yield from [row] if row else ()
            row = Row(cells)
    yield from [row] if row else ()


def _is_years(row: Row) -> bool:
    """A header that the reader took for a row."""
    years = [one.cell.text for one in row.cells if _YEAR.fullmatch(fold(one.cell.text))]
    return len(set(years)) > 1 and len(years) >= sum(bool(value_in(c.cell.text)) for c in row.cells)


def _sort_cells(row: Row) -> None:
    for place, (_, group) in enumerate(groupby(row.cells, lambda one: one.cell.column)):
        placed = next(group)
        text = placed.cell.text
        is_label = not row.values and place < 2 and _YEAR.fullmatch(fold(text))
        found = None if is_label else value_in(text)
        if found and (place or text[-1].isdigit() or len(row.cells) == 1 or len(text) < 12):
            row.values.append(Value(placed, *found))
        elif not row.values and (is_label or "%" in text or not _NO_VALUE.fullmatch(text)):
            row.labels.append(placed.cell)


def _is_spanning(row: Row, units: list[Unit]) -> bool:
    """Its first label heads the rows below too, which begin in its second label's column."""
    last = row.cells[-1].unit.id
    below = (unit for unit in units[max(last - units[0].id - 20, 0) :] if unit.id > last)
    following = next(below, None)
    return following is not None and following.cells[0].column == row.labels[1].column


def _is_corner(cell: Cell, row: Row) -> bool:
    return cell.column <= (row.labels[-1].column if row.labels else 0) and not value_in(cell.text)
