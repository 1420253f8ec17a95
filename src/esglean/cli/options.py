"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Display(StrEnum):
    table = "table"
    json = "json"


ModelOption = Annotated[
    str | None,
    typer.Option(
        "--model", metavar="NAME|DIR", help="default, accurate, lexical, or a trained folder."
    ),
]
DeviceOption = Annotated[
    str | None,
    typer.Option(
        "--device",
        metavar="DEVICE",
        help="Where the model runs: cpu, cuda, or auto (the default): a GPU if one can be used.",
    ),
]
_MODES = "balanced; recall, to miss little; f2 to f10; or a threshold. See `esglean tradeoff`."
ModeOption = Annotated[str, typer.Option("--mode", metavar="MODE", help=_MODES)]
WorkspaceModeOption = Annotated[
    str | None, typer.Option("--mode", metavar="MODE", help=f"{_MODES} Default: the workspace's.")
]
DisplayOption = Annotated[
    Display, typer.Option("--format", case_sensitive=False, help="How to show the result.")
]
WorkspaceOption = Annotated[
    Path,
    typer.Option(
        "-w",
        "--workspace",
        metavar="DIR",
        envvar="ESGLEAN_WORKSPACE",
        readable=False,
        help="The workspace's folder.",
    ),
]
ReviewerOption = Annotated[
    str | None,
    typer.Option("--reviewer", metavar="NAME", help="Your name in the log. Default: your login."),
]
WorkersOption = Annotated[
    int | None,
    typer.Option(
        "--workers",
        metavar="N",
        min=1,
        show_default=False,
        help="Read this many files at once. The default is one a core, up to 4.",
    ),
]
MetricsOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--metrics",
        metavar="FILE.toml",
        readable=False,
        help="Look for these metrics too, or for other names and units. Repeatable.",
    ),
]
PasswordOption = Annotated[
    str | None, typer.Option("--password", metavar="TEXT", help="For protected PDFs.")
]
OutputOption = Annotated[
    str | None,
    typer.Option(
        "-o", "--output", metavar="PATH", help="Write to this file; its suffix sets the format."
    ),
]
ListingFormatOption = Annotated[
    str | None, typer.Option("--format", metavar="FORMAT", help="table, json, jsonl or csv.")
]
