"""Choosing a format and a destination.

Each format is a module of this package, with `write(comparison, stream)`. The stream is of bytes
for xlsx and parquet, and of text for the rest.
"""

import os
from importlib import import_module
from os import PathLike
from pathlib import Path

from esglean.errors import UsageError
from esglean.export.formats import OTHER_SUFFIXES
from esglean.export.streams import destination, stream_to
from esglean.profiles.comparison.records import Comparison
from esglean.storage import user_path
from esglean.workspace.exchange.request import refuse_own_files

FORMATS = ("table", "csv", "json", "jsonl", "html", "xlsx", "parquet")
_BINARY = ("xlsx", "parquet")


def write(comparison: Comparison, output: str | PathLike[str] | None, format: str | None) -> None:
    refuse_own_files(comparison.folder, output)
    path, name = check_output(output, format)
    writer = import_module(f"{__package__}.{name}")
    with stream_to(path, name) as stream:
        writer.write(comparison, stream.buffer if name in _BINARY else stream)


def check_output(output: str | PathLike[str] | None, format: str | None) -> tuple[Path | None, str]:
    """The file, or None for standard output, and the format."""
    if output is not None and (os.fspath(output).endswith("/") or user_path(output).is_dir()):
        raise UsageError(f"{output}: a folder. Name a file, such as {Path(output, 'peers.xlsx')}.")
    path, listed = destination(output), ", ".join(FORMATS)
    if format is not None and format.lower() not in FORMATS:
        raise UsageError(f"Unknown format '{format}'. Use one of: {listed}.")
    suffix = path.suffix.lower().removeprefix(".") if path else "txt"
    name = format.lower() if format else OTHER_SUFFIXES.get(suffix, suffix)
    if name not in FORMATS:
        ends = ", ".join(f".{one}" for one in FORMATS[1:])
        raise UsageError(
            f"{path}: its suffix names no format. End it in {ends} or .txt, or give --format."
        )
    if name in _BINARY and path is None:
        raise UsageError(f"The format {name} needs a file. Name one, as in -o peers.{name}.")
    return path, name
