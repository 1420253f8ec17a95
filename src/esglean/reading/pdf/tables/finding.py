"""Finding a page's tables, and taking their lines out of its text."""

from dataclasses import dataclass

from esglean.reading.pdf.lines import Line, levels_of
from esglean.reading.pdf.rules import Rules
from esglean.reading.pdf.tables.cells import TableRow
from esglean.reading.pdf.tables.columns import Columns
from esglean.reading.pdf.tables.drawn import drawn_regions
from esglean.reading.pdf.tables.growing import lines_above, lines_below, widened
from esglean.reading.pdf.tables.headers import with_headers
from esglean.reading.pdf.tables.numeric import numeric_regions
from esglean.reading.pdf.tables.rows import build_rows
from esglean.reading.pdf.tables.ruled import ruled_regions
from esglean.reading.values import is_value


@dataclass(eq=False)
class PageTable:
    lines: list[Line]
    rows: list[TableRow]
    column_count: int


def find_tables(
    lines: list[Line], furniture: list[Line], rules: Rules, largest: float
) -> tuple[list[PageTable], list[Line]]:
    """The tables, and the lines that are in none. A number above `largest` is a call-out.

    A header that repeats on each page of a long table is taken back from the `furniture`.
    """
    finder = _Finder(lines, furniture, rules)
    for region in ruled_regions([line for line in lines if line.size < largest], rules):
        finder.take(region, lacks_labels=_starts_with_values(region))
    for region in numeric_regions(list(finder.free), largest):
        finder.take(region, lacks_labels=True)
    for region in drawn_regions(list(finder.free)):
        finder.take(region, lacks_labels=False)
    return finder.tables, list(finder.free)


class _Finder:
    def __init__(self, lines: list[Line], furniture: list[Line], rules: Rules) -> None:
        self.free = dict.fromkeys(lines)
        self.tables: list[PageTable] = []
        self._rules = rules
        self._headers = [line for level in levels_of(furniture) if level[2:] for line in level]

    def take(self, seed: list[Line], lacks_labels: bool) -> None:
        region = [line for line in seed if line in self.free]
        if len(region) < 0.7 * len(seed):
            return
        free, rules = list(self.free), self._rules
        region = widened(region, free, rules) if lacks_labels else region
        columns = Columns(region)
        if len(columns) < 2:
            return
        above = lines_above(region, columns, free + self._headers, rules)
        below = lines_below(region, columns, free, rules)
        if above or below:
            region = [*above, *region, *below]
            columns = Columns(region)
        rows = with_headers(build_rows(region, columns, rules), columns, rules)
        self.tables.append(PageTable(region, rows, len(columns)))
        for line in region:
            self.free.pop(line, None)
        self._headers = [line for line in self._headers if line not in above]


def _starts_with_values(region: list[Line]) -> bool:
    edge = min(line.right for line in region)
    first = [is_value(line.text) for line in region if line.left < edge]
    return sum(first) > len(first) / 2
