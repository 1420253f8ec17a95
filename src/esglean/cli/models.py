"""`esglean models`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

import esglean
from esglean.cli.options import Display, DisplayOption

app = typer.Typer(rich_markup_mode=None)

_Name = Annotated[
    str | None, typer.Argument(metavar="[NAME|DIR]", help="The model, if not the default one.")
]


@app.callback(invoke_without_command=True)
def models(context: typer.Context, display: DisplayOption = Display.table) -> None:
    """List the installed models and what is cached, show a card, or fetch ahead of time."""
    if context.invoked_subcommand:
        return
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
    if display is Display.json:
        typer.echo(json.dumps(rows, indent=1))
        return
    for row in rows:
        if not row["ready"]:
            state = "not cached: the first use downloads its base, as does `esglean models fetch`"
        else:
            state = (
                f"ready, cached in {row['cache']}" if row["cache"] else "ready, with no download"
            )
        typer.echo(f"{row['name']}\n  {row['description']}\n  {state}")


@app.command()
def show(name: _Name = None, display: DisplayOption = Display.table) -> None:
    """Show a model's card: base, data and licences, recipe, thresholds and scores."""
    card = asdict(esglean.describe_model(name).card)
    if display is Display.json:
        typer.echo(json.dumps(card, indent=1))
        return
    for long_list in ("topics", "kinds", "calibration"):
        del card[long_list]
    if len(thresholds := set(card["thresholds"].values())) == 1:
        card["thresholds"] = f"{thresholds.pop()} for every topic"
    if card["points"]:
        card["points"] = f"{', '.join(card['points'])}. `esglean tradeoff` shows them."
    else:
        del card["points"]
    _print_fields(card)


@app.command()
def fetch(
    context: typer.Context,
    name: _Name = None,
    to: Annotated[
        Path | None,
        typer.Option("--to", help="Fill this folder, to take to a machine without a network."),
    ] = None,
    base: Annotated[
        Path | None,
        typer.Option("--base", help="Take the base encoder from this folder, with no download."),
    ] = None,
) -> None:
    """Get a model ready to run without a network."""
    from esglean.cli.terminal import reporting, say

    with reporting(context.obj):
        cached = esglean.fetch_model(name, to=to, base=base)
    say("Info", f"Ready, in {cached}" if cached else "This model needs no download.")
    if cached and to:
        say("Info", f"Copy {to} to the other machine, and set ESGLEAN_CACHE to it there.")


def _print_fields(fields: dict[str, Any], indent: str = "") -> None:
    for key, value in fields.items():
        if isinstance(value, dict):
            typer.echo(f"{indent}{key}:")
            _print_fields(value, indent + "  ")
        elif value not in (None, ""):
            typer.echo(f"{indent}{key}: {', '.join(value) if isinstance(value, list) else value}")
