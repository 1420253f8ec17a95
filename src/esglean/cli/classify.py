"""`esglean classify`."""

from pathlib import Path
from typing import Annotated

import typer

from esglean.cli.options import DeviceOption


def _known(label_set: str) -> str:
    """Checked first, or a file given alone would be told that FILE is missing."""
    from esglean.classification.label_sets import find_label_set

    find_label_set(label_set)
    return label_set


def classify(
    context: typer.Context,
    label_set: Annotated[
        str,
        typer.Argument(
            metavar="issues|sdgs",
            callback=_known,
            help="The labels: 44 ESG issues for news, or the 17 Sustainable Development Goals.",
        ),
    ],
    path: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            readable=False,
            help="CSV, TSV, XLSX, JSON, JSONL, text, or a saved page or feed.",
        ),
    ],
    output: Annotated[
        str | None,
        typer.Option(
            "-o", "--output", metavar="PATH", help="Write to this file; its suffix sets the format."
        ),
    ] = None,
    format: Annotated[
        str | None,
        typer.Option("--format", metavar="FORMAT", help="table, json, jsonl, csv or xlsx."),
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--column",
            metavar="NAME",
            help="The column to read, if not text, or title and body. Repeat it to join several.",
        ),
    ] = None,
    sheet: Annotated[
        str | None, typer.Option("--sheet", metavar="NAME", help="The sheet of a workbook.")
    ] = None,
    whole: Annotated[
        bool | None,
        typer.Option(
            "--whole/--lines", help="Read plain text as one article, or as one text a line."
        ),
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(
            "--model", metavar="NAME|DIR", help="news or goals (the defaults), or a trained folder."
        ),
    ] = None,
    device: DeviceOption = None,
) -> None:
    """Label news with ESG issues, or any texts with the 17 SDGs."""
    from esglean import classification
    from esglean.classification.output.formats import check_output
    from esglean.cli.terminal import reporting, say
    from esglean.models.devices import prefer_device
    from esglean.storage import user_path

    prefer_device(device)
    destination, _ = check_output(output, format, user_path(path))  # before the long work
    with reporting(context.obj) as progress:
        result = classification.classify(
            label_set,
            path,
            columns=columns,
            sheet=sheet,
            whole=whole,
            model=model,
            progress=progress,
        )
        result.write(output, format=format)
    for warning in result.warnings:  # last, so that a long table does not scroll them away
        say("Warning", f"{path}: {warning}")
    if destination:
        say("Info", f"Wrote {output}, from the text in {' and '.join(result.text_columns)}")
