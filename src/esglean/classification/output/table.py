"""A table for the terminal: counts by label, then each text with its labels."""

from collections import Counter
from typing import TextIO

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from esglean.classification.label_sets import LABEL_SETS, LabelSet
from esglean.classification.results import Classification, ClassifiedText
from esglean.export.rows import printable

_WIDTH_IN_A_FILE = 110
_BAR_LENGTH = 24
_LONGEST_TEXT = 300
_ROWS_AT_ONCE = 200  # rich lays a table out whole before it prints any of it


def write(result: Classification, stream: TextIO) -> None:
    console = Console(file=stream, width=None if stream.isatty() else _WIDTH_IN_A_FILE)
    known = LABEL_SETS[result.label_set]
    labelled = sum(bool(row.labels) for row in result)
    facts = (
        f"{labelled:,} of {len(result):,} text{'s' * (len(result) != 1)} got a {known.noun}, "
        f"read from {' and '.join(result.text_columns)}, model {result.model}"
    )
    if result.source:
        console.print(Text(printable(result.source), style="bold"), soft_wrap=True)
    console.print(Text(printable(facts), style="dim"))
    console.print()
    if labelled:
        console.print(_counts(result, known, console.options.ascii_only), "")
    place = "Line" if result.source else "Item"
    for start in range(0, len(result), _ROWS_AT_ONCE):
        table = Table(
            Column(place, justify="right", width=max(len(str(result[-1].line)), len(place))),
            Column(f"{known.noun.capitalize()}s (score)", ratio=2, overflow="fold"),
            Column("Text", ratio=3, overflow="fold"),
            box=None,
            pad_edge=False,
            expand=True,
            header_style="dim",
            show_header=start == 0,
        )
        for row in result.rows[start : start + _ROWS_AT_ONCE]:
            table.add_row(str(row.line), _labels(row, known), _text(row))
        console.print(table)


def _counts(result: Classification, known: LabelSet, ascii_only: bool) -> Table:
    counts = Counter(label for row in result for label in row.labels)
    first, last = (Column(name, justify="right") for name in (known.noun.capitalize(), "Texts"))
    table = Table(first, "Name", last, "", box=None, pad_edge=False, header_style="dim")
    for label, name in known.names.items():
        if count := counts[label]:
            length = max(round(_BAR_LENGTH * count / max(counts.values())), 1)
            bar = Text(
                ("#" if ascii_only else "▇") * length, "green", no_wrap=True, overflow="crop"
            )
            table.add_row(str(label), name, f"{count:,}", bar)
    return table


def _labels(row: ClassifiedText, known: LabelSet) -> Text:
    lines = [f"{label} {known.names[label]} ({row.scores[label]:.2f})" for label in row.labels]
    return Text("\n".join(lines)) if lines else Text("none", style="dim")


def _text(row: ClassifiedText) -> Text:
    """As Text, so that brackets are not taken for markup."""
    if not row.text:
        return Text("(empty)", style="dim")
    return Text(printable(row.text[:_LONGEST_TEXT]) + "..." * (len(row.text) > _LONGEST_TEXT))
