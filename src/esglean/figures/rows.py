"""A report's tables as rows of labels and numbers, each row with the words above it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from typing import NamedTuple

from esglean.figures.lexicon import fold
from esglean.figures.numbers import NUMBER, POWER, Convention, Number, read_number
from esglean.figures.years import YEAR
from esglean.report import Cell, Report, Table, Unit

_VALUE = re.compile(
    rf"[~≈>^*†]?\s?(?:c\. ?)?({NUMBER})(?![.,]?\d)"
    r"(?: ?[^\W\d][\w .-]{0,22}| ?%|)[ *†‡#^√✓]*(?:\(\w\))?"
)
_ZERO = re.compile(r"zero|nil|none|aucun|无", re.I)
_NO_VALUE = re.compile(r"[\W\d]*(?:n[/.]?\s?[adcr]\.?|pts?|pp)?[\W\d]*", re.I)
_SCALED_UNIT = re.compile(rf"(?:(?:1[,. ]?|['‘’]?)000s?|{POWER}) ?[^\W\d].*")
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

    def read(self, convention: Convention) -> Number | None:
        return read_number(self.number, convention) if self.number[0].isdigit() else Number(0, 1)


@dataclass(eq=False)
class Row:
    """`above` holds what it stands under, nearest first: spanning labels, group rows, captions."""

    cells: list[Placed]
    labels: list[Cell] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)
    above: list[str] = field(default_factory=list)
    head: list["Row"] = field(default_factory=list)
    place: int = 0  # among its grid's rows
    is_under_its_headers: bool = True  # not if its cells still carry those of an earlier part

    @property
    def unit(self) -> Unit:
        return self.cells[0].unit

    @property
    def label(self) -> str:
        return " | ".join(cell.text for cell in self.labels)


class Source(NamedTuple):
    """A table's units. `titles` are nearest first, and `notes` the lines before it.

    `lent` are the header rows of the table just before, for one that has none of its own.
    """

    units: list[Unit]
    titles: list[str]
    footnotes: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    lent: tuple[Unit, ...] = ()


class Grid(NamedTuple):
    rows: list[Row]
    titles: list[str]
    footnotes: tuple[str, ...]
    notes: tuple[str, ...]


def tables_of(report: Report) -> Iterator[Source]:
    members: dict[int, list[Unit]] = {}
    starts: dict[int, int] = {}
    for place, unit in enumerate(report.units):
        if unit.table is not None and unit.cells:
            members.setdefault(unit.table, []).append(unit)
            starts.setdefault(unit.table, place)
    tables = {table.id: table for table in report.tables}
    head: tuple[Unit, ...] = ()
    for id, units in members.items():
        before = report.units[max(starts[id] - _LOOK_BACK, 0) : starts[id]][::-1]
        titles = [one.text for one in takewhile(_is_title, before)]
        table = tables.get(id) or Table(id=id)
        if table.caption and not any(one in table.caption for one in titles):
            titles.append(table.caption)
        notes = tuple(one.text for one in before if one.page == units[0].page)
        own = tuple(takewhile(lambda one: one.role == "header", units))
        goes_on = any(one.cells for one in before) and head and _columns(head) == _columns(units)
        head = own or (head if goes_on else ())
        titles = list(dict.fromkeys([*titles, *units[0].section[-1:]]))
        yield Source(units, titles, table.footnotes, notes, () if own else head)


def _columns(units: Iterable[Unit]) -> int:
    return max(unit.cells[-1].column for unit in units)


def _is_title(unit: Unit) -> bool:
    return not unit.cells and unit.role != "footnote" and len(unit.text) <= _LONGEST_HEADING


def grid_of(source: Source) -> Grid:
    every = list(_rows([*source.lent, *source.units]))
    above = _Above()
    for row, following in zip(every, [*every[1:], None], strict=True):
        if row.unit.role == "header" or _is_years(row):
            above.add_head(row)
            continue
        _sort_cells(row)
        if row.values:
            above.place(row, following)
        else:
            above.add_group(row)
    rows = [row for row in every if row.values]
    for place, row in enumerate(rows):
        row.place = place
    _add_parents(rows)
    return Grid(rows, source.titles, source.footnotes, source.notes)


def _add_parents(rows: list[Row]) -> None:
    """A label that comes again and again, as "Female" does, belongs to the last that does not."""
    counts = Counter(row.label for row in rows)
    for part in [list(same) for _, same in groupby(rows, lambda row: row.above)]:
        parent = None
        for row in part:
            if counts[row.label] == 1:
                parent = row.label
            elif parent and row.label:
                row.above = [parent, *row.above]


class _Above:
    """What the next rows stand under, while a table is read from the top."""

    def __init__(self) -> None:
        self._head: list[Row] = []
        self._dated: list[Row] = []  # the last head with years, which outlasts a part's own
        self._group: list[str] = []
        self._spanning: Cell | None = None
        self._last = ""
        self._is_restored = False

    def add_head(self, row: Row) -> None:
        self._head = [*self._head, row] if self._last == "head" else [row]
        if any(_YEAR.search(fold(one.unit.text)) for one in self._head):
            self._dated = self._head
        elif len(row.cells) < 3 and row.cells[0].cell.column == 0:
            self._group = [row.cells[0].cell.text]
        self._group = self._group if self._head is not self._dated else []
        self._spanning, self._last, self._is_restored = None, "head", False

    def add_group(self, row: Row) -> None:
        if not row.labels or len(row.labels[0].text) >= _LONGEST_HEADING:
            return
        if self._last == "values" and self._dated and self._head is not self._dated:
            self._head, self._is_restored = self._dated, True
        self._group = [row.label, *(self._group[:1] if self._last == "group" else ())]
        self._last = "group"

    def place(self, row: Row, following: Row | None) -> None:
        below = following.cells[0].cell.column if following else None
        if len(row.labels) > 1 and below == row.labels[1].column:
            self._spanning = row.labels.pop(0)  # it heads the next rows too
        elif row.labels and self._spanning and row.labels[0].column <= self._spanning.column:
            self._spanning = None
        tops = (one.cell for top in reversed(self._head) for one in top.cells)
        corner = [cell.text for cell in tops if _is_corner(cell, row)]
        spanning = [self._spanning.text] if self._spanning else []
        row.above = list(dict.fromkeys([*spanning, *self._group, *corner]))
        row.head, row.is_under_its_headers = self._head, not self._is_restored
        self._last = "values"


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
        is_label = is_label or (not row.values and _SCALED_UNIT.fullmatch(text))
        found = None if is_label else value_in(text)
        if found and (place or text[-1].isdigit() or len(row.cells) == 1 or len(text) < 12):
            row.values.append(Value(placed, *found))
        elif not row.values and (is_label or text in ("%", "(%)") or not _NO_VALUE.fullmatch(text)):
            row.labels.append(placed.cell)


def _is_corner(cell: Cell, row: Row) -> bool:
    return cell.column <= (row.labels[-1].column if row.labels else 0) and not value_in(cell.text)
