"""How every list is written, whether of hits, reports, articles or doubted labels."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TextIO

from rich.console import Console

from esglean.export.columns import Column
from esglean.export.csv import write_table
from esglean.export.jsonl import write_lines
from esglean.export.outputs import Output, chosen_format, destination
from esglean.export.rows import printable
from esglean.export.streams import binary_to, stream_to
from esglean.export.table.parts import console_on

LISTING_FORMAT = 1
FORMATS = ("table", "json", "jsonl", "csv", "xlsx")
DOCUMENT_FORMATS = ("table", "json")


def write_listing(
    output: Output,
    format: str | None,
    key: str,
    columns: Sequence[str],
    rows: Sequence[Mapping[str, Any]],
    show: Callable[[Console], object],
    envelope: Mapping[str, Any] | None = None,
) -> None:
    """`show` prints the table for people. JSON has the rows under `key`, after the `envelope`."""
    name, path = chosen_format(output, format, FORMATS), destination(output)
    cells = ([row[column] for column in columns] for row in rows)
    if name == "xlsx":
        from esglean.export.sheets import workbook  # XlsxWriter is slow to import

        with binary_to(path, name) as binary, workbook(binary) as book:
            book.table(key, list(map(Column, columns)), cells)
        return
    with stream_to(path, name) as stream:
        if name == "table":
            show(console_on(stream))
        elif name == "csv":
            write_table(columns, cells, stream)
        elif name == "jsonl":
            write_lines(rows, stream)
        else:
            write_json({**(envelope or {}), key: rows}, stream)


def write_document(
    output: Output, format: str | None, fields: Mapping[str, Any], lines: Iterable[str]
) -> None:
    """A result that is no list: its `fields` as JSON, or its `lines` for people."""
    name = chosen_format(output, format, DOCUMENT_FORMATS)
    with stream_to(destination(output), name) as stream:
        if name == "json":
            write_json(fields, stream)
        else:
            stream.writelines(f"{printable(line)}\n" for line in lines)


def write_json(fields: Mapping[str, Any], stream: TextIO, version: int = LISTING_FORMAT) -> None:
    whole = {"format": version, **fields}
    stream.write(json.dumps(whole, ensure_ascii=False, indent=1, default=str) + "\n")


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
