"""Telling apart tables that stand so close that they were found as one."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, pairwise

from esglean.reading.pdf.lines import Line, extent, levels_of
from esglean.reading.pdf.tables.columns import Columns
from esglean.reading.pdf.tables.ruled import starts_with_values
from esglean.reading.values import is_period


def between_titles(region: list[Line], lines: Iterable[Line]) -> list[list[Line]]:
    """A heading in large type, on a line of its own, ends a table."""
    left, top, right, bottom = extent(region)
    least = 1.4 * region[len(region) // 2].size
    cuts = sorted(
        title.baseline
        for title in lines
        if title.size > least and top < title.baseline < bottom and not title.is_value
        if title.right > left and title.left < right and title not in region
        if not any(title.top < line.baseline < title.baseline + line.size for line in region)
    )
    parts: list[list[Line]] = [[] for _ in range(len(cuts) + 1)]
    for line in region:
        parts[bisect(cuts, line.baseline)].append(line)
    return [part for part in parts if part]


def side_by_side(region: list[Line], columns: Columns) -> list[list[Line]]:
    """Two tables with level rows: labels follow values, and rows are not drawn across both."""
    lines = sorted(region, key=lambda line: line.drawn)
    for edge in columns.lefts[2:-1]:
        sides = [line.left >= edge for line in lines]
        if sum(a != b for a, b in pairwise(sides)) > 3 + len(lines) / (8 * len(columns)):
            continue
        halves = [[line for line in lines if (line.left >= edge) == side] for side in (False, True)]
        has_values = all(sum(line.is_value for line in half) > 1 for half in halves)
        if has_values and not any(map(starts_with_values, halves)):
            return halves
    return []


def stacked(region: list[Line], columns: Columns) -> list[list[Line]]:
    """Tables one under another, without the titles and headers between them."""
    values = [line for line in region if _is_datum(line)]
    if len(values) < len(region) / 5:
        return [region]
    balance: Counter[int] = Counter()
    for line in region:
        balance[columns.place(line)[0]] += 1 if line.is_value else -1
    numeric = {column for column, lead in balance.items() if column and lead > 0}
    usual = Counter((round(line.size), line.style) for line in values).most_common(1)[0][0]

    def is_header(level: list[Line]) -> bool:
        over = [line for line in level if columns.place(line)[0] in numeric]
        # A row of "Yes" and "No" is set like the values, and a header is not.
        differ = all(is_period(one.text) or (round(one.size), one.style) != usual for one in over)
        return len(over) >= max(len(numeric) / 2, 2) and differ

    parts: list[list[Line]] = [[]]
    runs = groupby(levels_of(region), key=lambda level: _has_data(level, columns))
    for place, (are_rows, run) in enumerate(runs):
        levels = list(run)
        titles = [any(line.size > 1.15 * usual[0] + 0.5 for line in level) for level in levels]
        if not are_rows and (any(titles) if place == 0 else any(map(is_header, levels))):
            parts.append([])
        else:
            parts[-1] += [line for level in levels for line in level]
    return [part for part in parts if part]


def _is_datum(line: Line) -> bool:
    return line.is_value and not is_period(line.text)


def _has_data(level: list[Line], columns: Columns) -> bool:
    return any(_is_datum(line) and columns.place(line)[0] for line in level)
