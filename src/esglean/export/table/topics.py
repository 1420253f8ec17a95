"""Counts by topic, with deeds against talk, then each topic's passages, best first."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from rich.console import Console
from rich.rule import Rule
from rich.table import Column
from rich.text import Text

from esglean.export.initiatives import by_unit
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
from esglean.report import Balance, Finding, InitiativeFinding, Report
from esglean.taxonomy import Topic

_COLOURS = defaultdict(lambda: "cyan", Environment="green", Social="blue", Governance="magenta")
_WIDTH_BESIDE_THE_BAR = 66
_SHORTEST_BAR = 6


def print_topics(console: Console, report: Report, topics: Sequence[str]) -> None:
    findings, known = report.findings(topics), report.known_topics
    by_topic = {topic: list(run) for topic, run in groupby(findings, key=lambda one: one.topic)}
    if by_topic:
        _print_counts(console, by_topic, report.balance(topics), known)
    if missing := [topic for topic in topics if topic not in by_topic]:
        listed = "any topic" if len(missing) == len(known) else ", ".join(missing)
        console.print(Text(f"Nothing was flagged on {listed}.\n", style="dim"))
    owners = by_unit(report.initiative_findings(topics))
    for topic, found in by_topic.items():
        colour = _COLOURS[known[topic].group]
        title = Text(f"{printable(known[topic].name)} ({len(found)})", style=f"bold {colour}")
        console.print(Rule(title, align="left", style=colour))
        console.print(_passages(found, owners), "", crop=False)


def _print_counts(
    console: Console,
    by_topic: Mapping[str, list[Finding]],
    balances: Mapping[str, Balance],
    known: Mapping[str, Topic],
) -> None:
    solid, light = "#." if console.options.ascii_only else "▇░"
    numbers = ("Passages", "Deeds", "Talk") if balances else ("Passages",)
    table = plain_table("Topic", "Id", *map(number_column, numbers), "")
    longest = min(max(console.width - _WIDTH_BESIDE_THE_BAR, _SHORTEST_BAR), BAR_LENGTH)
    most = max(map(len, by_topic.values()))
    for group, topics in groupby((known[id] for id in by_topic), key=lambda one: one.group):
        table.add_row(Text(group, style=f"bold {_COLOURS[group]}"))
        for topic in topics:
            count, balance = len(by_topic[topic.id]), balances.get(topic.id, Balance())
            length = max(round(longest * count / most), 1)
            filled = round(length * balance.deeds_share) if balances else length
            counts = (count, balance.deeds, balance.talk)[: len(numbers)]
            bar = bar_of(solid * filled + light * (length - filled), _COLOURS[group])
            table.add_row(Text(f" {printable(topic.name)}"), topic.id, *map(str, counts), bar)
    legend = (
        f"{solid} Deeds: actions and figures.  {light} Talk: targets and statements."
        if balances
        else "The model gives no kinds, so deeds cannot be told from talk."
    )
    console.print(table, Text(f"\n{legend}\n", style="dim"))


def _passages(findings: list[Finding], owners: Mapping[int, InitiativeFinding]) -> Passages:
    has_kinds = any(finding.unit.kind for finding in findings)
    table = plain_table(
        page_column(finding.unit for finding in findings),
        number_column("Score"),
        *([Column("Kind", min_width=9, no_wrap=True, style="dim")] if has_kinds else []),
        Column("Passage", overflow="fold"),
    )
    for finding in findings:
        unit = finding.unit
        text = Text(printable(unit.text))  # as Text, so that brackets are not taken for markup
        if unit.id in owners:
            text.append(f" [initiative {owners[unit.id].number}]", style="yellow")
        table.add_row(page_of(unit), f"{finding.score:.2f}", *[unit.kind] * has_kinds, text)
    return Passages(table)
