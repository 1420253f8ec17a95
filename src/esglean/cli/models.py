"""`esglean models`."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

import esglean
from esglean.cli.options import DocumentFormatOption, OutputOption
from esglean.cli.parsing import App

app = App("List the installed models and what is cached, show a card, or fetch ahead of time.")

_Name = Annotated[
    str | None, typer.Argument(metavar="[NAME|DIR]", help="The model, if not the default one.")
]


@app.callback(invoke_without_command=True)
def models(context: typer.Context) -> None:
    if not context.invoked_subcommand:
        list_()


@app.command("list")
def list_(output: OutputOption = None, format: DocumentFormatOption = None) -> None:
    """List the installed models, and whether each is cached."""
    from esglean.export.listing import write_document

    rows = [
        {
            "name": model.card.name,
            "description": model.card.description,
            "languages": model.card.languages,
            "ready": model.ready,
            "folder": str(model.folder),
            "cache": model.cache and str(model.cache),
        }
        for model in esglean.list_models()
    ]
    lines = []
    for row in rows:
        if not row["ready"]:
            state = "not cached: the first use downloads its base, as does `esglean models fetch`"
        else:
            state = (
                f"ready, cached in {row['cache']}" if row["cache"] else "ready, with no download"
            )
        lines += [f"{row['name']}", f"  {row['description']}", f"  {state}"]
    write_document(output, format, {"models": rows}, lines)


@app.command()
def show(
    name: _Name = None, output: OutputOption = None, format: DocumentFormatOption = None
) -> None:
    """Show a model's card: base, data and licences, recipe, thresholds and scores."""
    from esglean.export.listing import write_document

    whole = asdict(esglean.describe_model(name).card)
    card = dict(whole)
    for long_list in ("topics", "kinds", "calibration"):
        del card[long_list]
    if len(thresholds := set(card["thresholds"].values())) == 1:
        card["thresholds"] = f"{thresholds.pop()} for every topic"
    if card["points"]:
        card["points"] = f"{', '.join(card['points'])}. `esglean tradeoff` shows them."
    else:
        del card["points"]
    write_document(output, format, whole, _lines(card))


@app.command()
def fetch(
    context: typer.Context,
    name: _Name = None,
    to: Annotated[
        Path | None,
        typer.Option(
            "--to", metavar="DIR", help="Fill this folder, to take to a machine without a network."
        ),
    ] = None,
    base: Annotated[
        Path | None,
        typer.Option(
            "--base",
            metavar="DIR",
            help="Take the base encoder from this folder, with no download.",
        ),
    ] = None,
) -> None:
    """Get a model ready to run without a network."""
    from esglean.cli.terminal import reporting, say

    with reporting(context.obj):
        cached = esglean.fetch_model(name, to=to, base=base)
    say("Info", f"Ready, in {cached}" if cached else "This model needs no download.")
    if cached and to:
        say("Info", f"Copy {to} to the other machine, and set ESGLEAN_CACHE to it there.")


def _lines(fields: dict[str, Any], indent: str = "") -> Iterator[str]:
    for key, value in fields.items():
        if isinstance(value, dict):
            yield f"{indent}{key}:"
            yield from _lines(value, indent + "  ")
        elif value not in (None, ""):
            yield f"{indent}{key}: {', '.join(value) if isinstance(value, list) else value}"
