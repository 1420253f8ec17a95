"""Drawing a table of thousands of passages as rich would, in a fraction of its time."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.style import StyleType
from rich.table import Column, Table
from rich.text import Text

_GAP = 2  # between the columns of a `plain_table`
_NARROWEST = 20  # with less room for the passages, rich decides what gives way
_ONE_CELL_EACH = re.compile("[\n -~\xa0-\xac\xae-\u024f\u2010-\u2027€™]*")


class Passages:
    """A `plain_table` of which only the last column wraps. No two styles of a cell may overlap.

    Its lines fit the console, so print it with `crop=False`, or rich measures each again.
    """

    def __init__(self, table: Table) -> None:
        self._table = table

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        *columns, _ = self._table.columns
        texts = [_texts(column) for column in self._table.columns]
        *widths, widest = map(_width, self._table.columns, texts)
        indent = sum(widths) + _GAP * len(widths)
        if (room := options.max_width - indent) < _NARROWEST:
            yield from chain(*console.render_lines(self._table, pad=False, new_lines=True))
            return
        for *cells, passage in zip(*texts, strict=True):
            for cell, column, width in zip(cells, columns, widths, strict=True):
                spare = width - cell_len(cell.plain)
                before = spare if column.justify == "right" else 0
                yield Segment(" " * before)
                yield from _styled(console, cell, 0, len(cell), column.style)
                yield Segment(" " * (spare - before + _GAP))
            for number, line in enumerate(_lines(console, passage, min(widest, room))):
                yield Segment(" " * (indent if number else 0))
                yield from line
                yield Segment.line()


def _texts(column: Column) -> list[Text]:
    cells = (one if isinstance(one, Text) else Text(str(one)) for one in column.cells)
    return [Text(str(column.header), style="dim"), *cells]


def _width(column: Column, texts: list[Text]) -> int:
    lines = {line for text in texts for line in text.plain.split("\n")}
    return max(column.min_width or 0, *map(cell_len, lines))


def _lines(console: Console, text: Text, width: int) -> Iterator[Iterable[Segment]]:
    """Wrapped, and filled up to `width`. Rich does what is hard: wide characters, long words."""
    next_line = rf"(.{{0,{width - 1}}}\S(?!\S)[^\S\n]*)(?:\n(?!\Z))?"
    found = list(re.finditer(next_line, text.plain)) if _ONE_CELL_EACH.fullmatch(text.plain) else []
    if found and sum(len(line[0]) for line in found) == len(text):
        for start, end in (line.span(1) for line in found):
            filling = Segment(" " * (width - end + start))
            yield *_styled(console, text, start, min(end, start + width)), filling
    else:
        for wrapped in text.wrap(console, width, justify="left", overflow="fold"):
            yield wrapped.render(console)


def _styled(
    console: Console, text: Text, start: int, end: int, style: StyleType = ""
) -> Iterator[Segment]:
    usual = console.get_style(named) if (named := text.style or style) else None
    for span in text.spans:
        if span.start < end and start < span.end:
            first, last = max(span.start, start), min(span.end, end)
            yield Segment(text.plain[start:first], usual)
            yield Segment(text.plain[first:last], console.get_style(span.style))
            start = last
    yield Segment(text.plain[start:end], usual)
