"""Choosing a format and a destination, and writing the formats that are plain rows."""

import csv
import json
import logging
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from esglean.errors import UsageError
from esglean.export.csv import safe_cell
from esglean.export.formats import OTHER_SUFFIXES
from esglean.export.streams import binary_to, check_binary, destination, stream_to
from esglean.profiles.financials import remarks
from esglean.profiles.financials.output import table
from esglean.profiles.financials.output.listings import LISTINGS, joined
from esglean.profiles.financials.records import FORMAT, Join
from esglean.storage import user_path
from esglean.workspace.exchange.request import Output, refuse_own_files

log = logging.getLogger(__name__)

FORMATS = ("table", "json", "jsonl", "csv", "xlsx")


def write(join: Join, output: Output, format: str | None, rows: str | None) -> None:
    path, name = check_output(join.folder, Path(join.source), output, format, rows)
    if name == "xlsx":
        with binary_to(path, name) as binary:
            _workbook(join, binary, rows)
    else:
        with stream_to(path, name) as stream:
            _TEXT_WRITERS[name](join, stream, rows)
    if path or rows or name in ("csv", "jsonl"):  # else they are in what was just shown
        for warning in (*join.warnings, *remarks.pointers(join)):
            log.warning("%s", warning)
        log.info("%s %s", remarks.joined(join), remarks.outcome(join))


def check_output(
    folder: Path, source: Path, output: Output, format: str | None, rows: str | None
) -> tuple[Path | None, str]:
    """The file, or None for standard output, and the format. `folder` is the workspace's."""
    refuse_own_files(folder, output)
    if rows is not None and rows not in LISTINGS:
        raise UsageError(f"Unknown rows '{rows}'. Use one of: {', '.join(LISTINGS)}.")
    if format is not None and format.lower() not in FORMATS:
        raise UsageError(f"Unknown format '{format}'. Use one of: {', '.join(FORMATS)}.")
    if output and (os.fspath(output).endswith("/") or user_path(output).is_dir()):
        raise UsageError(f"{output}: a folder. Name a file, such as {Path(output, 'joined.xlsx')}.")
    path = destination(output)
    if path and path.exists() and source.exists() and path.samefile(source):
        raise UsageError(f"{output}: it is also the input, and would be lost. Name another output.")
    suffix = path.suffix.lower().removeprefix(".") if path else "txt"
    if (name := format.lower() if format else OTHER_SUFFIXES.get(suffix, suffix)) not in FORMATS:
        raise UsageError(
            f"{path}: its suffix names no format. End it in .xlsx, .csv, .json, .jsonl or .txt, "
            "or give --format."
        )
    if name == "xlsx":
        check_binary(path, name)
    return path, name


def _records(join: Join, name: str) -> Iterator[dict[str, Any]]:
    columns, rows = LISTINGS[name](join)
    names = [column.name for column in columns]
    return (dict(zip(names, row, strict=True)) for row in rows)


def _json(join: Join, stream: TextIO, only: str | None) -> None:
    head = {"format": FORMAT, "source": join.source, "year": join.year, "sector": join.sector}
    said = {"sizes": join.sizes, "notes": join.notes, "warnings": join.warnings}
    listed = {name: list(_records(join, name)) for name in ([only] if only else LISTINGS)}
    stream.write(json.dumps(head | said | listed, ensure_ascii=False) + "\n")


def _jsonl(join: Join, stream: TextIO, only: str | None) -> None:
    for record in _records(join, only or "correlations"):
        stream.write(json.dumps(record, ensure_ascii=False) + "\n")


def _csv(join: Join, stream: TextIO, only: str | None) -> None:
    columns, rows = LISTINGS[only or "correlations"](join)
    writer = csv.writer(stream)
    writer.writerow(safe_cell(column.name) for column in columns)
    writer.writerows(map(safe_cell, row) for row in rows)


def _workbook(join: Join, stream: BinaryIO, only: str | None) -> None:
    from esglean.export.sheets import workbook  # XlsxWriter is slow to import

    with workbook(stream) as book:
        book.notes(
            "summary",
            [
                ("Table", Path(join.source).name),
                ("Joined", remarks.joined(join)),
                ("Correlations", remarks.outcome(join)),
                ("Left over", remarks.left_over(join)),
                *(("Warning", warning) for warning in join.warnings),
                *(("Note", note) for note in join.notes),
                ("Format", str(FORMAT)),
            ],
        )
        for name in [only] if only else LISTINGS:
            columns, rows = joined(join, gaps=True) if name == "joined" else LISTINGS[name](join)
            rows = (list(map(_alone, row)) for row in rows)
            book.table(name, columns, rows, frozen=2 * (name in ("intensities", "joined")))


def _alone(value: Any) -> Any:
    """So that one page or line is a number."""
    return value[0] if isinstance(value, tuple) and len(value) == 1 else value


_TEXT_WRITERS = {"table": table.write, "json": _json, "jsonl": _jsonl, "csv": _csv}
