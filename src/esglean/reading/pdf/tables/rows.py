"""A table's lines into rows: by its rules where they part every row, else by its values."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from esglean.reading.pdf.lines import Line, extent, levels_of
from esglean.reading.pdf.rules import Rule, Rules, joined
from esglean.reading.pdf.tables.cells import TableCell, TableRow, merged, wraps
from esglean.reading.pdf.tables.columns import Columns


def build_rows(lines: list[Line], columns: Columns, rules: Rules) -> list[TableRow]:
    table = _Table(lines, columns)
    bands = table.bands(rules)
    rows: list[TableRow] = []
    for band in bands:
        groups = list(table.groups(band))
        if len(bands) > 1 and not table.are_several(groups, len(bands)):
            groups = [[cell for group in groups for cell in group]]
        rows += map(merged, table.without_orphans(groups))
    return rows


class _Table:
    def __init__(self, lines: list[Line], columns: Columns) -> None:
        self._lines = [line for level in levels_of(lines) for line in level]
        self._columns = columns
        self._places = {line: columns.place(line) for line in lines}
        self._values = {line for line in lines if self._places[line][0] and line.is_value}
        # An anchor is a baseline with values on it. No cell lies on two.
        levels = [level for level in levels_of(lines) if not self._values.isdisjoint(level)]
        self._anchors = {line: number for number, level in enumerate(levels) for line in level}
        heights = [level[0].baseline for level in levels]
        for line in lines:  # one with an index in it may sit a little off its row
            place = bisect_left(heights, line.baseline - 0.5 * line.size)
            if place < len(heights) and heights[place] < line.baseline + 0.5 * line.size:
                self._anchors.setdefault(line, place)
        steps = [b[0].baseline - a[0].baseline for a, b in pairwise(levels)]
        self._pitch = sorted(steps)[len(steps) // 4] if steps else 0.0

    def bands(self, rules: Rules) -> list[list[Line]]:
        """The lines between each two rules. A cell that spans rows goes with the first."""
        separators = self._separators(rules)
        heights = [rule.at for rule in separators]
        bands: list[list[Line]] = [[] for _ in range(len(separators) + 1)]
        for line in self._lines:
            band = bisect_left(heights, line.baseline - 0.3 * line.size)
            while band and separators[band - 1].start > line.right:
                band -= 1
            bands[band].append(line)
        return [band for band in bands if band]

    def _separators(self, rules: Rules) -> list[Rule]:
        """Rules under values alone mark sums, so a separator must pass under words too."""
        left, top, right, bottom = extent(self._lines)
        words = [0] * len(self._columns)
        for line in self._lines:
            words[self._places[line][0]] += -1 if line in self._values else 1
        enough = len(set(self._anchors.values())) / 2
        last = max((one for one, count in enumerate(words[:3]) if count > enough), default=0)
        reach = self._columns.lefts[last] + 5
        near = [r for r in rules.across if top < r.at < bottom and r.end > left and r.start < right]
        return [
            rule
            for rule in joined(near, 14)
            if rule.start < reach and rule.end > self._columns.centre(len(self._columns) - 1)
        ]

    def groups(self, band: list[Line]) -> Iterator[list[TableCell]]:
        """Cells that overlap in height."""
        group: list[TableCell] = []
        reach = float("-inf")
        for cell in self._cells(band):
            first, last = cell.lines[0], cell.lines[-1]
            if group and first.baseline - 0.6 * first.size > reach:
                yield from self._by_anchor(group)
                group = []
            group.append(cell)
            reach = max(reach, last.baseline + 0.15 * last.size)
        yield from self._by_anchor(group)

    def _cells(self, band: list[Line]) -> list[TableCell]:
        cells: list[TableCell] = []
        lowest: dict[int, TableCell] = {}
        for line in band:
            column, span = self._places[line]
            cell, anchor = lowest.get(column), self._anchors.get(line)
            is_free = cell and (
                anchor is None
                or all(self._anchors.get(one, anchor) == anchor for one in cell.lines)
            )
            if cell and is_free and wraps(cell, line, self._columns.rights[column], self._pitch):
                cell.lines.append(line)
                cell.span = max(cell.span, span)
            else:
                lowest[column] = TableCell([line], column, span)
                cells.append(lowest[column])
        return cells

    def _by_anchor(self, group: list[TableCell]) -> Iterator[list[TableCell]]:
        """A cell centred between two rows overlaps both, and must not fuse them."""
        values = [cell for cell in group if cell.lines[0] in self._values]
        if len(values) == len({cell.column for cell in values}):
            yield group
            return
        column = max({c.column for c in values}, key=[cell.column for cell in values].count)
        heights = [cell.lines[0].baseline for cell in values if cell.column == column]
        rows: list[list[TableCell]] = [[] for _ in heights]
        for cell in group:
            top, bottom = cell.lines[0].baseline - 1, cell.lines[-1].baseline + 1
            distances = [max(top - height, height - bottom, 0) for height in heights]
            rows[distances.index(min(distances))].append(cell)
        yield from filter(None, rows)

    def are_several(self, groups: list[list[TableCell]], band_count: int) -> bool:
        """Whether a band holds rows of its own, rather than paragraphs of one row's cells."""
        labelled = valued = 0
        headed: set[int] = set()
        goes_on = False
        for group in groups:
            values = [cell for cell in group if cell.lines[0] in self._values]
            words = [cell for cell in group if cell not in values]
            under = len(headed.intersection(cell.column for cell in values))
            if under > 1 or (under and any(cell.column == 0 for cell in words) and 0 in headed):
                return True  # a header with no rule under it
            headed.update(cell.column for cell in words)
            valued += not goes_on and bool(words) and any(cell.text[0] != "(" for cell in values)
            goes_on = any(cell.text[-1] == "/" for cell in values)
            starts = any(cell.column == 0 for cell in words)
            starts &= not any(cell.lines[0].starts_small for cell in words)
            labelled += len(group) > 1 and starts
        return valued > 1 or (band_count < 5 and labelled > min(band_count - 1, 2))

    def without_orphans(self, groups: list[list[TableCell]]) -> list[list[TableCell]]:
        """More of a cell's text joins the row above, and so do values set under their label."""
        rows: list[list[TableCell]] = []
        for group in groups:
            above = rows[-1] if rows else []
            lines = [line for cell in group for line in cell.lines]
            foot = max((cell.lines[-1].baseline for cell in above), default=float("-inf"))
            is_near = lines[0].baseline - foot < 2.2 * median(line.size for line in lines)
            has_label = any(cell.column == 0 for cell in above)
            fits = self._values.isdisjoint(lines) or all(cell.column == 0 for cell in above)
            if is_near and has_label and fits and all(cell.column for cell in group):
                above += group
            else:
                rows.append(group)
        return rows
