"""Table rows: a label stays with the values to its right."""

import re

from esglean.reading.pdf.lines import Line

_VALUE = re.compile(
    r"(?:[-–—−+<>~≈≥≤(]|[A-Z]{0,3}[$€£¥]| )*\d[\d\s.,%()/+*–−$€£'’-]*(?<!\.) ?[^\W\d]{0,3}\d?\**"
    r"|[-–—−]{1,2}(?: [-–—−])*|[$€£¥%]|n/?\.?[ad]\.?|nil",
    re.I,
)
_SHORT_CELL = 28  # characters: a unit, a scope or a status, as against a label


def gather_rows(lines: list[Line]) -> list[Line]:
    """The same lines in drawing order, with each row's values moved into its label's `cells`."""
    return _by_position(_by_drawing_order(lines))


def is_value(line: Line) -> bool:
    return len(line.text) < 200 and _VALUE.fullmatch(line.text) is not None


def _by_drawing_order(lines: list[Line]) -> list[Line]:
    """Most tables are drawn cell by cell along the row, which no neighbouring column is."""
    kept: list[Line] = []
    for line in lines:
        row = kept[-1] if kept else None
        if row is None or not _follows(row.cells[-1] if row.cells else row, line):
            kept.append(line)
        elif is_value(line) or (row.cells and _is_short(line) and _level(row.cells[-1], line)):
            row.cells.append(line)
            while len(kept) > 1 and _is_inner_cell(kept[-2], kept[-1]):
                inner = kept.pop()
                kept[-1].cells, inner.cells = [inner, *inner.cells], []
        else:
            kept.append(line)
    return kept


def _by_position(lines: list[Line]) -> list[Line]:
    """Other tables are drawn column by column, and only their baselines tie a row together."""
    levels: dict[int, list[Line]] = {}
    for line in sorted(lines, key=lambda line: line.left):
        levels.setdefault(round(line.baseline), []).append(line)
    rows = []
    for level in levels.values():
        label = None
        for line in level:
            if not is_value(line):
                label = None if line.starts_small or len(line.text) > 70 else line
            elif label and abs(label.size - line.size) < 0.15 * label.size:
                rows.append((label, line))
    taken = set()
    for label, value in rows:
        # A chart's number beside a line of prose has no others like it above or below.
        alike = {other for other, _ in rows if abs(other.left - label.left) < 2 * label.size}
        if len(alike) >= 3:
            label.cells += [value, *value.cells]
            value.cells = []
            taken.add(value)
    return [line for line in lines if line not in taken]


def _follows(before: Line, line: Line) -> bool:
    """To the right, and level with some line of a label that may have three."""
    drop = (line.baseline - before.baseline) / before.size
    alike = 0.6 < line.size / before.size < 1.6
    return alike and line.left > before.right and -2.8 < drop < 0.8


def _level(first: Line, second: Line) -> bool:
    return abs(first.baseline - second.baseline) < 0.3 * first.size


def _is_short(line: Line) -> bool:
    return len(line.text) <= _SHORT_CELL


def _is_inner_cell(label: Line, cell: Line) -> bool:
    return _is_short(cell) and not label.cells and _follows(label, cell)
