"""`esglean search`."""

from typing import Annotated

import typer

import esglean
from esglean.cli.options import (
    CompanyOption,
    ListingFormatOption,
    OutputOption,
    ReportOption,
    SectorOption,
    TopicsOption,
    WorkspaceModeOption,
    WorkspaceOption,
    YearOption,
    offering,
)
from esglean.wording import counted


def search(
    words: Annotated[
        list[str],
        typer.Argument(metavar="WORDS", help='All must occur. "Quotes" make a phrase.'),
    ],
    workspace: WorkspaceOption,
    topics: TopicsOption = None,
    kind: Annotated[
        str | None,
        typer.Option(
            "--kind",
            metavar="KIND",
            help="action, target, figure or statement.",
            autocompletion=offering("action", "target", "figure", "statement"),
        ),
    ] = None,
    company: CompanyOption = None,
    year: YearOption = None,
    sector: SectorOption = None,
    report: ReportOption = None,
    mode: WorkspaceModeOption = None,
    limit: Annotated[int, typer.Option("--limit", metavar="N", min=1, help="Hits to give.")] = 20,
    output: OutputOption = None,
    format: ListingFormatOption = None,
) -> None:
    """Find passages by their words, in all reports of a workspace."""
    from esglean.cli.terminal import say

    with esglean.Workspace(workspace) as opened:
        results = opened.search(
            " ".join(words),
            topics=topics,
            kind=kind,
            company=company,
            year=year,
            sector=sector,
            report=report,
            mode=mode,
            limit=limit,
        )
        results.write(output, format=format)
    if len(results.hits) < results.total:
        shown = f"The best {len(results.hits):,} of {counted(results.total, 'passage')}."
        say("Info", f"{shown} --limit gives more.")
    if results.remark:
        say("Info", results.remark)
