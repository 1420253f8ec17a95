"""`esglean profile`."""

from typing import TYPE_CHECKING, Annotated

import typer

import esglean
from esglean.cli.options import (
    DocumentFormatOption,
    LatestYearOption,
    OutputOption,
    WorkspaceModeOption,
    WorkspaceOption,
)
from esglean.errors import UsageError

if TYPE_CHECKING:
    from esglean.profiles.portraits.records import Profile, SectorProfile


def profile(
    context: typer.Context,
    workspace: WorkspaceOption,
    name: Annotated[
        list[str] | None, typer.Argument(metavar="[COMPANY]", help="Its name, or an alias.")
    ] = None,
    company: Annotated[
        str | None, typer.Option("--company", metavar="NAME", help="The same as COMPANY.")
    ] = None,
    sector: Annotated[
        str | None, typer.Option("--sector", metavar="NAME", help="A sector, instead of a company.")
    ] = None,
    year: LatestYearOption = None,
    mode: WorkspaceModeOption = None,
    output: OutputOption = None,
    format: DocumentFormatOption = None,
) -> None:
    """Describe a company or a sector: topics, figures, targets, initiatives, news, and changes."""
    from esglean.cli.terminal import reporting, say, say_written
    from esglean.export.outputs import destination
    from esglean.profiles.portraits.output.formats import check_output

    if sum(map(bool, (name, company, sector))) != 1:
        raise UsageError("Name one company, or give --sector NAME. `esglean list` shows both.")
    check_output(output, format)
    with reporting(context.obj) as progress, esglean.Workspace(workspace) as opened:
        found: Profile | SectorProfile
        if sector:
            found = esglean.sector_profile(opened, sector, year=year, mode=mode, progress=progress)
        else:
            found = esglean.profile(opened, company or " ".join(name or ()), year=year, mode=mode)
    found.write(output, format=format)
    if destination(output):
        for note in found.notes:
            say("Warning", note)
    say_written(output, "the profile")
