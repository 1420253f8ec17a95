"""Choosing a format and a destination.

Each format is a module of this package. One of text has `write(comparison, stream)`. xlsx and
parquet have `check(output)` and `write(comparison, output)`, and open the output themselves.
"""

import os
from importlib import import_module
from pathlib import Path

from esglean.errors import UsageError
from esglean.export.formats import OTHER_SUFFIXES
from esglean.export.streams import destination, stream_to
from esglean.profiles.comparison.records import Comparison
from esglean.storage import user_path
from esglean.workspace.exchange.request import Output, refuse_own_files

FORMATS = ("table", "csv", "json", "jsonl", "html", "xlsx", "parquet")
_BINARY = ("xlsx", "parquet")


def write(comparison: Comparison, output: Output, format: str | None) -> None:
    name = check_output(comparison.folder, output, format)
    writer = import_module(f"{__package__}.{name}")
    if name in _BINARY:
        writer.write(comparison, output)
    else:
        with stream_to(destination(output), name) as stream:
            writer.write(comparison, stream)


def check_output(
    folder: Path, output: Output, format: str | None, table: Path | None = None
) -> str:
    """The format's name. `folder` is the workspace's, and `table` that of materiality."""
    refuse_own_files(folder, output)
    if output and table and user_path(output).resolve() == user_path(table).resolve():
        raise UsageError(f"{output}: it holds the weights, and they would be lost. Name another.")
    if format is not None and format.lower() not in FORMATS:
        raise UsageError(f"Unknown format '{format}'. Use one of: {', '.join(FORMATS)}.")
    name = format.lower() if format else ""
    is_folder = output and (os.fspath(output).endswith("/") or user_path(output).is_dir())
    if is_folder and name != "parquet":
        raise UsageError(
            f"{output}: a folder. Name a file, such as {Path(output or '', 'peers.xlsx')}, "
            "or give --format parquet for a file of each table."
        )
    name = name or _by_suffix(destination(output))
    if name in _BINARY:
        import_module(f"{__package__}.{name}").check(output)
    return name


def _by_suffix(path: Path | None) -> str:
    suffix = path.suffix.lower().removeprefix(".") if path else "txt"
    if (name := OTHER_SUFFIXES.get(suffix, suffix)) not in FORMATS:
        ends = ", ".join(f".{one}" for one in FORMATS[1:])
        raise UsageError(
            f"{path}: its suffix names no format. End it in {ends} or .txt, or give --format."
        )
    return name
