"""A table's header: which lines are one cell wrapped, and which span the columns under them."""

from itertools import groupby
from operator import itemgetter

from esglean.reading.header_rows import header_flags
from esglean.reading.pdf.lines import Line, levels_of
from esglean.reading.pdf.rules import Rules
from esglean.reading.pdf.tables.cells import TableCell, TableRow, merged
from esglean.reading.pdf.tables.columns import Columns
from esglean.reading.values import is_period


def with_headers(rows: list[TableRow], columns: Columns, rules: Rules) -> list[TableRow]:
    result: list[TableRow] = []
    for is_header, run in groupby(zip(rows, header_flags(rows), strict=True), key=itemgetter(1)):
        own = [row for row, _ in run]
        result += _header_rows(own, columns, rules) if is_header else own
    return result


def _header_rows(rows: list[TableRow], columns: Columns, rules: Rules) -> list[TableRow]:
    lines = [line for row in rows for cell in row for line in cell.lines]
    corner = [TableCell([line], 0) for line in lines if columns.place(line)[0] == 0]
    levels = levels_of(line for line in lines if columns.place(line)[0] > 0)
    tiers = _tiers(levels, columns, rules) or [[]]
    tiers[-1] = merged([*corner, *tiers[-1]])
    for tier in tiers:
        for cell in tier:
            cell.is_header = True
    return tiers


def _tiers(levels: list[list[Line]], columns: Columns, rules: Rules) -> list[TableRow]:
    """Built from the bottom up, since a header is known to span by the headers under it."""
    tiers: list[TableRow] = []
    for level in reversed(levels):
        cells = [TableCell([line], *columns.place(line)) for line in level]
        below = tiers[0] if tiers else []
        if below and not _is_tier(cells, below, rules):
            tiers[0] = merged([*cells, *below])
        else:
            tiers.insert(0, merged(cells))
    for index in range(len(tiers) - 1):
        _spread(tiers[index], tiers[index + 1], columns, rules)
    return tiers


def _is_tier(cells: list[TableCell], below: TableRow, rules: Rules) -> bool:
    under = {cell.column: cell for cell in below}
    if any(cell.span > (under[cell.column].span if cell.column in under else 1) for cell in cells):
        return True
    pairs = [(cell.lines[0], under[cell.column].lines[0]) for cell in cells if cell.column in under]
    if any(lower.starts_small or upper.hangs for upper, lower in pairs):
        return False
    texts = [cell.text for cell in below]
    if len(set(texts)) < len(texts) and len(cells) <= len(texts) / 2 + 0.5:
        return True
    if pairs and all(is_period(a.text) != is_period(b.text) for a, b in pairs):
        return len(cells) < len(below)
    return any(
        lower.baseline - upper.baseline > 1.7 * upper.size
        or any(
            upper.baseline < at < lower.top and x0 < upper.left < x1 for at, x0, x1 in rules.across
        )
        for upper, lower in pairs
    )


def _spread(tier: TableRow, below: TableRow, columns: Columns, rules: Rules) -> None:
    """Widen each cell of `tier` over the columns that it heads."""
    if len(tier) >= len(below):
        return
    texts = [cell.text for cell in below]
    # A column with a header of its own, such as "Unit", stands under none of these.
    repeated = [cell for cell in below if texts.count(cell.text) > 1 or is_period(cell.text)]
    headed = repeated if len(repeated) > len(tier) else below
    first = min(headed[0].column, tier[0].column)
    end = max(cell.column + cell.span for cell in (headed[-1], tier[-1]))
    cuts = _by_repeats(tier, repeated) or _by_alignment(tier, first, end, columns)
    for cell, (start, stop) in zip(tier, cuts, strict=True):
        underlined = _underlined(cell.lines[-1], columns, rules)
        start, stop = (
            underlined if 0 < underlined[1] - underlined[0] < end - first else (start, stop)
        )
        cell.column, cell.span = start, max(stop - start, 1)


def _by_repeats(tier: TableRow, repeated: list[TableCell]) -> list[tuple[int, int]]:
    """As in "2022 2023 2022 2023" under two headers."""
    size, rest = divmod(len(repeated), len(tier))
    if rest or size < 2 or len({cell.text for cell in repeated}) != size:
        return []
    groups = [repeated[start : start + size] for start in range(0, len(repeated), size)]
    return [(group[0].column, group[-1].column + group[-1].span) for group in groups]


def _by_alignment(tier: TableRow, first: int, end: int, columns: Columns) -> list[tuple[int, int]]:
    """Headers are set left, centred or right over their columns. The best fit of the three wins."""
    lines = [cell.lines[0] for cell in tier]
    starts = [cell.column for cell in tier]
    stops = [cell.column + cell.span for cell in tier]
    centred: list[tuple[int, int]] = []
    for line, least, most in zip(lines, stops, [*starts[1:], end], strict=True):
        start = centred[-1][1] if centred else first
        # Its columns reach as far to the right of its centre as they start to the left.
        reach = line.left + line.right - columns.lefts[min(start, least - 1)]
        misses = [(abs(columns.rights[stop - 1] - reach), stop) for stop in range(least, most + 1)]
        centred.append((start, min(misses, default=(0, least))[1]))
    left = list(zip(starts, [*starts[1:], end], strict=True))
    right = list(zip([first, *stops[:-1]], stops, strict=True))
    fits: list[tuple[float, list[tuple[int, int]]]] = []
    for cuts, share in ((centred, 0.5), (left, 0.0), (right, 1.0)):
        if all(a < b for a, b in cuts):
            error = 20.0 * (cuts[0][0] - first + end - cuts[-1][1])
            for line, (a, b) in zip(lines, cuts, strict=True):
                over = columns.lefts[a] + share * (columns.rights[b - 1] - columns.lefts[a])
                error += abs(line.left + share * (line.right - line.left) - over)
            fits.append((error, cuts))
    return min(fits)[1] if fits else list(zip(starts, stops, strict=True))


def _underlined(line: Line, columns: Columns, rules: Rules) -> tuple[int, int]:
    """The columns under the rule that is drawn just below a header."""
    for at, start, end in rules.across:
        if line.baseline < at < line.baseline + 1.2 * line.size and start < line.left + 1 < end:
            under = [one for one in range(len(columns)) if start < columns.centre(one) < end]
            return (under[0], under[-1] + 1) if under else (0, 0)
    return 0, 0
