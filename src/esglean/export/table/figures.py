"""Key figures by metric and year, and targets in reading order."""

from collections.abc import Sequence

from rich.console import Console
from rich.rule import Rule
from rich.table import Column, Table
from rich.text import Text

from esglean.export.answers import (
    NOT_REVIEWED,
    UNSURE,
    Answer,
    aim_of,
    answers_of,
    missing_metrics,
    unit_text,
)
from esglean.export.rows import printable
from esglean.export.selection import Selection
from esglean.export.table.parts import number_column, plain_table
from esglean.figures.across import amount
from esglean.report import Report
from esglean.wording import counted


def print_figures(console: Console, report: Report, selection: Selection) -> None:
    answers = answers_of(report, selection)
    if not answers:
        console.print(Text(printable(selection.why_no_figures(report)) + "\n"))
        return
    chosen = sum(answer.value is not None for answer in answers)
    console.print(_rule(f"Key figures ({chosen})"), _figures(answers), "")
    if missing := missing_metrics(report, selection, answers):
        names = printable("; ".join(metric.name for metric in missing))
        console.print(Text(f"Not found: {names}.\n", style="dim"))


def print_targets(console: Console, report: Report, selection: Selection) -> None:
    targets = selection.targets(report)
    if not targets:
        console.print(Text(printable(selection.why_no_targets()) + "\n"))
        return
    table = plain_table(
        number_column("Page"),
        Column("Topic", overflow="fold"),
        Column("Aim", overflow="fold", max_width=18),
        *map(number_column, ("From", "By")),
        Column("Target", overflow="fold"),
    )
    for one in targets:
        cells = (one.page, one.topic, aim_of(one), one.base_year, one.target_year, one.text)
        table.add_row(*(Text(printable(str(cell or "-"))) for cell in cells))
    console.print(_rule(f"Targets ({len(targets)})"), table, "")


def _rule(title: str) -> Rule:
    return Rule(Text(title, style="bold cyan"), align="left", style="cyan")


def _figures(answers: Sequence[Answer]) -> Table:
    table = plain_table(
        Column("Metric", overflow="fold", max_width=32),
        *map(number_column, ("Year", "Value", "Page")),
        Column("Printed", overflow="fold"),
    )
    above = None
    for answer in answers:
        metric, unit = answer.metric, unit_text(answer.metric.unit)
        name = Text.assemble(printable(metric.name), (printable(f" ({unit})" * bool(unit)), "dim"))
        value = (
            Text(answer.gap, style="yellow")
            if answer.value is None
            else Text(amount(answer.value), style="bold")
        )
        year, page = str(answer.year or "-"), str(answer.page or "-")
        table.add_row(name if metric != above else "", year, value, page, _evidence(answer))
        above = metric
    return table


def _evidence(answer: Answer) -> Text:
    is_unsure = answer.value is None and answer.gap == UNSURE
    text = Text("perhaps " * is_unsure + printable(answer.printed or ""))
    rivals = len(answer.candidates) - 1
    remarks = [answer.boundary, counted(rivals, "rival") if rivals > 0 else None]
    if any(remarks):
        text.append(printable(f" [{'; '.join(filter(None, remarks))}]"), style="dim")
    lines = [text] if text else []
    if answer.review != NOT_REVIEWED:
        lines.append(Text(printable(answer.review), style="green"))
    lines += [Text(f"! {printable(flag.message)}", style="yellow") for flag in answer.flags]
    return Text("\n").join(lines)
