"""`esglean correlate`."""

from pathlib import Path
from typing import Annotated

import typer

import esglean
from esglean.cli.options import OutputOption, WorkspaceOption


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
            help="Divide key figures by this column. May be repeated. "
            "Default: revenue and employees.",
        ),
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option("--column", metavar="COLUMN", help="Test only this column. May be repeated."),
    ] = None,
    measures: Annotated[
        list[str] | None,
        typer.Option(
            "--measure",
            metavar="ID",
            help="Only this metric, topic or kind: figure, intensity, coverage, deeds or risk. "
            "May be repeated.",
        ),
    ] = None,
    year: Annotated[
        str | None,
        typer.Option("--year", metavar="YEAR", help="Only this year. Default: each one's latest."),
    ] = None,
    sector: Annotated[
        str | None, typer.Option("--sector", metavar="NAME", help="Only this sector's companies.")
    ] = None,
    sheet: Annotated[
        str | None, typer.Option("--sheet", metavar="NAME", help="The sheet of a workbook.")
    ] = None,
    decimal: Annotated[
        str | None,
        typer.Option(
            "--decimal", metavar="MARK", help="point or comma, where a column does not show it."
        ),
    ] = None,
    output: OutputOption = None,
    format: Annotated[
        str | None,
        typer.Option("--format", metavar="FORMAT", help="table, json, jsonl, csv or xlsx."),
    ] = None,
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
        check_output(opened.folder, file, output, format, rows)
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
