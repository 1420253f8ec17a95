"""A table for the terminal: counts by topic, then each topic's passages, best first."""

import sys
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TextIO

from rich.console import Console
from rich.rule import Rule
from rich.table import Column, Table
from rich.text import Text

from esglean.export.rows import other_label, printable
from esglean.report import Failure, Finding, Report
from esglean.taxonomy import TOPICS

_COLOURS = {"Environment": "green", "Social": "blue", "Governance": "magenta"}
_BAR_LENGTH = 24
_WIDTH_IN_A_FILE = 110
_LONGEST_LABEL = 10  # some PDFs put a whole title before the number


def write(results: Iterable[Report | Failure], stream: TextIO, topics: Sequence[str]) -> None:
    console = Console(file=stream, width=None if stream.isatty() else _WIDTH_IN_A_FILE)
    for result in results:
        if isinstance(result, Report):
            _print_report(console, result, topics)
        elif stream is not sys.stdout:
            console.print(Text(printable(f"Error: {result.message}")), soft_wrap=True)


def _print_report(console: Console, report: Report, topics: Sequence[str]) -> None:
    findings = report.findings(topics)
    by_topic = {topic: list(run) for topic, run in groupby(findings, key=lambda one: one.topic)}
    relevant = len({finding.unit.id for finding in findings})
    facts = [f"{relevant:,} of {len(report.units):,} passages flagged", f"model {report.model}"]
    if report.page_count:
        facts.insert(0, f"{report.page_count} page{'s' * (report.page_count > 1)}")
    console.print(Text(printable(report.source), style="bold"), soft_wrap=True)
    console.print(Text(printable(", ".join(facts)), style="dim"))
    for warning in report.warnings:
        console.print(Text(f"Warning: {warning}", style="yellow"))
    console.print()
    if by_topic:
        console.print(_counts(by_topic, console.options.ascii_only), "")
    if missing := [topic for topic in topics if topic not in by_topic]:
        listed = "any topic" if len(missing) == len(TOPICS) else ", ".join(missing)
        console.print(Text(f"Nothing was flagged on {listed}.\n", style="dim"))
    for topic, found in by_topic.items():
        colour = _COLOURS[TOPICS[topic].group]
        title = Text(f"{TOPICS[topic].name} ({len(found)})", style=f"bold {colour}")
        console.print(Rule(title, align="left", style=colour), _passages(found), "")


def _counts(by_topic: dict[str, list[Finding]], ascii_only: bool) -> Table:
    columns = ("Group", "Topic", "Id", Column("Passages", justify="right"), "")
    table = Table(*columns, box=None, pad_edge=False, header_style="dim")
    most, previous = max(map(len, by_topic.values())), ""
    for name, found in by_topic.items():
        topic = TOPICS[name]
        bar = ("#" if ascii_only else "▇") * max(round(_BAR_LENGTH * len(found) / most), 1)
        group = topic.group if topic.group != previous else ""
        shown = Text(bar, style=_COLOURS[topic.group], no_wrap=True, overflow="crop")
        table.add_row(group, topic.name, topic.id, str(len(found)), shown)
        previous = topic.group
    return table


def _passages(findings: list[Finding]) -> Table:
    has_labels = any(other_label(finding.unit) for finding in findings)
    table = Table(
        Column("Page (printed)" if has_labels else "Page", justify="right", no_wrap=True),
        Column("Score", justify="right", no_wrap=True),
        Column("Kind", min_width=9, no_wrap=True, style="dim"),
        Column("Passage", overflow="fold"),
        box=None,
        pad_edge=False,
        header_style="dim",
    )
    for finding in findings:
        unit = finding.unit
        text = Text(printable(unit.text))  # as Text, so that brackets are not taken for markup
        page = Text(str(unit.page or "-"))
        if label := other_label(unit):
            short = label if len(label) <= _LONGEST_LABEL else f"…{label[-_LONGEST_LABEL:]}"
            page.append(f" ({short})", style="dim")
        table.add_row(page, f"{finding.score:.2f}", unit.kind, text)
    return table
