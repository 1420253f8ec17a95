"""Choosing a format and a destination."""

import os
from os import PathLike
from pathlib import Path

from esglean.classification.output import csv, json, table
from esglean.classification.results import Classification
from esglean.errors import UsageError
from esglean.export.streams import destination, stream_to
from esglean.storage import user_path

_TEXT_WRITERS = {
    "table": table.write,
    "json": json.write,
    "jsonl": json.write_lines,
    "csv": csv.write,
}
FORMATS = (*_TEXT_WRITERS, "xlsx")
_OTHER_SUFFIXES = {"txt": "table", "ndjson": "jsonl"}


def write(result: Classification, output: str | PathLike[str] | None, format: str | None) -> None:
    path, name = check_output(output, format, result.input_file)
    with stream_to(path, name) as stream:
        if name == "xlsx":
            from esglean.classification.output import xlsx  # XlsxWriter is slow to import

            xlsx.write(result, stream.buffer)
        else:
            _TEXT_WRITERS[name](result, stream)


def check_output(
    output: str | PathLike[str] | None, format: str | None, source: Path | None
) -> tuple[Path | None, str]:
    """The file, or None for standard output, and the format."""
    if output is not None and (os.fspath(output).endswith("/") or user_path(output).is_dir()):
        raise UsageError(f"{output}: a folder. Name a file, such as {Path(output, 'labels.csv')}.")
    path, listed = destination(output), ", ".join(FORMATS)
    if path and source and path.exists() and source.exists() and path.samefile(source):
        raise UsageError(f"{output}: it is also the input, and would be lost. Name another output.")
    if format is not None and format.lower() not in FORMATS:
        raise UsageError(f"Unknown format '{format}'. Use one of: {listed}.")
    suffix = path.suffix.lower().removeprefix(".") if path else "txt"
    name = format.lower() if format else _OTHER_SUFFIXES.get(suffix, suffix)
    if name not in FORMATS:
        raise UsageError(
            f"{path}: its suffix names no format. End it in .csv, .xlsx, .json, .jsonl or .txt, "
            f"or give --format ({listed})."
        )
    if name == "xlsx" and path is None:
        raise UsageError("A workbook needs a file. Name one, as in -o labels.xlsx.")
    return path, name
