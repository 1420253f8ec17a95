"""`esglean correlate`."""

from pathlib import Path
from typing import Annotated

import typer

import esglean
from esglean.cli.options import (
    LatestYearOption,
    ListingFormatOption,
    OutputOption,
    SectorOption,
    SheetOption,
    WorkspaceOption,
)


def correlate(
    context: typer.Context,
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", readable=False, help="CSV or XLSX: company, year, and any numbers."
        ),
    ],
    workspace: WorkspaceOption,
    per: Annotated[
        list[str] | None,
        typer.Option(
            "--per",
            metavar="COLUMN",
            help="Divide key figures by this column. Repeatable. Default: revenue and employees.",
        ),
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option("--column", metavar="COLUMN", help="Test only this column. Repeatable."),
    ] = None,
    measures: Annotated[
        list[str] | None,
        typer.Option(
            "--measure",
            metavar="ID",
            help="Only this metric, topic or kind: figure, intensity, coverage, deeds or risk. "
            "Repeatable.",
        ),
    ] = None,
    year: LatestYearOption = None,
    sector: SectorOption = None,
    sheet: SheetOption = None,
    decimal: Annotated[
        str | None,
        typer.Option(
            "--decimal", metavar="MARK", help="point or comma, where a column does not show it."
        ),
    ] = None,
    output: OutputOption = None,
    format: ListingFormatOption = None,
    rows: Annotated[
        str | None,
        typer.Option(
            "--rows",
            metavar="TABLE",
            help="One table in full: correlations (the default for csv and jsonl), intensities, "
            "joined, unmatched, missing_years, doubts, matches, columns or measures.",
        ),
    ] = None,
) -> None:
    """Join a table of financial figures: intensities, and rank correlations with ESG measures."""
    from esglean.cli.terminal import reporting
    from esglean.profiles.financials.output.formats import check_output

    with reporting(context.obj), esglean.Workspace(workspace) as opened:
        check_output(file, output, format, rows)
        join = esglean.correlate(
            opened,
            file,
            per=per,
            columns=columns,
            measures=measures,
            year=year,
            sector=sector,
            sheet=sheet,
            decimal=decimal,
        )
        join.write(output, format=format, rows=rows)
