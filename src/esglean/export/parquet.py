"""Parquet. A file holds one table, as CSV does, and a folder gets a file for each table."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from esglean.errors import UsageError
from esglean.export.arrow import parquet_table, require_pyarrow
from esglean.export.bundle import Record, records_of, table_names
from esglean.export.columns import Column
from esglean.export.outputs import Output, destination, folder_of
from esglean.export.rows import warn_of_rowless
from esglean.export.schemas import BOXES, PARTS, TABLES
from esglean.export.selection import Selection
from esglean.export.streams import binary_to, check_binary
from esglean.report import Failure, Report


def check(output: Output, main: str) -> Path | None:
    """Refuse now what would be refused after the work. It gives the file of the table `main`."""
    require_pyarrow()
    if (folder := folder_of(output)) is None:
        check_binary(path := destination(output), "parquet")
        return path
    if os.path.isfile(folder):
        raise UsageError(f"{folder}: a file, where a folder is needed. Leave out the final slash.")
    return folder / f"{main}.parquet"


def write(results: Iterable[Report | Failure], output: Output, selection: Selection) -> None:
    main, is_whole = selection.only or "findings", folder_of(output) is not None
    names = table_names(selection.only if is_whole else main)

    def records() -> Iterator[Record]:
        for result in results:
            yield from records_of(result, selection, names)
            if isinstance(result, Report) and not is_whole:
                warn_of_rowless(result, selection)

    write_tables(output, {name: with_boxes(name, TABLES[name]) for name in names}, main, records())


def with_boxes(name: str, columns: Sequence[Column]) -> Sequence[Column]:
    return (*columns, BOXES) if name in PARTS else columns


def write_tables(
    output: Output,
    schemas: Mapping[str, Sequence[Column]],
    main: str,
    records: Iterable[Record],
    notes: Mapping[str, Any] | None = None,
) -> None:
    """A single file gets the table `main`, with the warnings in its metadata."""
    file, folder, warnings = check(output, main), folder_of(output), []
    paths = {name: folder / f"{name}.parquet" for name in schemas} if folder else {main: file}
    with ExitStack() as stack:
        # Every table is finished before any file is put in its place.
        streams = {name: stack.enter_context(binary_to(paths[name], "parquet")) for name in paths}
        tables = {
            name: stack.enter_context(parquet_table(stream, name, schemas[name]))
            for name, stream in streams.items()
        }
        for name, row in records:
            if name in tables:
                tables[name].add(row)
            elif name == "warnings":
                warnings.append(row)
        for table in tables.values():
            table.notes |= {**(notes or {}), **({} if folder else {"warnings": warnings})}
