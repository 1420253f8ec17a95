"""`esglean export`."""

from typing import Annotated

import typer

import esglean
from esglean.cli.options import (
    FileOrFolderOption,
    PasswordOption,
    ReportOption,
    SectorOption,
    TopicsOption,
    WorkspaceModeOption,
    WorkspaceOption,
    findings_format_option,
    offering,
)
from esglean.wording import counted

_WHAT = "findings initiatives figures targets decisions training label-studio".split()


def export(
    context: typer.Context,
    workspace: WorkspaceOption,
    what: Annotated[
        str,
        typer.Argument(
            metavar="[WHAT]",
            autocompletion=offering(*_WHAT),
            help="findings, initiatives, figures, targets, decisions, training or label-studio. "
            "A workbook of findings has the next three too.",
        ),
    ] = "findings",
    output: FileOrFolderOption = None,
    format: Annotated[
        str | None,
        findings_format_option(
            "Decisions: jsonl, json or csv. "
            "Label Studio: json for the tasks, xml for their configuration."
        ),
    ] = None,
    topics: TopicsOption = None,
    companies: Annotated[
        list[str] | None,
        typer.Option("--company", metavar="NAME", help="Only this company. Repeatable."),
    ] = None,
    years: Annotated[
        list[str] | None,
        typer.Option("--year", metavar="YEAR", help="Only this year. Repeatable."),
    ] = None,
    sector: SectorOption = None,
    report: ReportOption = None,
    states: Annotated[
        list[str] | None,
        typer.Option(
            "--state",
            metavar="STATE",
            help="unreviewed, accepted, rejected, disputed or all. Repeatable. "
            "Default: all but rejected; for figures and label-studio, all.",
        ),
    ] = None,
    mode: WorkspaceModeOption = None,
    password: PasswordOption = None,
) -> None:
    """Write a workspace's findings, key figures, decisions, training file or Label Studio tasks."""
    from esglean.cli.terminal import reporting, say_written
    from esglean.export.outputs import destination
    from esglean.progress import silent

    to_a_file = destination(output) is not None
    with reporting(context.obj) as progress, esglean.Workspace(workspace) as opened:
        done = opened.export(
            output,
            what=what,
            format=format,
            topics=topics,
            companies=companies,
            years=years,
            sector=sector,
            report=report,
            states=states,
            mode=mode,
            password=password,
            progress=progress if to_a_file else silent,  # a bar would run through the results
        )
    say_written(output, counted(done.count, done.noun))
