"""`esglean analyse`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

import esglean
from esglean.cli.options import ModelOption
from esglean.errors import UsageError


def analyse(
    context: typer.Context,
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE|DIR", readable=False, help="PDFs, .jsonl units, or folders of them."
        ),
    ],
    output: Annotated[
        str | None,
        typer.Option(
            "-o", "--output", metavar="PATH", help="Write to this file. Its suffix sets the format."
        ),
    ] = None,
    format: Annotated[
        str | None,
        typer.Option("--format", metavar="FORMAT", help="table, json, jsonl, csv or html."),
    ] = None,
    topics: Annotated[
        list[str] | None,
        typer.Option("--topic", metavar="ID", help="Only this topic, such as water. Repeatable."),
    ] = None,
    model: ModelOption = None,
    password: Annotated[
        str | None, typer.Option("--password", metavar="TEXT", help="For protected PDFs.")
    ] = None,
) -> None:
    """Find the passages on each ESG topic in reports."""
    from esglean.cli.terminal import reporting, say
    from esglean.reading.files import is_among
    from esglean.storage import user_path

    esglean.describe_model(model)  # a mistyped name is refused before any file is read
    if output and is_among(user_path(output), map(user_path, paths)):
        raise UsageError(f"{output}: it is also an input, and would be lost. Name another output.")
    failures = []
    # The table shows warnings itself, and a terminal needs them once.
    in_view = not output and format in (None, "table") and sys.stdout.isatty()

    def announced(
        results: Iterator[esglean.Report | esglean.Failure],
    ) -> Iterator[esglean.Report | esglean.Failure]:
        for result in results:
            if isinstance(result, esglean.Failure):
                failures.append(result)
                say("Error", result.message)
            elif not in_view:
                for warning in result.warnings:
                    say("Warning", f"{result.source}: {warning}")
            yield result

    with reporting(context.obj) as progress:
        results = esglean.analyse_many(paths, model=model, password=password, progress=progress)
        esglean.write(announced(results), output, format=format, topics=topics)
    if output not in (None, "-"):
        say("Info", f"Wrote {output}")
    raise typer.Exit(1 if failures else 0)
