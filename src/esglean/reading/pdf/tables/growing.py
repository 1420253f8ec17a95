"""From part of a table to the whole: its headers above, and its last rows below."""

from statistics import median

from esglean.reading.pdf.lines import Line, extent, levels_of
from esglean.reading.pdf.marks import TABLE_NAME
from esglean.reading.pdf.rules import Rules
from esglean.reading.pdf.tables.columns import Columns
from esglean.reading.values import is_period

_WIDEST_ROW_GAP = 3.0  # in units of the font's size
_MOST_HEADER_LEVELS = 8


def lines_above(region: list[Line], columns: Columns, free: list[Line], rules: Rules) -> list[Line]:
    """Header rows. Words over the first column alone are a caption, unless a header tops them."""
    left, edge, right, _ = extent(region)
    size = median(line.size for line in region)
    near = [line for line in free if edge - 30 * size < line.baseline < edge - 0.3 * size]
    levels = levels_of(line for line in near if line.right > left and line.left < right + size)
    lowest = min(region, key=lambda line: (line.baseline - edge > size, line.left))
    found: list[Line] = []
    doubtful: list[Line] = []
    unruled, header_levels = 0, int(_has_years(region, edge))
    for level in reversed(levels):
        gap = (edge - level[0].baseline) / size
        is_boxed = _is_boxed(level, edge, rules)
        near_enough = (3.6 if is_boxed else 1.9) if header_levels else (5.5 if is_boxed else 3.0)
        if gap > near_enough or not all(_fits(line, columns, size) for line in level):
            break
        if any(columns.place(line)[0] for line in level):
            is_row = any(line.is_value and not is_period(line.text) for line in level)
            if (is_row and header_levels) or header_levels == _MOST_HEADER_LEVELS:
                break
            found += [*doubtful, *level]
            doubtful, header_levels = [], header_levels + (not is_row)
        elif not doubtful and (gap < 0.9 or (gap < 1.45 and _wraps_into(level[0], lowest))):
            found += level
        elif header_levels or unruled >= 3:
            break
        else:
            doubtful += level
            unruled += not is_boxed
        edge, lowest = level[0].baseline, level[0]
    return found


def _has_years(region: list[Line], top: float) -> bool:
    return any(line.baseline - top < 2 and is_period(line.text) for line in region)


def _is_boxed(level: list[Line], below: float, rules: Rules) -> bool:
    """Whether a rule under it ties a header to its columns."""
    line = level[-1]
    return any(
        line.baseline < at < below and start < line.right and line.left < end
        for at, start, end in rules.across
    )


def _fits(line: Line, columns: Columns, size: float) -> bool:
    first, span = columns.place(line)
    if line.left < columns.lefts[0] - 4 * size or line.right > columns.rights[-1] + 6 * size:
        return False
    if line.marked or TABLE_NAME.match(line.text):
        return False
    is_sentence = line.text[-1] in ".。" and (
        len(line.text.encode()) > 30 or line.text.count(" ") > 2
    )
    is_alike = 0.65 * size < line.size < 1.4 * size
    return (
        is_alike
        and not is_sentence
        and (first > 0 or span == 1 or (line.bold and len(line.text) < 60))
    )


def _wraps_into(upper: Line, lower: Line) -> bool:
    is_under = upper.left < lower.right and lower.left < upper.right
    is_wrapped = lower.starts_small or upper.hangs or lower.text[0] in "(（"
    return is_under and upper.style == lower.style and is_wrapped


def lines_below(region: list[Line], columns: Columns, free: list[Line], rules: Rules) -> list[Line]:
    """The rest of the last row's cells, and further rows that keep to the columns."""
    left, _, right, edge = extent(region)
    size = median(line.size for line in region)
    near = [line for line in free if line.baseline > edge + 0.3 * size]
    lowest = {columns.place(line)[0]: line for line in sorted(region, key=lambda one: one.baseline)}
    last = max(region, key=lambda line: line.baseline)
    has_values = sum(line.is_value for line in region) > len(region) / 4
    found: list[Line] = []
    doubtful: list[Line] = []  # a label over further rows, or the start of the text after them
    for level in levels_of(line for line in near if line.right > left and line.left < right):
        gap = (level[0].baseline - last.baseline) / size
        places = [columns.place(line)[0] for line in level]
        if gap > 4.5 or not all(_keeps_to(columns, line, size) for line in level):
            break
        if sum(is_period(line.text) for line in level) > 1:  # the header of another table
            break
        is_boxed = _is_boxed([last], level[0].baseline, rules)
        if any(line.is_value and place for line, place in zip(level, places, strict=True)):
            is_row = gap < _WIDEST_ROW_GAP or is_boxed
        else:
            is_row = len(set(places)) > 1 and is_boxed and not (has_values or doubtful)
        runs_on = (gap < 1.7 and not doubtful) and all(
            place or _wraps_into(lowest.get(0, line), line) or _is_closed(line, last, rules)
            for line, place in zip(level, places, strict=True)
        )
        if is_row or runs_on:
            found += [*doubtful, *level]
            doubtful = []
        elif len(doubtful) < 3 and not any(places) and not (level[0].ended and gap > 1.5):
            doubtful += level
        else:
            break
        last = level[0]
        lowest |= dict(zip(places, level, strict=True))
    return found


def _keeps_to(columns: Columns, line: Line, size: float) -> bool:
    if line.left < columns.lefts[0] - size or line.right > columns.rights[-1] + 6 * size:
        return False
    return columns.place(line)[1] == 1 and not line.marked and 0.88 < line.size / size < 1.15


def _is_closed(line: Line, above: Line, rules: Rules) -> bool:
    """Whether the table's last rule lies under the line, and none over it."""
    near = (
        at for at, start, end in rules.across if at > above.baseline and start < line.right < end
    )
    return line.baseline < next(near, 0.0) < line.baseline + 2.5 * line.size
