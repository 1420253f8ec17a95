"""One report's findings, initiatives, figures or targets, for the terminal."""

from collections.abc import Mapping, Sequence
from typing import Any, TextIO

from rich.console import Console
from rich.table import Column
from rich.text import Text

from esglean.export.rows import printable
from esglean.export.selection import Selection
from esglean.export.table.figures import print_figures, print_targets
from esglean.export.table.parts import console_on, number_column, plain_table
from esglean.report import Report
from esglean.wording import counted
from esglean.workspace.records import Entry

_STYLES = {"unreviewed": "dim", "accepted": "green", "rejected": "red"}


def print_report(
    stream: TextIO, entry: Entry, rows: Sequence[Mapping[str, Any]], what: str, modes: Sequence[str]
) -> None:
    console = console_on(stream)
    _print_title(console, entry, counted(len(rows), what.removesuffix("s")), *modes)
    table = plain_table(
        Column("Topic" if what == "findings" else "SDGs", no_wrap=True),
        number_column("Page"),
        number_column("Score"),
        Column("Review", overflow="fold", min_width=10, max_width=20),
        Column("Passage", overflow="fold"),
    )
    for row in rows:
        notes = [(f"\nNote by {printable(note)}", "dim") for note in row["notes"]]
        table.add_row(
            Text(printable(row.get("topic") or ", ".join(map(str, row["sdgs"])) or "-")),
            str(row["page"] or "-"),
            "-" if row["score"] is None else f"{row['score']:.2f}",
            _review(row),
            Text.assemble(printable(row["text"]), *notes),
        )
    if rows:
        console.print(table, "")


def print_records(stream: TextIO, entry: Entry, report: Report, selection: Selection) -> None:
    console = console_on(stream)
    _print_title(console, entry)
    (print_figures if selection.only == "figures" else print_targets)(console, report, selection)


def _print_title(console: Console, entry: Entry, *more: str) -> None:
    facts = filter(None, (entry.company, entry.year, entry.sector, *more))
    console.print(Text(printable(entry.name), style="bold"), soft_wrap=True)
    console.print(Text(printable(", ".join(map(str, facts))), style="dim"), end="\n\n")


def _review(row: Mapping[str, Any]) -> Text:
    return Text.assemble(
        (row["state"], _STYLES[row["state"]]),
        (", disputed" * row["disputed"], "yellow"),
        (f"\n{printable(row['reviewer'])}" if row["reviewer"] else "", "dim"),
    )
