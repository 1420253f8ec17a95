"""`esglean import`."""

from pathlib import Path
from typing import Annotated

import typer

import esglean
from esglean.cli.options import ReviewerOption, WorkspaceOption
from esglean.wording import counted


def import_(
    context: typer.Context,
    path: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            readable=False,
            help="From `esglean export decisions`, or Label Studio's JSON or JSON-MIN.",
        ),
    ],
    workspace: WorkspaceOption,
    reviewer: ReviewerOption = None,
) -> None:
    """Add decisions to a workspace, which is made if need be. A second import adds nothing.

    --reviewer names an annotator whom Label Studio gives only as a number.
    """
    from esglean.cli.terminal import reporting
    from esglean.export.rows import printable
    from esglean.storage import user_path
    from esglean.workspace.database import DATABASE_FILE
    from esglean.workspace.exchange.importing import check_file

    with reporting(context.obj) as progress:
        if not (user_path(workspace) / DATABASE_FILE).exists():
            check_file(user_path(path), reviewer)  # a wrong file leaves no new workspace behind
        with esglean.Workspace(workspace, create=True) as opened:
            done = opened.import_decisions(path, reviewer=reviewer, progress=progress)
    typer.echo(f"{counted(done.new, 'new decision')}, {done.known:,} known already.")
    for report in done.waiting:
        typer.echo(printable(f"{counted(report.decisions, 'decision')} waiting for {report}"))
    for task in done.unmatched:
        typer.echo(printable(f"Not matched: {task}"))
