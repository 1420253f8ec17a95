"""`esglean figures`."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import typer

import esglean
from esglean.cli.options import (
    CompanyOption,
    ListingFormatOption,
    OutputOption,
    ReviewerOption,
    SectorOption,
    WorkspaceOption,
    metric_ids,
)
from esglean.cli.parsing import App
from esglean.errors import UsageError
from esglean.wording import counted

app = App(
    "List a workspace's key figures with their sources, review them, and add metrics.",
    no_args_is_help=True,
)

_STATES = "found, unsure, not_found, accepted, picked, typed, not_disclosed, reviewed, unreviewed"
_Metric = Annotated[
    str, typer.Argument(metavar="METRIC", help="Such as scope1.", autocompletion=metric_ids)
]
_Year = Annotated[
    str | None, typer.Option("--year", metavar="YEAR", help="The year that it is for.")
]
_Report = Annotated[
    str | None,
    typer.Option(
        "--report", metavar="REPORT", help="An id or a file's name. It gives the company."
    ),
]


@app.command("list")
def list_(
    context: typer.Context,
    workspace: WorkspaceOption,
    metrics: Annotated[
        list[str] | None,
        typer.Option(
            "--metric",
            metavar="ID",
            help="Only this metric. Repeatable.",
            autocompletion=metric_ids,
        ),
    ] = None,
    company: CompanyOption = None,
    year: _Year = None,
    sector: SectorOption = None,
    report: _Report = None,
    states: Annotated[
        list[str] | None, typer.Option("--state", metavar="STATE", help=f"{_STATES}. Repeatable.")
    ] = None,
    flagged: Annotated[
        bool, typer.Option("--flagged", help="Only those to check: a check doubts them.")
    ] = False,
    wide: Annotated[
        bool, typer.Option("--wide", help="Companies and years down the side, metrics across.")
    ] = False,
    output: OutputOption = None,
    format: ListingFormatOption = None,
) -> None:
    """List the key figure for each company, year and metric."""
    from esglean.cli.terminal import reporting, say
    from esglean.workspace.figures.records import STATE_NAMES

    with esglean.Workspace(workspace) as opened:
        with reporting(context.obj) as progress:
            opened.figures.update(progress=progress)
        found = opened.figures.standing(
            metrics,
            company=company,
            year=year,
            sector=sector,
            report=report,
            states=states,
            flagged=flagged,
        )
        opened.figures.write(found, output, format=format, wide=wide)
        unread = sum(one.reading is None for one in opened.reports())
        is_empty = not opened.facets().report_count
    if unread:
        say("Warning", f"Left out {counted(unread, 'report')} not read. See `esglean list`.")
    if found:
        counts = Counter(one.state for one in found)
        parts = [
            f"{counts[state]:,} {name}" for state, name in STATE_NAMES.items() if counts[state]
        ]
        say("Info", f"{'; '.join(parts)}. To check: {sum(bool(one.flags) for one in found):,}.")
    elif is_empty:
        say("Info", "No report has been read. Add some with `esglean add`.")
    else:
        say("Info", "No key figure fits the filters. Try fewer.")


@app.command()
def show(
    metric: _Metric,
    workspace: WorkspaceOption,
    company: CompanyOption = None,
    year: _Year = None,
    report: _Report = None,
    output: OutputOption = None,
    format: ListingFormatOption = None,
) -> None:
    """Show one key figure, where it is from, what to check, and its candidates."""
    with esglean.Workspace(workspace) as opened:
        cell = opened.figures.cell(company, year, metric, report=report)
        opened.figures.write(cell, output, format=format)


@app.command()
def decide(
    metric: _Metric,
    workspace: WorkspaceOption,
    company: CompanyOption = None,
    year: _Year = None,
    report: _Report = None,
    accept: Annotated[
        bool, typer.Option("--accept", help="Accept the value that was found.")
    ] = False,
    pick: Annotated[
        str | None, typer.Option("--pick", metavar="ID", help="A candidate from `figures show`.")
    ] = None,
    value: Annotated[
        str | None, typer.Option("--value", metavar="TEXT", help='Such as 1234.5 or "12.3 kt".')
    ] = None,
    page: Annotated[
        int | None, typer.Option("--page", metavar="N", min=1, help="The page that prints --value.")
    ] = None,
    not_disclosed: Annotated[
        bool, typer.Option("--not-disclosed", help="The reports do not give it.")
    ] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back your last decision.")] = False,
    note: Annotated[
        str,
        typer.Option("--note", metavar="TEXT", help="Kept with the decision.", show_default=False),
    ] = "",
    reviewer: ReviewerOption = None,
) -> None:
    """Accept a key figure, pick a candidate, type the value, or say that it is not disclosed."""
    from esglean.cli.terminal import say
    from esglean.workspace.figures.listing import summary_of

    given = sum((accept, pick is not None, value is not None, not_disclosed, undo))
    if given > 1 or not (given or note):
        raise UsageError("Give one of --accept, --pick, --value, --not-disclosed and --undo.")
    if undo and (note or page):
        raise UsageError("--undo takes no note and no page. Leave that out.")
    answer: Literal["accept", "reject", "note"]
    answer = "reject" if not_disclosed else "accept" if given else "note"
    with esglean.Workspace(workspace) as opened:
        figures = opened.figures
        if undo:
            figures.undo(company, year, metric, report=report, reviewer=reviewer)
        else:
            figures.decide(
                *(company, year, metric, answer),
                candidate=pick,
                value=value,
                page=page,
                report=report,
                note=note,
                reviewer=reviewer,
            )
        figure = figures.cell(company, year, metric, report=report).figure
    say("Info", summary_of(figure))
    for flag in figure.flags:
        say("Warning", flag.message)


@app.command()
def metrics(
    context: typer.Context,
    workspace: WorkspaceOption,
    add: Annotated[
        list[Path] | None,
        typer.Option(
            "--add",
            metavar="FILE|READY",
            readable=False,
            help="A TOML file, or ready metrics: scope1_2 or injury_rate. Repeatable.",
        ),
    ] = None,
    remove: Annotated[
        list[str] | None, typer.Option("--remove", metavar="NAME", help="A file that was added.")
    ] = None,
    output: OutputOption = None,
    format: ListingFormatOption = None,
) -> None:
    """List the metrics, or add or remove ready ones or your own. Decisions stay in the log."""
    from esglean.cli.terminal import reporting
    from esglean.workspace.figures.listing import write_metrics

    if add and remove:
        raise UsageError("Give --add or --remove. A file that is added again replaces itself.")
    with esglean.Workspace(workspace) as opened:
        with reporting(context.obj) as progress:
            if add:
                opened.figures.add_metrics(add, progress=progress)
            if remove:
                opened.figures.remove_metrics(remove, progress=progress)
        write_metrics(opened.figures.metrics(), opened.figures.metric_files(), output, format)
