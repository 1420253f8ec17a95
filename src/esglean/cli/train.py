"""`esglean train`."""

from pathlib import Path
from typing import Annotated

import typer

import esglean


def train(
    context: typer.Context,
    recipe: Annotated[
        Path,
        typer.Argument(metavar="RECIPE", readable=False, help="Such as recipes/lexical.toml."),
    ],
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", help="The model's folder. Default: trained/NAME."),
    ] = None,
    restart: Annotated[
        bool, typer.Option("--restart", help="Discard this recipe's checkpoints first.")
    ] = False,
) -> None:
    """Train a model from a recipe. A stopped run resumes."""
    from esglean.cli.terminal import reporting, say

    with reporting(context.obj) as progress:
        folder = esglean.train(recipe, output, restart=restart, progress=progress)
    say("Info", "The model is ready. Give its folder to --model:")
    typer.echo(folder)
