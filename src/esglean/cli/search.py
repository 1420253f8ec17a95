"""`esglean search`."""

from typing import Annotated

import typer

import esglean
from esglean.cli.options import (
    ListingFormatOption,
    OutputOption,
    WorkspaceModeOption,
    WorkspaceOption,
)
from esglean.wording import counted


def search(
    words: Annotated[
        list[str],
        typer.Argument(metavar="WORDS", help='All must occur. "Quotes" make a phrase.'),
    ],
    workspace: WorkspaceOption,
    topics: Annotated[
        list[str] | None,
        typer.Option("--topic", metavar="ID", help="Only passages on this topic. Repeatable."),
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option("--kind", metavar="KIND", help="action, target, figure or statement."),
    ] = None,
    company: Annotated[str | None, typer.Option("--company", metavar="NAME")] = None,
    year: Annotated[str | None, typer.Option("--year", metavar="YEAR")] = None,
    sector: Annotated[str | None, typer.Option("--sector", metavar="NAME")] = None,
    report: Annotated[
        str | None, typer.Option("--report", metavar="REPORT", help="An id or a file's name.")
    ] = None,
    mode: WorkspaceModeOption = None,
    limit: Annotated[int, typer.Option("--limit", metavar="N", min=1, help="Hits to give.")] = 20,
    output: OutputOption = None,
    format: ListingFormatOption = None,
) -> None:
    """Find passages by their words, in all reports of a workspace."""
    from esglean.cli.terminal import say
    from esglean.workspace.exchange.request import refuse_own_files
    from esglean.workspace.listing import write_hits

    with esglean.Workspace(workspace) as opened:
        refuse_own_files(opened.folder, output)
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
        write_hits(results, output, format)
    if len(results.hits) < results.total:
        shown = f"The best {len(results.hits):,} of {counted(results.total, 'passage')}."
        say("Info", f"{shown} --limit gives more.")
    if results.remark:
        say("Info", results.remark)
