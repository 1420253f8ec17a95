"""`esglean add` and `esglean update`."""

from pathlib import Path
from typing import Annotated

import typer

import esglean
from esglean.cli.options import (
    DeviceOption,
    ItsCompanyOption,
    ItsSectorOption,
    ItsYearOption,
    PasswordOption,
    WorkersOption,
    WorkspaceOption,
    model_option,
)
from esglean.errors import UsageError
from esglean.wording import counted
from esglean.workers.priority import give_way


def add(
    context: typer.Context,
    workspace: WorkspaceOption,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE|DIR]...", readable=False, help="Reports or news, or folders of them."
        ),
    ] = None,
    news: Annotated[
        bool, typer.Option("--news", help="The files are news: tables, saved pages or feeds.")
    ] = False,
    company: ItsCompanyOption = None,
    year: ItsYearOption = None,
    sector: ItsSectorOption = None,
    manifest: Annotated[
        Path | None,
        typer.Option(
            "--manifest",
            metavar="FILE",
            readable=False,
            help="A CSV or XLSX table with the columns file, company, year and sector.",
        ),
    ] = None,
    model: Annotated[
        str | None,
        model_option("For a new workspace: default, accurate, lexical, or a trained folder."),
    ] = None,
    workers: WorkersOption = None,
    password: PasswordOption = None,
    device: DeviceOption = None,
    dates: Annotated[
        str | None,
        typer.Option(
            "--dates", metavar="ORDER", help="For news: day-first, month-first or year-first."
        ),
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option("--column", metavar="NAME", help="For news: a column of text. Repeatable."),
    ] = None,
    fields: Annotated[
        list[str] | None,
        typer.Option(
            "--field",
            metavar="FIELD=COLUMN",
            help="For news: the column of the date, source, url or company. Repeatable.",
        ),
    ] = None,
    sheet: Annotated[
        str | None, typer.Option("--sheet", metavar="NAME", help="For news: a workbook's sheet.")
    ] = None,
    whole: Annotated[
        bool | None,
        typer.Option("--whole/--lines", help="For news: plain text is one article, or one a line."),
    ] = None,
) -> None:
    """Add reports or news to a workspace, which is made if the folder is missing or empty."""
    from esglean.cli.terminal import reporting, say
    from esglean.models.devices import prefer_device
    from esglean.workspace.details import checked_details

    prefer_device(device)
    checked_details(company, year, sector)  # wrong usage must leave no empty workspace behind
    if news:
        from esglean.cli.add_news import add_news

        if year or sector or manifest:
            raise UsageError("--year, --sector and --manifest are for reports. Leave them out.")
        give_way()
        options = {
            "company": company,
            "dates": dates,
            "columns": columns or (),
            "sheet": sheet,
            "whole": whole,
        }
        return add_news(workspace, paths or (), model, fields or (), options, context.obj)
    if dates or columns or fields or sheet or whole is not None:
        raise UsageError(
            "--dates, --column, --field, --sheet and --whole are for news. Add --news."
        )
    if not manifest and not (paths and company and year):
        raise UsageError(
            "Name the reports with --company and --year, or give --manifest with a table of them. "
            "For articles, add --news."
        )
    give_way()
    esglean.describe_model(model)
    with (
        reporting(context.obj) as progress,
        esglean.Workspace(workspace, create=True, model=model) as opened,
    ):
        results = opened.add(
            paths or (),
            company=company,
            year=year,
            sector=sector,
            manifest=manifest,
            password=password,
            workers=workers,
            progress=progress,
        )
    new, known, failed = set[int](), set[int](), 0
    for result in results:
        if isinstance(result, esglean.Failure):
            failed += 1
            say("Error", result.message)
        elif result.is_new and result.entry.id not in new:
            new.add(result.entry.id)
            for warning in result.entry.warnings:
                say("Warning", f"{result.source}: {warning}")
        elif result.entry.id in new:
            say("Info", f"{result.source}: the same file as {result.entry.name}, so added once.")
        else:
            known.add(result.entry.id)
    summary = f"Added {counted(len(new), 'report')} to {workspace}."
    if known:
        summary += f" {len(known):,} {'was' if len(known) == 1 else 'were'} there already."
    if gained := sum(not isinstance(one, esglean.Failure) and one.gained for one in results):
        summary += f" Filled in the company, year or sector of {gained:,}."
    say("Info", summary + (f" {counted(failed, 'file')} could not be read." if failed else ""))
    raise typer.Exit(1 if failed else 0)


def update(
    context: typer.Context,
    workspace: WorkspaceOption,
    reread: Annotated[
        list[str] | None,
        typer.Option(
            "--reread",
            metavar="REPORT|all",
            help="Also read this report again, as after an upgrade. Decisions carry over.",
        ),
    ] = None,
    workers: WorkersOption = None,
    password: PasswordOption = None,
) -> None:
    """Finish what was interrupted, and rebuild missing scores."""
    from esglean.cli.terminal import reporting, say

    give_way()
    with reporting(context.obj) as progress, esglean.Workspace(workspace) as opened:
        named = opened.reports() if reread == ["all"] else list(map(opened.entry, reread or ()))
        for entry in named:
            opened.reread(entry.id)
        waiting = {entry.id for entry in opened.reports() if entry.state == "waiting"}
        opened.update(password=password, workers=workers, progress=progress)
        failed = [entry for entry in opened.reports() if entry.id in waiting and entry.error]
    for entry in failed:
        say("Error", f"{entry.name}: {entry.error}")
    say("Info", f"Read {counted(len(waiting) - len(failed), 'report')}. The scores are up to date.")
    raise typer.Exit(1 if failed else 0)
