"""`esglean compare`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import esglean
from esglean.cli.options import (
    LatestYearOption,
    OutputOption,
    SectorOption,
    TopicsOption,
    WorkspaceModeOption,
    WorkspaceOption,
    format_option,
)
from esglean.errors import UsageError
from esglean.wording import counted


class Peers(StrEnum):
    sector = "sector"
    all = "all"
    chosen = "chosen"


def compare(
    context: typer.Context,
    workspace: WorkspaceOption,
    sector: SectorOption = None,
    year: LatestYearOption = None,
    companies: Annotated[
        list[str] | None,
        typer.Option("--company", metavar="NAME", help="Only this company. Repeatable."),
    ] = None,
    topics: TopicsOption = None,
    peers: Annotated[
        Peers,
        typer.Option(
            "--peers",
            case_sensitive=False,
            help="Rank each company within its sector, among all, or among those chosen.",
        ),
    ] = Peers.sector,
    materiality: Annotated[
        Path | None,
        typer.Option(
            "--materiality",
            metavar="FILE",
            readable=False,
            help="A CSV or XLSX table with the columns topic and weight, and optionally sector or "
            "company. Default: the workspace's, else equal weights.",
        ),
    ] = None,
    equal_weights: Annotated[
        bool, typer.Option("--equal-weights", help="Do not use the workspace's table.")
    ] = False,
    keep: Annotated[
        bool, typer.Option("--keep-weights", help="Keep these weights, for later runs and the app.")
    ] = False,
    mode: WorkspaceModeOption = None,
    output: OutputOption = None,
    format: Annotated[
        str | None, format_option("table", "csv", "json", "jsonl", "html", "xlsx", "parquet")
    ] = None,
) -> None:
    """Compare companies with their peers: coverage of topics, gaps, key figures, disclosure risk.

    The risk score rates disclosure, not conduct.
    """
    from esglean.cli.terminal import reporting, say, say_written
    from esglean.export.outputs import destination
    from esglean.profiles.comparison.output.formats import check_output

    if keep and not (materiality or equal_weights):
        raise UsageError("--keep-weights needs --materiality FILE, or --equal-weights.")
    with reporting(context.obj) as progress, esglean.Workspace(workspace) as opened:
        name = check_output(output, format, materiality)
        comparison = esglean.compare(
            opened,
            sector=sector,
            year=year,
            companies=companies,
            topics=topics,
            peers=peers.value,
            materiality=materiality,
            equal_weights=equal_weights,
            mode=mode,
        )
        if keep and materiality:
            opened.summaries.keep_materiality(materiality)
            say("Info", f"The workspace now keeps the weights of {materiality.name}.")
        elif keep:
            opened.summaries.forget_materiality()
            say("Info", "The workspace now weighs all topics equally.")
        comparison.write(output, format=format, progress=progress)
    if name != "table" or destination(output):  # a table on the screen has just said it
        for note in comparison.notes:
            say("Warning", note)
        for one in comparison.left_out:
            say("Warning", f"{one.name} is left out. {one.reason}")
    if name in ("csv", "jsonl", "parquet"):  # these have no place for it
        say("Info", f"{comparison.method.caveat} For each topic, {comparison.method.formula}.")
    say_written(output, counted(len(comparison.rows), "company", "companies"))
