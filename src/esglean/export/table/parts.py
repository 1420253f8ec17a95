"""What all tables for the terminal share."""

from collections.abc import Iterable
from typing import TextIO

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from esglean.export.rows import other_label, printable
from esglean.report import Unit

BAR_LENGTH = 24
_LONGEST_LABEL = 10  # some PDFs put a whole title before the number
_WIDTH_IN_A_FILE = 120


def console_on(stream: TextIO) -> Console:
    """Left to itself in a notebook, rich would draw there and leave `stream` empty."""
    width = None if stream.isatty() else _WIDTH_IN_A_FILE
    return Console(file=stream, width=width, force_jupyter=False)


def plain_table(*columns: Column | str) -> Table:
    return Table(*columns, box=None, pad_edge=False, header_style="dim")


def filled_table(columns: Iterable[Column], rows: Iterable[Iterable[object]]) -> Table:
    table = plain_table(*columns)
    for row in rows:
        table.add_row(*map(cell_of, row))
    return table


def cell_of(value: object) -> Text:
    """As Text, so that brackets are not taken for markup."""
    return Text("" if value is None else printable(str(value)))


def text_columns(*headers: str) -> list[Column]:
    return [Column(header, overflow="fold") for header in headers]


def number_column(header: str) -> Column:
    return Column(header, justify="right", no_wrap=True)


def page_column(units: Iterable[Unit]) -> Column:
    return number_column("Page (printed)" if any(map(other_label, units)) else "Page")


def page_of(unit: Unit) -> Text:
    page = Text(str(unit.page or "-"))
    if label := other_label(unit):
        short = label if len(label) <= _LONGEST_LABEL else f"…{label[-_LONGEST_LABEL:]}"
        page.append(f" ({short})", style="dim")
    return page


def bar_of(marks: str, colour: str) -> Text:
    return Text(marks, style=colour, no_wrap=True, overflow="crop")
