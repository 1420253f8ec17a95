"""What every listing shares, whether of hits, reports or doubted labels."""

import csv
import json
from collections.abc import Sequence
from os import PathLike
from typing import Any, TextIO

from rich.console import Console
from rich.text import Text

from esglean.errors import UsageError
from esglean.export.csv import safe_cell
from esglean.export.jsonl import write_lines
from esglean.export.rows import printable
from esglean.export.streams import destination

LISTING_FORMAT = 1
FORMATS = ("table", "json", "jsonl", "csv")

Output = str | PathLike[str] | None
_WIDTH_IN_A_FILE = 130


def format_of(output: Output, named: str | None) -> str:
    path = destination(output)
    name = (named or (path.suffix[1:] if path else "table")).lower()
    if (name := {"txt": "table", "ndjson": "jsonl"}.get(name, name)) not in FORMATS:
        raise UsageError(f"Unknown format '{name}'. Give --format with: {', '.join(FORMATS)}.")
    return name


def write_rows(
    stream: TextIO,
    name: str,
    columns: Sequence[str],
    rows: list[dict[str, Any]],
    key: str,
    envelope: dict[str, Any],
) -> None:
    if name == "csv":
        cells = ([safe_cell(row[column]) for column in columns] for row in rows)
        csv.writer(stream).writerows([columns, *cells])
    elif name == "jsonl":
        write_lines(rows, stream)
    else:
        whole = {"format": LISTING_FORMAT} | envelope | {key: rows}
        stream.write(json.dumps(whole, ensure_ascii=False, indent=1) + "\n")


def cell_of(value: object) -> Text:
    return Text("" if value is None else printable(str(value)))


def console_on(stream: TextIO) -> Console:
    return Console(file=stream, width=None if stream.isatty() else _WIDTH_IN_A_FILE)
