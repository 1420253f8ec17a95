"""`esglean audit`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import esglean
from esglean.cli.options import ListingFormatOption, OutputOption, TopicsOption, model_option
from esglean.errors import UsageError
from esglean.wording import counted
from esglean.workers.priority import give_way

if TYPE_CHECKING:
    from esglean.training.audit.records import Audit


def audit(
    context: typer.Context,
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", readable=False, help="Labelled units: a file or a folder."
        ),
    ] = None,
    workspace: Annotated[
        Path | None,
        typer.Option(
            "-w",
            "--workspace",
            metavar="DIR",
            readable=False,
            help="Audit its decisions, or with FILE, queue that file's doubts in it.",
        ),
    ] = None,
    topics: TopicsOption = None,
    model: Annotated[
        str | None,
        model_option("Judge FILE by this model's scores. It must never have learnt these labels."),
    ] = None,
    languages: Annotated[
        list[str] | None,
        typer.Option("--language", metavar="CODE", help="Only FILE's units in this language."),
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            "--limit",
            metavar="N",
            min=1,
            help="Doubts to give of each kind. Default: 10 in a table, and otherwise all.",
        ),
    ] = None,
    output: OutputOption = None,
    format: ListingFormatOption = None,
) -> None:
    """Rank the labels most likely wrong, in a labelled file or a workspace."""
    from esglean.cli.terminal import reporting, say
    from esglean.export.listing import FORMATS
    from esglean.export.outputs import chosen_format, destination

    is_a_table = chosen_format(output, format, FORMATS, [file]) == "table"
    with reporting(context.obj) as progress:
        # The environment's workspace must not get a file's doubts unasked.
        if file and not workspace:
            result = esglean.audit(
                file, topics=topics, model=model, languages=languages, progress=progress
            )
        elif folder := workspace or os.environ.get("ESGLEAN_WORKSPACE"):
            give_way()
            with esglean.Workspace(folder) as opened:
                result = opened.audit(
                    file, topics=topics, model=model, languages=languages, progress=progress
                )
        else:
            raise UsageError("Name a labelled file, or a workspace with -w.")
    result.write(output, format=format, limit=limit)
    if destination(output) or not is_a_table:
        say("Info", f"{result.summary} {result.method}")
    if result.queued is not None and result.doubts:
        say("Info", _whereabouts(result))


def _whereabouts(result: "Audit") -> str:
    queued, found = result.queued or 0, sum(one.passage is not None for one in result.doubts)
    said = [f"Queued {counted(queued, 'doubt')} for review."]
    if queued:
        said.append("In `esglean serve`, open Review, then Likely mistakes.")
    if found > queued:
        said.append(f"Decided or queued already: {found - queued:,}.")
    if lost := len(result.doubts) - found:
        said.append(
            f'Not found in the library: {lost:,}. A unit\'s "report" must be the name of a file '
            "there, and its words must stand on its page."
        )
    return " ".join(said)
