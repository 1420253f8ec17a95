"""`esglean drift`."""

import textwrap
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

import esglean
from esglean.cli.options import DocumentFormatOption, OutputOption, WorkspaceOption, topic_option

if TYPE_CHECKING:
    from esglean.workspace.drift import Drift, TopicDrift

_LATEST_PERIODS = 12


def drift(
    context: typer.Context,
    workspace: WorkspaceOption,
    topics: Annotated[
        list[str] | None, topic_option("Only this topic, in full. Repeatable.")
    ] = None,
    since: Annotated[
        str | None,
        typer.Option(
            metavar="YEAR|DATE",
            help="What counts as new: reports from this year on, or those added from this day "
            "on (2025-03-31). Default: the latest additions, else the latest year.",
        ),
    ] = None,
    output: OutputOption = None,
    format: DocumentFormatOption = None,
) -> None:
    """Tell, for each topic, whether new reports or decisions have moved away from the model."""
    from esglean.cli.terminal import reporting
    from esglean.export.listing import DOCUMENT_FORMATS, write_document
    from esglean.export.outputs import chosen_format

    chosen_format(output, format, DOCUMENT_FORMATS)
    with reporting(context.obj), esglean.Workspace(workspace) as opened:
        result = opened.drift(topics, since=since)
    write_document(output, format, asdict(result), _lines(result, in_full=bool(topics)))


def _lines(result: "Drift", in_full: bool) -> list[str]:
    from esglean.export.listing import aligned

    lines = [*textwrap.wrap(result.comparison, 100), f"Model: {result.model}", ""]
    headings = ["Topic", "Verdict", "Acceptance", "Volume", "Scores", "Vocabulary"]
    lines += aligned([headings, *map(_cells, result.topics)])
    for topic in result.topics:
        if in_full or topic.verdict in ("shifted", "watch"):
            lines += ["", *_in_full(topic)]
    if not in_full:
        lines += ["", "A dash: too little data. --topic ID gives the figures, or what is lacking."]
    return lines


def _cells(topic: "TopicDrift") -> list[str]:
    verdicts = (check.verdict.replace("too little data", "-") for check in topic.checks.values())
    return [topic.topic, topic.verdict, *verdicts]


def _in_full(topic: "TopicDrift") -> list[str]:
    lines = textwrap.wrap(f"{topic.name}: {topic.verdict}. {topic.advice}", 100)
    lines += [f"  {name:12}{check.finding}" for name, check in topic.checks.items()]
    for name, words in (("Rose", topic.shift.rose), ("Fell", topic.shift.fell)):
        if words:
            lines.append(f"  {name:12}{', '.join(change.word for change in words)}")
    if topic.missed:
        lines.append(f"  {'Missed':12}{topic.missed:,} accepted with a score too low to count.")
    if topic.periods:
        lines.append(f"  {topic.interval.capitalize():12}Decisions  Accepted  Predicted")
        lines += [
            f"  {one.start:12}{one.decisions:>9,}{one.accepted:>10.0%}{one.predicted:>11.0%}"
            for one in topic.periods[-_LATEST_PERIODS:]
        ]
    return lines
