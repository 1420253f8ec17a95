"""`esglean classify`."""

from pathlib import Path
from typing import Annotated

import typer

from esglean.cli.options import (
    DeviceOption,
    ListingFormatOption,
    OutputOption,
    SheetOption,
    model_option,
    offering,
)


def _known(context: typer.Context, label_set: str) -> str:
    """Checked first, or a file given alone would be told that FILE is missing."""
    from esglean.classification.label_sets import find_label_set

    if not context.resilient_parsing:  # as it is while a shell completes the line
        find_label_set(label_set)
    return label_set


def classify(
    context: typer.Context,
    label_set: Annotated[
        str,
        typer.Argument(
            metavar="issues|sdgs",
            callback=_known,
            autocompletion=offering("issues", "sdgs"),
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
    output: OutputOption = None,
    format: ListingFormatOption = None,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--column",
            metavar="NAME",
            help="The column to read, if not text, or title and body. Repeat it to join several.",
        ),
    ] = None,
    sheet: SheetOption = None,
    whole: Annotated[
        bool | None,
        typer.Option(
            "--whole/--lines", help="Read plain text as one article, or as one text a line."
        ),
    ] = None,
    model: Annotated[
        str | None, model_option("news or goals (the defaults), or a trained folder.")
    ] = None,
    device: DeviceOption = None,
) -> None:
    """Label news with ESG issues, or any texts with the 17 SDGs."""
    from esglean import classification
    from esglean.classification.output.formats import check_output
    from esglean.cli.terminal import reporting, say
    from esglean.export.outputs import destination
    from esglean.models.devices import prefer_device
    from esglean.storage import user_path

    prefer_device(device)
    check_output(output, format, user_path(path))  # before the long work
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
    if destination(output):
        say("Info", f"Wrote {output}, from the text in {' and '.join(result.text_columns)}")
