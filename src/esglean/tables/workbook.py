"""Excel workbooks."""

import re
import warnings
import zipfile
from array import array
from collections.abc import Collection, Generator, Iterator
from contextlib import closing
from datetime import datetime, time, timedelta
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter

from esglean.errors import EsgleanError, InputError, UsageError
from esglean.storage import open_input
from esglean.tables import limits
from esglean.tables.grid import table_of_grid
from esglean.tables.header import SAMPLE_ROWS, Record, find_start
from esglean.tables.row import Formatted, Table, Warn, key_of, name_lines

_LAST_ROW = 2**20  # of any sheet
_HARMLESS_BYTES = 32 * 2**20
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F)_", re.I)  # control characters, and the escape
_OTHER_ZIPS = {
    "xl/workbook.bin": "a binary Excel workbook (.xlsb). Save it as .xlsx or CSV.",
    "content.xml": "an OpenDocument file. Save it as .xlsx or CSV.",
    "Index/Document.iwa": "a Numbers or Pages file. Export it as .xlsx or CSV.",
    "word/document.xml": "a Word document, not a table. Use `esglean analyse` for reports.",
}


def read_workbook(
    path: Path,
    sheet: str | None,
    expected: Collection[str],
    warn: Warn,
    headerless: bool,
    formats: bool = False,
) -> Table:
    with open_input(path) as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # on styles that it would not keep
        try:
            _check_archive(path, file)
            with closing(load_workbook(file, read_only=True, keep_links=False)) as book:
                chosen = _choose_sheet(path, book.worksheets, sheet, expected, warn)
                with closing(_with_results(path, file, chosen, warn, formats)) as records:
                    return table_of_grid(
                        path, records, expected, warn, empty=None, headerless=headerless
                    )
        except (EsgleanError, MemoryError):
            raise
        except Exception as error:  # openpyxl lets out whatever a damaged part causes
            problem = "the workbook is cut off or damaged. Open it in Excel, and save it again."
            raise InputError(path, problem) from error


def _check_archive(path: Path, file: BinaryIO) -> None:
    """The stated sizes can be trusted, since zipfile reads no further."""
    with zipfile.ZipFile(file) as archive:
        sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
    if problem := next((why for part, why in _OTHER_ZIPS.items() if part in sizes), None):
        raise InputError(path, problem)
    if not any(name.startswith("xl/") for name in sizes):
        raise InputError(path, "a zip archive, not a workbook. Unpack it, and name the table.")
    unpacked = sum(sizes.values())
    limits.check_bytes(path, unpacked)
    if unpacked > max(_HARMLESS_BYTES, limits.MAX_PACKING * path.stat().st_size):
        limit = f"the limit of {limits.MAX_PACKING} times its size"
        raise InputError(path, f"unpacked, it is over {limit}. Save the table as CSV.")


def _choose_sheet(
    path: Path, sheets: list[Any], name: str | None, expected: Collection[str], warn: Warn
) -> Any:
    """The one named; else the first visible one with an expected heading, or with a table."""
    if name is not None:
        if found := [sheet for sheet in sheets if key_of(sheet.title) == key_of(name)]:
            return found[0]
        raise UsageError(f'{path}: no sheet is named "{name}". Use one of: {_titles(sheets)}.')
    ranks = {}
    for sheet in sheets:
        if sheet.sheet_state == "visible" and (
            sample := [record for record, _ in islice(_records(path, sheet), SAMPLE_ROWS)]
        ):
            start = find_start(sample, expected)
            has_rows = len(sample) > start.index + start.has_header
            is_grid = start.has_header and len(sample[start.index].filled) > 1
            ranks[sheet] = (has_rows, start.matches > 0, is_grid)
    chosen = max(ranks, key=ranks.__getitem__, default=sheets[0])
    if others := [sheet for sheet in ranks if sheet is not chosen]:
        warn(f'Read the sheet "{chosen.title}", not {_titles(others)}. --sheet chooses another.')
    return chosen


def _titles(sheets: list[Any]) -> str:
    return ", ".join(f'"{sheet.title}"' for sheet in sheets)


def _records(path: Path, sheet: Any, formats: bool = False) -> Iterator[tuple[Record, list[int]]]:
    """Each with the places of its formulas."""
    sheet.reset_dimensions()  # many programs store a wrong size, and openpyxl would trust it
    visited = 0
    for line, cells in enumerate(islice(sheet.iter_rows(), _LAST_ROW), start=1):
        if (visited := visited + len(cells)) > limits.MAX_CELLS:
            raise InputError(
                path,
                f"line {line}: over the limit of {limits.MAX_CELLS:,} cells, up to column "
                f"{get_column_letter(len(cells))}. Delete unused columns, or save it as CSV.",
            )
        record = Record(line, [_value(cell, formats) for cell in cells])
        del record.cells[record.reach :]
        if record.cells:
            yield record, [at for at in range(len(record.cells)) if cells[at].data_type == "f"]


def _with_results(
    path: Path, file: BinaryIO, sheet: Any, warn: Warn, formats: bool
) -> Generator[Record, None, None]:
    """openpyxl gives either formulas or their saved results, so a second reader follows."""
    unsaved, results = array("i"), _saved_rows(file, sheet.title)
    for record, formulas in _records(path, sheet, formats):
        if formulas:
            cells = next(cells for line, cells in results if line == record.line)
            saved = [
                at for at in formulas if cells[at].value is not None or cells[at].data_type == "str"
            ]
            for place in saved:
                record.cells[place] = _value(cells[place], formats)
            unsaved.extend([record.line] * (saved != formulas))
        if record.reach:
            yield record
    if unsaved:
        warn(
            f"Formulas with no saved result are kept as text, on {name_lines(unsaved)}. "
            "Open the workbook in Excel, and save it again."
        )


def _saved_rows(file: BinaryIO, title: str) -> Iterator[tuple[int, Any]]:
    with closing(load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book:
        book[title].reset_dimensions()
        yield from enumerate(book[title].iter_rows(), start=1)


def _value(cell: Any, formats: bool) -> Any:
    if formats and type(cell.value) in (int, float) and cell.number_format != Formatted.format:
        number = Formatted(cell.value)
        number.format = cell.number_format
        return number
    return _plain(cell.value)


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, int | float | time):
        return value
    if isinstance(value, str):
        text = _ESCAPED.sub(lambda escape: chr(int(escape[1], 16)), value)
        return re.sub(r"\r\n?", "\n", text).strip() or None
    if isinstance(value, datetime):
        return value.date() if value.time() == time() else value
    if isinstance(value, timedelta):
        return str(value)
    return getattr(value, "text", value)  # an array formula
