"""`esglean analyse`."""

import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

import esglean
from esglean.cli.options import (
    DeviceOption,
    FileOrFolderOption,
    MetricFilesOption,
    ModelOption,
    ModeOption,
    PasswordOption,
    TopicsOption,
    WorkersOption,
    findings_format_option,
)
from esglean.errors import UsageError


def analyse(
    context: typer.Context,
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE|DIR...",
            readable=False,
            help="Reports (PDF, Word, HTML, Markdown, text), .jsonl units, or folders of them.",
        ),
    ],
    output: FileOrFolderOption = None,
    format: Annotated[str | None, findings_format_option()] = None,
    topics: TopicsOption = None,
    initiatives: Annotated[
        bool,
        typer.Option(
            "--initiatives", help="Only initiatives: what the company did, with its SDGs."
        ),
    ] = False,
    figures: Annotated[
        bool,
        typer.Option("--figures", help="Only key figures, such as Scope 1, with their rivals."),
    ] = False,
    targets: Annotated[
        bool, typer.Option("--targets", help="Only targets, with their amounts and years.")
    ] = False,
    metric_files: MetricFilesOption = None,
    mode: ModeOption = "balanced",
    model: ModelOption = None,
    workers: WorkersOption = None,
    password: PasswordOption = None,
    device: DeviceOption = None,
) -> None:
    """Find the passages on each ESG topic in reports, the initiatives, targets and key figures."""
    from esglean.reading.isolation import start_reader

    start_reader()
    from esglean.cli.terminal import reporting, say, say_written
    from esglean.export.formats import FORMATS
    from esglean.export.outputs import chosen_format
    from esglean.export.pdf.places import check_output
    from esglean.export.selection import cannot_find_initiatives, gives_no_topics, only_of
    from esglean.reading.folders import find_files, is_among
    from esglean.storage import user_path

    only_of(initiatives, figures, targets)
    card = esglean.describe_model(model).card  # an unfit model is refused before any file is read
    card.point(mode)
    if initiatives and not card.finds_initiatives:
        raise UsageError(cannot_find_initiatives(card.name))
    if topics and not card.topics:
        raise UsageError(gives_no_topics(card.name))
    is_pdf = chosen_format(output, format, FORMATS) == "pdf"
    if output and not is_pdf and is_among(user_path(output), map(user_path, paths)):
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
        if is_pdf:
            paths = list(find_files(map(user_path, paths)))
            check_output(output, paths)
        results = esglean.analyse_many(
            paths,
            model=model,
            mode=mode,
            metric_files=metric_files or (),
            password=password,
            workers=workers,
            device=device,
            progress=progress,
        )
        with closing(results):
            esglean.write(
                announced(results),
                output,
                format=format,
                topics=topics,
                initiatives=initiatives,
                figures=figures,
                targets=targets,
                metric_files=metric_files or (),
                password=password,
                progress=progress,
            )
    if not is_pdf:  # each copy has been named already
        say_written(output)
    raise typer.Exit(1 if failures else 0)
