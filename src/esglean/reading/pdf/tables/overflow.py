"""Cells whose text runs on into the row below: a long cell, or prose that is no table at all."""

from collections.abc import Iterator
from itertools import pairwise

from esglean.reading.pdf.lines import Line, is_unspaced
from esglean.reading.pdf.rules import Rules
from esglean.reading.pdf.tables.cells import TableCell, TableRow
from esglean.reading.pdf.tables.widening import is_flowing


def is_prose(rows: list[TableRow]) -> bool:
    """Columns of text look like a table where a pattern or a chart's grid lies behind them."""
    cells = [cell for row in rows for cell in row]
    running = [cell for above, row in pairwise(rows) for _, cell in _overflows(above, row)]
    if sum(cell.lines[0].is_value for cell in cells) <= 0.15 * len(cells):
        return len(running) > max(0.25 * len(cells), 1)
    # A chart's numbers may happen to stand level with the prose beside them.
    labels = [cell for cell in cells if cell.column == 0]
    runs_on = sum(cell.column == 0 for cell in running) >= max(0.3 * len(labels), 1)
    return runs_on and is_flowing([line for cell in labels for line in cell.lines])


def rejoined(rows: list[TableRow], rules: Rules) -> list[TableRow]:
    """A note that is longer than its row stays whole, in the row where it starts."""
    kept: list[TableRow] = []
    reaching: TableRow = []
    for row in rows:
        has_values = any(cell.lines[0].is_value for cell in row)
        moved = {
            cell: upper
            for upper, cell in _overflows(reaching, row)
            if (cell.column or not has_values) and not _is_ruled(upper.lines[-1], rules)
            if not (has_values and upper.lines[0].starts_small)  # a unit, as in every row
        }
        for cell, upper in moved.items():
            upper.lines += cell.lines
        reaching = [moved.get(cell, cell) for cell in row]
        if rest := [cell for cell in row if cell not in moved]:
            kept.append(rest)
    return kept


def _overflows(above: TableRow, row: TableRow) -> Iterator[tuple[TableCell, TableCell]]:
    uppers = {cell.column: cell for cell in above}
    for cell in row:
        if (upper := uppers.get(cell.column)) and _goes_on(upper.lines[-1], cell.lines[0]):
            last, first = upper.lines[-1], cell.lines[0]
            is_next = first.baseline - last.baseline < 1.9 * first.size
            if is_next and -1 < first.left - last.left < 1.5 * first.size and not last.ended:
                yield upper, cell


def _goes_on(last: Line, first: Line) -> bool:
    """Chinese has no lower case, but only its prose has commas and full stops."""
    if is_unspaced(last.text[-1]) or is_unspaced(first.text[0]):
        has_stops = any(stop in last.text + first.text for stop in "，。")
        return has_stops and len(last.text) > 8 and first.right < last.right + last.size
    return first.starts_small and first.style == last.style and last.text.count(" ") > 1


def _is_ruled(line: Line, rules: Rules) -> bool:
    under = line.baseline + line.size
    return any(
        line.baseline < at < under and x0 < line.left + 1 < x1 for at, x0, x1 in rules.across
    )
