"""What the tables of topics and of initiatives share."""

from collections.abc import Iterable

from rich.table import Column, Table
from rich.text import Text

from esglean.export.rows import other_label
from esglean.report import Unit

BAR_LENGTH = 24
_LONGEST_LABEL = 10  # some PDFs put a whole title before the number


def plain_table(*columns: Column | str) -> Table:
    return Table(*columns, box=None, pad_edge=False, header_style="dim")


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
