"""A table's columns, from the white space between its lines."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from esglean.reading.pdf.lines import Line, levels_of
from esglean.reading.values import is_period, is_value


class Columns:
    def __init__(self, lines: list[Line]) -> None:
        self.lefts: list[float] = []
        self.rights: list[float] = []
        # Values and narrow lines first, so that a header over several columns cannot fuse them.
        for line in sorted(lines, key=lambda line: (not line.is_value, line.right - line.left)):
            first, end = bisect_right(self.rights, line.left), bisect_left(self.lefts, line.right)
            if first >= end:
                self.lefts.insert(first, line.left)
                self.rights.insert(first, line.right)
            elif end - first == 1:
                if line.left < self.lefts[first]:
                    self.lefts[first] = line.left
                if line.right > self.rights[first]:
                    self.rights[first] = line.right
        self._merge_halves(levels_of(lines))

    def __len__(self) -> int:
        return len(self.lefts)

    def place(self, line: Line) -> tuple[int, int]:
        """Its first column and its span. A line between two columns takes the nearer."""
        first, end = bisect_right(self.rights, line.left), bisect_left(self.lefts, line.right)
        if first < end:
            return first, end - first
        if first == len(self):
            return first - 1, 1
        is_nearer = first and line.left - self.rights[first - 1] < self.lefts[first] - line.right
        return first - bool(is_nearer), 1

    def parted(self, line: Line) -> list[Line]:
        """Cells that stand very close were taken for one line. A column's edge parts them."""
        if self.place(line)[1] == 1:
            return [line]
        pieces = line.pieces
        start, _, value = pieces[-1].text.rpartition(" ")
        if start and pieces[-1].edges is not None and is_value(value) and not is_period(value):
            pieces = [*pieces[:-1], *pieces[-1].split(len(start))]
        for index, (before, after) in enumerate(pairwise(pieces), start=1):
            column = bisect_left(self.lefts, before.right)
            if column < len(self) and self.lefts[column] < after.left + 1:
                is_last_value = index + 1 == len(pieces) and is_value(after.text)
                if after.left - before.right > (0.2 if is_last_value else 0.5) * line.size:
                    first, rest = (
                        Line(part, line.drawn, line.sheet)
                        for part in (pieces[:index], pieces[index:])
                    )
                    return [*self.parted(first), *self.parted(rest)]
        return [line]

    def centre(self, column: int) -> float:
        return (self.lefts[column] + self.rights[column]) / 2

    def _merge_halves(self, levels: list[list[Line]]) -> None:
        """A column with lines set left and others set right looks like two that never meet."""
        used: list[set[int]] = [set() for _ in self.lefts]
        bridged = set()
        for number, level in enumerate(levels):
            for line in level:
                first, span = self.place(line)
                if span == 1:
                    used[first].add(number)
                elif span == 2:
                    bridged.add(self.rights[first])
        few = max(len(levels) // 3, 1)
        while halves := [
            (self.lefts[index + 1] - self.rights[index], index)
            for index, (one, other) in enumerate(pairwise(used))
            if one.isdisjoint(other)
            and (self.rights[index] in bridged or len(other) <= few or (index and len(one) <= few))
        ]:
            _, index = min(halves)
            used[index] |= used.pop(index + 1)
            del self.lefts[index + 1], self.rights[index]
