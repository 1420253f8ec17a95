"""`esglean recall`."""

from dataclasses import asdict
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

import esglean
from esglean.cli.options import (
    DocumentFormatOption,
    OutputOption,
    ReviewerOption,
    TopicsOption,
    WorkspaceOption,
    mode_option,
)
from esglean.errors import UsageError
from esglean.wording import percent

if TYPE_CHECKING:
    from esglean.workspace.recall.aims import Aim
    from esglean.workspace.recall.estimates import RecallSettings, TopicRecall


def recall(
    workspace: WorkspaceOption,
    mode: Annotated[
        str | None,
        mode_option("Flag in this mode from now on: balanced, recall, f2 to f10, or a threshold."),
    ] = None,
    topics: TopicsOption = None,
    target: Annotated[
        str | None,
        typer.Option(
            "--target",
            metavar="SHARE|none",
            help="Flag enough to find this share, such as 95%. Without --topic, of every topic.",
        ),
    ] = None,
    history: Annotated[bool, typer.Option("--history", help="Who chose what, and when.")] = False,
    reviewer: ReviewerOption = None,
    output: OutputOption = None,
    format: DocumentFormatOption = None,
) -> None:
    """Show or set how much a workspace flags: its mode, and a recall target for each topic."""
    from esglean.export.listing import DOCUMENT_FORMATS, write_document
    from esglean.export.outputs import chosen_format
    from esglean.workspace.recall.aims import checked_target

    chosen_format(output, format, DOCUMENT_FORMATS)
    if mode is not None and topics and target is None:
        raise UsageError("A mode is for all topics. Leave out --topic, or give it a --target.")
    checked_target(target)  # so that a mistake in either changes nothing
    with esglean.Workspace(workspace) as opened:
        if mode is not None:
            opened.recall(topics)
            opened.set_mode(mode, reviewer=reviewer)
        if target is not None:
            opened.set_recall_target(topics, target, reviewer=reviewer)
        settings = opened.recall(topics)
    lines = list(map(_choice, settings.history)) if history else _lines(settings)
    write_document(
        output, format, asdict(settings), lines or ["Nobody has chosen a mode or a target."]
    )


def _lines(settings: "RecallSettings") -> list[str]:
    from esglean.export.listing import aligned

    chosen = f", chosen by {_by(settings.reviewer, settings.made_at)}" if settings.reviewer else ""
    headings = ["Topic", "Target", "Threshold", "Findings", "Recall", "Precision", "Set by"]
    rows = [headings, *map(_cells, settings.topics.values())]
    return [
        f"Mode {settings.mode}{chosen}. It holds for the topics without a target.",
        "",
        *aligned(rows),
        "",
        "Recall and precision are estimates, from the scores and the decisions.",
    ]


def _cells(one: "TopicRecall") -> list[str]:
    rates = ("-" if rate is None else f"{rate:.0%}" for rate in (one.recall, one.precision))
    target = percent(one.target) if one.target else "-"
    figures = target, f"{one.threshold:g}", f"{one.flagged:,}", *rates
    return [one.topic, *figures, _by(one.reviewer, one.made_at)]


def _choice(aim: "Aim") -> str:
    target = f"target {percent(aim.recall)}" if aim.recall else "no target"
    what = f"{target} for {aim.topic}" if aim.topic else f"mode {aim.mode}"
    return f"{_by(aim.reviewer, aim.made_at)}: {what}"


def _by(reviewer: str | None, made_at: str | None) -> str:
    if not made_at:
        return ""
    return f"{reviewer} on {datetime.fromisoformat(made_at).astimezone():%Y-%m-%d at %H:%M}"
