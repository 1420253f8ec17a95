"""Counts by goal, then the initiatives in reading order."""

from collections.abc import Sequence

from rich.console import Console
from rich.rule import Rule
from rich.table import Column, Table
from rich.text import Text

from esglean.export.initiatives import by_goal
from esglean.export.rows import printable
from esglean.export.table.parts import (
    BAR_LENGTH,
    bar_of,
    number_column,
    page_column,
    page_of,
    plain_table,
)
from esglean.export.table.passages import Passages
from esglean.report import InitiativeFinding
from esglean.taxonomy import SDGS

_WIDTH_BESIDE_THE_BAR = 60


def print_initiatives(console: Console, initiatives: Sequence[InitiativeFinding]) -> None:
    title = Text(f"Initiatives ({len(initiatives)})", style="bold yellow")
    console.print(Rule(title, align="left", style="yellow"))
    has_goals = any(one.sdgs for one in initiatives)
    if has_goals:
        console.print(_counts(console, initiatives), "")
    console.print(_listed(initiatives, has_goals), "", crop=False)


def _counts(console: Console, initiatives: Sequence[InitiativeFinding]) -> Table:
    table = plain_table(number_column("SDG"), "Goal", number_column("Initiatives"), "")
    groups, mark = by_goal(initiatives), "#" if console.options.ascii_only else "▇"
    scale = min(console.width - _WIDTH_BESIDE_THE_BAR, BAR_LENGTH) / max(map(len, groups.values()))
    for goal, group in groups.items():
        name, colour = (SDGS[goal].name, SDGS[goal].colour) if goal else ("No goal", "dim")
        bar = bar_of(mark * max(round(scale * len(group)), 1), colour)
        table.add_row(str(goal or "-"), name, str(len(group)), bar)
    return table


def _listed(initiatives: Sequence[InitiativeFinding], has_goals: bool) -> Passages:
    table = plain_table(
        number_column("No."),
        page_column(one.units[0] for one in initiatives),
        number_column("Score"),
        *([Column("SDGs", no_wrap=True)] if has_goals else []),
        Column("Initiative", overflow="fold"),
    )
    for one in initiatives:
        goals = [", ".join(map(str, one.sdgs)) or "-"] * has_goals
        table.add_row(
            str(one.number), page_of(one.units[0]), f"{one.score:.2f}", *goals, _text(one)
        )
    return Passages(table)


def _text(initiative: InitiativeFinding) -> Text:
    """A line for each unit, since bullets and rows have no full stop to part them."""
    lines = [
        Text.assemble(
            printable(unit.text), (f" [{unit.kind}]" if unit.kind and unit.topics else "", "dim")
        )
        for unit in initiative.units
    ]
    return Text("\n").join(lines)
