"""`esglean export`."""

from typing import Annotated

import typer

import esglean
from esglean.cli.options import WorkspaceModeOption, WorkspaceOption
from esglean.wording import counted


def export(
    context: typer.Context,
    workspace: WorkspaceOption,
    what: Annotated[
        str,
        typer.Argument(
            metavar="[WHAT]",
            help="findings, initiatives, figures, targets, decisions, training or label-studio. "
            "A workbook of findings has the next three too.",
        ),
    ] = "findings",
    output: Annotated[
        str | None,
        typer.Option(
            "-o",
            "--output",
            metavar="PATH",
            help="Write to this file; its suffix sets the format. For several PDFs, or every "
            "Parquet table, a folder.",
        ),
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="table, csv, jsonl, json, xlsx, parquet, html or pdf. Decisions: "
            "jsonl, json or csv. Label Studio: json for the tasks, xml for their configuration.",
        ),
    ] = None,
    topics: Annotated[
        list[str] | None,
        typer.Option("--topic", metavar="ID", help="Only this topic, such as water. Repeatable."),
    ] = None,
    company: Annotated[
        str | None, typer.Option("--company", metavar="NAME", help="Only this company.")
    ] = None,
    year: Annotated[
        str | None, typer.Option("--year", metavar="YEAR", help="Only this year.")
    ] = None,
    sector: Annotated[
        str | None, typer.Option("--sector", metavar="NAME", help="Only this sector.")
    ] = None,
    report: Annotated[
        str | None,
        typer.Option("--report", metavar="REPORT", help="Only this one: its id or file name."),
    ] = None,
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
    password: Annotated[
        str | None, typer.Option("--password", metavar="TEXT", help="To highlight protected PDFs.")
    ] = None,
) -> None:
    """Write a workspace's findings, key figures, decisions, training file or Label Studio tasks."""
    from esglean.cli.terminal import reporting, say
    from esglean.progress import silent

    to_a_file = output not in (None, "-")
    with reporting(context.obj) as progress, esglean.Workspace(workspace) as opened:
        done = opened.export(
            output,
            what=what,
            format=format,
            topics=topics,
            company=company,
            year=year,
            sector=sector,
            report=report,
            states=states,
            mode=mode,
            password=password,
            progress=progress if to_a_file else silent,  # a bar would run through the results
        )
    if to_a_file:
        say("Info", f"Wrote {counted(done.count, done.noun)} to {output}")
