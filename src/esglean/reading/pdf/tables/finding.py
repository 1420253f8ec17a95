"""Finding a page's tables, and taking their lines out of its text."""

from dataclasses import dataclass

from esglean.reading.pdf.lines import Line, extent, levels_of
from esglean.reading.pdf.rules import Rules
from esglean.reading.pdf.tables.cells import TableRow
from esglean.reading.pdf.tables.columns import Columns
from esglean.reading.pdf.tables.drawn import drawn_regions
from esglean.reading.pdf.tables.growing import lines_above, lines_below
from esglean.reading.pdf.tables.headers import with_headers
from esglean.reading.pdf.tables.numeric import numeric_regions
from esglean.reading.pdf.tables.overflow import is_prose, rejoined
from esglean.reading.pdf.tables.parting import between_titles, side_by_side, stacked
from esglean.reading.pdf.tables.rows import build_rows
from esglean.reading.pdf.tables.ruled import ruled_regions, starts_with_values
from esglean.reading.pdf.tables.widening import widened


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
    numeric = numeric_regions(lines, largest)
    for region in ruled_regions([line for line in lines if line.size < largest], rules):
        lacks_labels = starts_with_values(region)
        if sum(line.is_value for line in region) > len(region) / 3:
            # Rules change their length for sums and indented rows, but the values run on.
            members = set(region)
            shared = (values for values in numeric if not members.isdisjoint(values))
            region += [line for values in shared for line in values if line not in members]
        finder.take(region, lacks_labels)
    for region in numeric_regions(list(finder.free), largest) if finder.tables else numeric:
        finder.take(region, lacks_labels=True)
    for region in drawn_regions(list(finder.free)):
        finder.take(region, lacks_labels=False)
    return finder.tables, list(finder.free)


class _Finder:
    def __init__(self, lines: list[Line], furniture: list[Line], rules: Rules) -> None:
        self.free = dict.fromkeys(lines)
        self.tables: list[PageTable] = []
        self._rules, self._furniture = rules, furniture

    def take(self, seed: list[Line], lacks_labels: bool) -> None:
        region = [line for line in seed if line in self.free]
        if len(region) < 0.7 * len(seed):
            return
        for part in between_titles(widened(region, list(self.free), lacks_labels), self.free):
            self._divide(part)

    def _divide(self, region: list[Line]) -> None:
        columns = Columns(region)
        halves = side_by_side(region, columns)
        for part in () if halves else stacked(region, columns):
            self._complete(part, columns if len(part) == len(region) else Columns(part))
        for half in halves:  # from its values again, since one may be shorter than the other
            body = widened([line for line in half if line.is_value], half, lacks_labels=True)
            for part in stacked(body, Columns(body)):
                self._complete(part, Columns(part))

    def _complete(self, body: list[Line], columns: Columns) -> None:
        body = [line for line in body if line in self.free]  # its neighbour may have taken some
        if len(columns) < 2 or not body:
            return
        free, rules = list(self.free), self._rules
        region = [*body, *self._repeated_headers(body)]
        above = lines_above(region, columns, free + self._spare(region), rules)
        region = [*above, *region, *lines_below(region, columns, free, rules)]
        parts = [part for line in region for part in columns.parted(line)]
        if len(parts) > len(body):
            columns = Columns(parts)
        rows = build_rows(parts, columns, rules)
        if len(columns) < 2 or is_prose(rows):
            return
        self.tables.append(
            PageTable(parts, with_headers(rejoined(rows, rules), columns, rules), len(columns))
        )
        for line in region:
            self.free.pop(line, None)
        self._furniture = [line for line in self._furniture if line not in region]

    def _repeated_headers(self, region: list[Line]) -> list[Line]:
        left, top, right, bottom = extent(region)
        near = (line for line in self._furniture if top - 2 < line.baseline < bottom + 2)
        return [
            line for line in near if line.right > left and line.left < right and line not in region
        ]

    def _spare(self, region: list[Line]) -> list[Line]:
        """Furniture that could be a header: in several parts, or close over one that is."""
        spare = [line for line in self._furniture if line not in region]
        levels = levels_of([*spare, *self.free]) if spare else []
        wide = [level[0].baseline for level in levels if len(level) > 2]
        return [
            line for line in spare if any(-1 < y - line.baseline < 1.5 * line.size for y in wide)
        ]
