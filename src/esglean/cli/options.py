"""Options that several commands share, with the values that a shell may offer for them."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

import esglean


def offering(*values: str) -> Callable[[], list[str]]:
    return lambda: list(values)


def _topics() -> list[str]:
    return list(esglean.TOPICS)


def metric_ids() -> list[str]:
    return list(esglean.load_metrics().by_id)


def _models() -> list[str]:
    from esglean.models.folders import SHIPPED

    return sorted(folder.name for folder in SHIPPED.iterdir())


def format_option(*formats: str, more: str = "") -> Any:
    listed = f"{', '.join(formats[:-1])} or {formats[-1]}. {more}"
    return typer.Option(
        "--format", metavar="FORMAT", help=listed.strip(), autocompletion=offering(*formats)
    )


def model_option(help: str) -> Any:
    return typer.Option("--model", metavar="NAME|DIR", help=help, autocompletion=_models)


def mode_option(help: str) -> Any:
    modes = offering("balanced", "recall", *(f"f{beta}" for beta in range(2, 11)))
    return typer.Option("--mode", metavar="MODE", help=help, autocompletion=modes)


def topic_option(help: str) -> Any:
    return typer.Option("--topic", metavar="ID", help=help, autocompletion=_topics)


def workspace_option(help: str) -> Any:
    return typer.Option(
        "-w", "--workspace", metavar="DIR", envvar="ESGLEAN_WORKSPACE", readable=False, help=help
    )


def _text(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help)


_MODES = "balanced; recall, to miss little; f2 to f10; or a threshold. See `esglean tradeoff`."
_OUTPUT = "Write to this file; its suffix sets the format."
_ALL_FORMATS = ("table", "json", "jsonl", "csv", "xlsx", "parquet", "html", "pdf")

# The model
ModelOption = Annotated[
    str | None, model_option("default, accurate, lexical, or a trained folder.")
]
ModeOption = Annotated[str, mode_option(_MODES)]
WorkspaceModeOption = Annotated[str | None, mode_option(f"{_MODES} Default: the workspace's.")]
DeviceOption = Annotated[
    str | None,
    typer.Option(
        "--device",
        metavar="DEVICE",
        help="Where the model runs: cpu, cuda, or auto (the default): a GPU if one can be used.",
        autocompletion=offering("auto", "cpu", "cuda"),
    ),
]

# Reading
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
MetricFilesOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--metrics-file",
        metavar="FILE.toml",
        readable=False,
        help="Look for its metrics too. scope1_2 and injury_rate are ready. Repeatable.",
    ),
]
PasswordOption = Annotated[str | None, _text("--password", "TEXT", "For protected PDFs.")]
SheetOption = Annotated[str | None, _text("--sheet", "NAME", "The sheet of a workbook.")]

# A workspace, and filters on it
WorkspaceOption = Annotated[Path, workspace_option("The workspace's folder.")]
ReviewerOption = Annotated[
    str | None, _text("--reviewer", "NAME", "Your name in the log. Default: your login.")
]
TopicsOption = Annotated[
    list[str] | None, topic_option("Only this topic, such as water. Repeatable.")
]
CompanyOption = Annotated[str | None, _text("--company", "NAME", "Only this company.")]
YearOption = Annotated[str | None, _text("--year", "YEAR", "Only this year.")]
LatestYearOption = Annotated[str | None, _text("--year", "YEAR", "Default: each company's latest.")]
SectorOption = Annotated[str | None, _text("--sector", "NAME", "Only this sector's companies.")]
ReportOption = Annotated[
    str | None, _text("--report", "REPORT", "Only this report: its id or file name.")
]

# A report's details
ItsCompanyOption = Annotated[str | None, _text("--company", "NAME", "Whom they are about.")]
ItsYearOption = Annotated[str | None, _text("--year", "YEAR", "The year that they cover.")]
ItsSectorOption = Annotated[str | None, _text("--sector", "NAME", "The company's sector.")]

# Output
OutputOption = Annotated[str | None, typer.Option("-o", "--output", metavar="PATH", help=_OUTPUT)]
FileOrFolderOption = Annotated[
    str | None,
    typer.Option(
        "-o",
        "--output",
        metavar="PATH",
        help=f"{_OUTPUT} For several PDFs, or every Parquet table, a folder.",
    ),
]
DocumentFormatOption = Annotated[str | None, format_option("table", "json")]
ListingFormatOption = Annotated[str | None, format_option("table", "json", "jsonl", "csv", "xlsx")]


def findings_format_option(more: str = "") -> Any:
    return format_option(*_ALL_FORMATS, more=f"pdf is the report, highlighted. {more}")
