"""`esglean import`."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

import esglean
from esglean.cli.options import ReviewerOption, WorkspaceOption, model_option
from esglean.errors import UsageError
from esglean.wording import counted
from esglean.workers.priority import give_way

_ONLY = "Of a batch, only the reports with this. Repeatable."


def import_(
    context: typer.Context,
    source: Annotated[
        str,
        typer.Argument(
            metavar="FILE|DEST",
            help="A file from `esglean export decisions` or Label Studio, or the folder or URL "
            "that `esglean batch` wrote.",
        ),
    ],
    workspace: WorkspaceOption,
    reviewer: ReviewerOption = None,
    company: Annotated[
        list[str] | None, typer.Option("--company", metavar="NAME", help=_ONLY)
    ] = None,
    year: Annotated[list[str] | None, typer.Option("--year", metavar="YEAR", help=_ONLY)] = None,
    sector: Annotated[
        list[str] | None, typer.Option("--sector", metavar="NAME", help=_ONLY)
    ] = None,
    model: Annotated[str | None, model_option("For a new workspace. Default: the batch's.")] = None,
    no_files: Annotated[
        bool, typer.Option("--no-files", help="Do not copy in the files of a batch's reports.")
    ] = False,
    rescore: Annotated[
        bool,
        typer.Option("--rescore", help="Score a batch's text if it lacks this model's vectors."),
    ] = False,
) -> None:
    """Add decisions, or a batch's reports, to a workspace. A second import adds nothing.

    The workspace is made if need be. --reviewer names an annotator whom Label Studio gives only as
    a number.
    """
    from esglean.storage import user_path

    path = user_path(source)
    is_for_batch = company or year or sector or model or no_files or rescore
    if os.path.isfile(path) and is_for_batch:
        raise UsageError(
            f"{source}: a file, and --company, --year, --sector, --model, --no-files and --rescore "
            "are for the folder or URL of a batch. Leave them out."
        )
    if not (is_for_batch or "://" in source or os.path.isdir(path) or path.suffix == ".parquet"):
        return _decisions(path, workspace, reviewer, context.obj)
    if reviewer:
        raise UsageError("--reviewer is for a file from Label Studio. Leave it out.")
    options = {"companies": company, "years": year, "sectors": sector, "model": model}
    _batch(source, workspace, options | {"files": not no_files, "rescore": rescore}, context.obj)


def _batch(source: str, workspace: Path, options: dict[str, Any], debug: bool) -> None:
    from esglean.cli.terminal import reporting, say

    give_way()
    with reporting(debug) as progress:
        done = esglean.import_batch(source, workspace, progress=progress, **options)
    for failure in done.failures:
        say("Error", failure.message)
    typer.echo(f"{counted(done.new, 'new report')}, {done.known:,} known already.")
    raise typer.Exit(1 if done.failures else 0)


def _decisions(path: Path, workspace: Path, reviewer: str | None, debug: bool) -> None:
    from esglean.cli.terminal import reporting
    from esglean.export.rows import printable
    from esglean.storage import DATABASE_FILE, user_path
    from esglean.workspace.exchange.importing import check_file

    with reporting(debug) as progress:
        if not (user_path(workspace) / DATABASE_FILE).exists():
            check_file(path, reviewer)  # a wrong file leaves no new workspace behind
        with esglean.Workspace(workspace, create=True) as opened:
            done = opened.import_decisions(path, reviewer=reviewer, progress=progress)
    typer.echo(f"{counted(done.new, 'new decision')}, {done.known:,} known already.")
    for report in done.waiting:
        typer.echo(printable(f"{counted(report.decisions, 'decision')} waiting for {report}"))
    for task in done.unmatched:
        typer.echo(printable(f"Not matched: {task}"))
