"""`esglean list`, `esglean edit` and `esglean remove`."""

from typing import Annotated

import typer

import esglean
from esglean.cli.options import (
    ItsCompanyOption,
    ItsSectorOption,
    ItsYearOption,
    ListingFormatOption,
    OutputOption,
    WorkspaceOption,
)
from esglean.errors import UsageError

_Reports = Annotated[
    list[str], typer.Argument(metavar="REPORT...", help="Ids or file names from `esglean list`.")
]


def list_(
    workspace: WorkspaceOption, output: OutputOption = None, format: ListingFormatOption = None
) -> None:
    """List a workspace's reports."""
    from esglean.cli.terminal import say
    from esglean.workspace.listing import write_entries

    with esglean.Workspace(workspace) as opened:
        write_entries(entries := opened.reports(), output, format)
    if not entries:
        say("Info", "The library is empty. `esglean add` fills it.")


def edit(
    reports: _Reports,
    workspace: WorkspaceOption,
    company: ItsCompanyOption = None,
    year: ItsYearOption = None,
    sector: ItsSectorOption = None,
) -> None:
    """Correct the company, year or sector of reports in a workspace."""
    from esglean.cli.terminal import say

    if company is year is sector is None:
        raise UsageError(
            'There is nothing to change. Give --company, --year or --sector; "" empties.'
        )
    with esglean.Workspace(workspace) as opened:
        for entry in list(map(opened.entry, reports)):  # a wrong name must change nothing
            new = opened.edit(entry.id, company=company, year=year, sector=sector)
            details = ", ".join(str(one) for one in (new.company, new.year, new.sector) if one)
            say("Info", f"{new.name}: {details or 'no details'}")


def remove(reports: _Reports, workspace: WorkspaceOption) -> None:
    """Take reports out of a workspace. Their decisions stay in the log."""
    from esglean.cli.terminal import say

    with esglean.Workspace(workspace) as opened:
        for id in dict.fromkeys(opened.entry(report).id for report in reports):
            name = opened.remove(id).name
            say("Info", f"Removed {name}. Its decisions apply again if you add it again.")
