"""Options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer


class Display(StrEnum):
    table = "table"
    json = "json"


ModelOption = Annotated[
    str | None,
    typer.Option(
        "--model", metavar="NAME|DIR", help="english (the default), lexical, or a trained folder."
    ),
]
DisplayOption = Annotated[
    Display, typer.Option("--format", case_sensitive=False, help="How to show the result.")
]
