"""`esglean tradeoff`."""

import os
from pathlib import Path
from typing import Annotated

import typer

import esglean
from esglean.cli.options import ModelOption, OutputOption, format_option, topic_option
from esglean.errors import UsageError


def tradeoff(
    context: typer.Context,
    source: Annotated[
        Path | None,
        typer.Argument(
            metavar="[LABELLED|RECIPE]",
            readable=False,
            help="Labelled units, or a recipe with a [search]. Default: the model's own table.",
        ),
    ] = None,
    model: ModelOption = None,
    languages: Annotated[
        list[str] | None,
        typer.Option("--language", metavar="CODE", help="Of labelled units, as for evaluate."),
    ] = None,
    workspace: Annotated[
        str | None,
        typer.Option("-w", "--workspace", metavar="DIR", help="Estimate it for this library."),
    ] = None,
    topic: Annotated[str | None, topic_option("In a workspace, only this topic.")] = None,
    output: OutputOption = None,
    format: Annotated[str | None, format_option("table", "json", "csv", "html", "svg")] = None,
) -> None:
    """Show precision against recall for each mode, F-beta from 2 to 10 among them, to pick one."""
    from esglean.cli.terminal import reporting, say_written
    from esglean.export.outputs import chosen_format
    from esglean.export.tradeoff import FORMATS
    from esglean.reading.folders import is_among
    from esglean.storage import user_path

    chosen_format(output, format, FORMATS)  # refused before a long search
    if output and source and is_among(user_path(output), [user_path(source)]):
        raise UsageError(f"{output}: it is also an input, and would be lost. Name another output.")
    if not (source or model or languages):
        workspace = workspace or os.environ.get("ESGLEAN_WORKSPACE")
    elif workspace:
        raise UsageError("A workspace has its own model and units. Give -w alone, or leave it out.")
    if topic and not workspace:
        raise UsageError("--topic needs a workspace. Give -w, or leave it out.")
    with reporting(context.obj) as progress:
        if workspace:
            with esglean.Workspace(workspace) as opened:
                result = opened.tradeoff(topic)
        else:
            result = esglean.tradeoff(source, model=model, languages=languages, progress=progress)
    result.write(output, format=format)
    say_written(output)
