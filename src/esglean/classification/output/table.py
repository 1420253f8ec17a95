"""A table for the terminal: counts by label, then each text with its labels."""

from collections import Counter
from collections.abc import Iterator
from typing import TextIO

from rich.table import Column, Table
from rich.text import Text

from esglean.classification.label_sets import LABEL_SETS, NO_ISSUE, Label, LabelSet
from esglean.classification.results import Classification, ClassifiedText
from esglean.classification.texts import has_words
from esglean.export.rows import printable
from esglean.export.table.parts import console_on

_BAR_LENGTH = 24
_LONGEST_TEXT = 300
_ROWS_AT_ONCE = 200  # rich lays a table out whole before it prints any of it


def write(result: Classification, stream: TextIO) -> None:
    console = console_on(stream)
    known = LABEL_SETS[result.label_set]
    labelled = sum(bool(row.labels) for row in result)
    facts = (
        f"{labelled:,} of {len(result):,} text{'s' * (len(result) != 1)} got {known.one}, "
        f"read from {' and '.join(result.text_columns)}, model {result.model}"
    )
    if result.source:
        console.print(Text(printable(result.source), style="bold"), soft_wrap=True)
    console.print(Text(printable(facts), style="dim"))
    console.print()
    if labelled:
        console.print(_counts(result, known, console.options.ascii_only), "")
    place = result.place.capitalize()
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
            for number, cells in enumerate(_lines(row, known)):
                table.add_row("" if number else str(row.line), *cells)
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


def _lines(row: ClassifiedText, known: LabelSet) -> Iterator[tuple[Text, Text]]:
    """The labels beside the text; or an article's first line, then each beside its sentence."""
    if not has_words(row.text):
        yield Text("none", style="dim"), _short(row.text or "(empty)", "dim")
    elif not row.labels:
        shown = row.text.partition("\n")[0] if known.is_news else row.text
        yield Text(NO_ISSUE if known.is_news else "none", style="dim"), _short(shown)
    elif not known.is_news:
        yield _labels(row, row.labels, known), _short(row.text)
    else:
        title = row.text.partition("\n")[0]
        by_sentence: dict[str, list[Label]] = {title: []}
        for label, sentence in row.evidence.items():
            by_sentence.setdefault(sentence, []).append(label)
        for sentence, labels in by_sentence.items():
            shown = sentence if sentence == title else f'"{sentence}"'
            yield _labels(row, labels, known), _short(shown, "" if sentence == title else "dim")


def _labels(row: ClassifiedText, labels: list[Label], known: LabelSet) -> Text:
    return Text("\n".join(f"{one} {known.names[one]} ({row.scores[one]:.2f})" for one in labels))


def _short(text: str, style: str = "") -> Text:
    """As Text, so that brackets are not taken for markup."""
    return Text(printable(text[:_LONGEST_TEXT]) + "..." * (len(text) > _LONGEST_TEXT), style)
