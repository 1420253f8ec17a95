"""A table for the terminal: topics and their passages, initiatives, targets, then key figures."""

import sys
from collections.abc import Iterable
from typing import TextIO

from rich.console import Console
from rich.text import Text

from esglean.export.rows import printable
from esglean.export.selection import Selection
from esglean.export.summary import facts_of
from esglean.export.table.figures import print_figures, print_targets
from esglean.export.table.initiatives import print_initiatives
from esglean.export.table.parts import console_on
from esglean.export.table.topics import print_topics
from esglean.report import Failure, Report


def write(results: Iterable[Report | Failure], stream: TextIO, selection: Selection) -> None:
    console = console_on(stream)
    for result in results:
        if isinstance(result, Report):
            _print_report(console, result, selection)
        elif stream is not sys.stdout:
            console.print(Text(printable(f"Error: {result.message}")), soft_wrap=True)


def _print_report(console: Console, report: Report, selection: Selection) -> None:
    facts = printable(", ".join(facts_of(report, selection)))
    console.print(Text(printable(report.source), style="bold"), soft_wrap=True)
    console.print(Text(facts, style="dim"), soft_wrap=True)
    for warning in report.warnings:
        console.print(Text(f"Warning: {warning}", style="yellow"))
    console.print()
    if selection.shows_findings(report):
        print_topics(console, report, selection.topics)
    if initiatives := selection.initiatives(report):
        print_initiatives(console, initiatives)
    elif selection.shows("initiatives"):
        console.print(Text(printable(selection.why_no_initiatives(report)) + "\n"))
    if selection.shows("targets"):
        print_targets(console, report, selection)
    if selection.shows("figures"):
        print_figures(console, report, selection)
