"""Tables known by their rules: several of one length, with text side by side between them."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from esglean.reading.pdf.lines import Line
from esglean.reading.pdf.rules import Rule, Rules, joined
from esglean.reading.pdf.tables.columns import Columns
from esglean.reading.pdf.tables.widening import is_flowing
from esglean.reading.values import is_period

_SHORTEST_RULE = 70.0  # points
_WIDEST_BREAK = 14.0  # some tables break their rules between columns
_SLACK = 4.0
_LONGEST_LABEL = 160


def ruled_regions(lines: list[Line], rules: Rules) -> Iterator[list[Line]]:
    """Regions may overlap. Those of the longest rules come first."""
    whole, mended = (
        [rule for rule in found if _length(rule) > _SHORTEST_RULE]
        for found in (rules.across, joined(rules.across, _WIDEST_BREAK))
    )
    if len(mended) + len(whole) < 5:
        return
    lines = sorted(lines, key=lambda line: line.baseline)
    yield from _regions(lines, mended, rules)
    if mended != whole:  # a table's rule may have been joined to its neighbour's
        yield from _regions(lines, whole, rules)


def starts_with_values(region: list[Line]) -> bool:
    edge = min(line.right for line in region)
    first = [line.is_value for line in region if line.left < edge]
    return sum(first) > len(first) / 2


def _lies_beside_prose(region: list[Line], steps: list[Rule]) -> bool:
    """Whether a page's own rules were taken for a table's, with a column of text between them."""
    inner = [rule.start for rule in steps if rule.start > steps[0].start + _SLACK]
    beside = [line for line in region if inner and line.right < max(inner)]
    return len(beside) > 5 and is_flowing(beside)


def _regions(lines: list[Line], long: list[Rule], rules: Rules) -> Iterator[list[Line]]:
    heights = [line.baseline - 0.3 * line.size for line in lines]
    for ladder in _ladders(long):
        start, end = ladder[0].start - _SLACK, ladder[0].end + _SLACK
        # A label that spans rows shortens the rules between them.
        latest = start + 0.4 * (end - start)
        inner = (
            r for r in long if start < r.start < latest and abs(r.end - ladder[0].end) < _SLACK
        )
        steps = [rule for rule in inner if ladder[0].at <= rule.at <= ladder[-1].at]
        if _strikes_through(steps, lines, heights):
            continue
        bands = []
        for top, bottom in pairwise(rule.at for rule in steps):
            level = lines[bisect_left(heights, top) : bisect_left(heights, bottom)]
            band = [line for line in level if line.right > start and line.left < end]
            if band or bottom - top > 40:
                bands.append(band if all(_is_within(line, start, end) for line in band) else [])
        for run in _runs_of_rows(bands):
            region = [line for band in run for line in band]
            if _is_table(run, rules) and not _lies_beside_prose(region, steps):
                yield region


def _strikes_through(steps: list[Rule], lines: list[Line], heights: list[float]) -> bool:
    """Rules that pass through the text are a pattern behind it."""
    struck = 0
    for at, start, end in steps:
        near = lines[bisect_left(heights, at - 2) : bisect_left(heights, at + 2)]
        struck += any(start < line.left and line.right < end for line in near)
    return struck > max(0.15 * len(steps), 1)


def _length(rule: Rule) -> float:
    return rule.end - rule.start


def _is_within(line: Line, start: float, end: float) -> bool:
    return line.left > start - line.size and line.right < end + line.size


def _ladders(rules: list[Rule]) -> list[list[Rule]]:
    ladders: list[list[Rule]] = []
    for rule in rules:
        for ladder in ladders:
            if (
                abs(ladder[0].start - rule.start) < _SLACK
                and abs(ladder[0].end - rule.end) < _SLACK
            ):
                ladder.append(rule)
                break
        else:
            ladders.append([rule])
    return sorted((one for one in ladders if len(one) > 1), key=lambda one: -_length(one[0]))


def _runs_of_rows(bands: list[list[Line]]) -> Iterator[list[list[Line]]]:
    """Prose or a heading between two rules parts one table from the next."""
    split = [_has_cells(band) for band in bands]
    rows = [band for band, has_cells in zip(bands, split, strict=True) if has_cells]
    if len(rows) < 2:
        return
    size = median(median(line.size for line in band) for band in rows)
    columns = Columns([line for band in rows for line in band])

    def is_row(index: int) -> bool:
        band = bands[index]
        if not band or any(line.size > 1.3 * size and len(line.text) > 12 for line in band):
            return False
        values = [line.text for line in band if line.is_value or is_period(line.text)]
        if index and len(values) > 1 and all(map(is_period, values)):  # another table's header
            return False
        across = sum(
            len(line.text) > 50 and (place := columns.place(line))[1] > 1 and place[0] == 0
            for line in band
        )
        return across < 2 and (split[index] or len(band) <= 2 or columns.place(band[0])[0] > 0)

    for are_rows, indices in groupby(range(len(bands)), key=is_row):
        if are_rows and len(with_cells := [index for index in indices if split[index]]) > 1:
            yield bands[with_cells[0] : with_cells[-1] + 1]


def _has_cells(band: list[Line]) -> bool:
    if not band:
        return False
    first = min(band, key=lambda line: line.right)
    return any(
        line.left > first.right and abs(line.baseline - first.baseline) < 2 * line.size
        for line in band
    )


def _is_table(bands: list[list[Line]], rules: Rules) -> bool:
    """Rules also part the sections of a page set in columns. A table's rows have short cells."""
    labels, rows = 0, [band for band in bands if _has_cells(band)]
    for band in rows:
        edge = min(line.right for line in band)
        end = max(line.right for line in band if line.left <= edge)
        first = [line for line in band if line.left <= end]
        rest = [line for line in band if line.left > end]
        has_value = any(line.is_value for line in rest)
        is_long = len(rows) > 3 and bool(rest)
        labels += _is_label(first, has_value) or (
            is_long and (_is_label(rest, False) or _has_border(band, end, rules))
        )
    has_header = len({round(line.baseline) for line in rows[0]}) <= 3
    return labels == 2 and has_header if len(rows) == 2 else labels >= len(rows) / 2


def _is_label(lines: list[Line], may_end: bool) -> bool:
    text = "".join(line.text for line in lines)
    return len(text.encode()) <= _LONGEST_LABEL and (may_end or text[-1] not in ".。")


def _has_border(band: list[Line], after: float, rules: Rules) -> bool:
    height, last = band[0].baseline, max(line.left for line in band)
    return any(after < at < last and top < height < bottom for at, top, bottom in rules.down)
