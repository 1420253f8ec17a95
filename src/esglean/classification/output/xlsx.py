"""An Excel workbook with the columns of the CSV, in which no text can run as a formula."""

import logging
import re
import shutil
import tempfile
from contextlib import closing
from itertools import islice
from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from esglean.classification.output.csv import flat_rows, printable_lines
from esglean.classification.results import Classification
from esglean.tables.row import name_lines

log = logging.getLogger(__name__)

_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_LONGEST_CELL = 32_767
_LARGEST_EXACT = 10**15
_NARROWEST, _WIDEST = 9, 70
_MEASURED_ROWS = 50


def write(result: Classification, stream: BinaryIO) -> None:
    book, cut = Workbook(write_only=True), []
    with closing(book.create_sheet(result.label_set)) as sheet:
        _lay_out(sheet, result)
        for number, row in enumerate(flat_rows(result), start=1):
            values = list(map(_storable, row))
            if any(isinstance(value, str) and len(value) > _LONGEST_CELL for value in values):
                cut.append(number)
            sheet.append([_cell(sheet, value, is_heading=number == 1) for value in values])
    with tempfile.TemporaryFile() as packed:
        book.save(packed)  # openpyxl prints tracebacks if the output's disk fills under it
        packed.seek(0)
        shutil.copyfileobj(packed, stream)
    if cut:
        log.warning(
            "Excel holds %s characters a cell, so text is cut short on %s of the workbook. "
            "It was classified whole; CSV and JSON keep it all.",
            f"{_LONGEST_CELL:,}",
            name_lines(cut, "row"),
        )


def _lay_out(sheet: Any, result: Classification) -> None:
    columns = list(zip(*islice(flat_rows(result), _MEASURED_ROWS), strict=True))
    for number, column in enumerate(columns, start=1):
        width = max(len(str(value)) for value in column) + 3  # the filter's button needs room
        dimensions = sheet.column_dimensions[get_column_letter(number)]
        dimensions.width = min(max(width, _NARROWEST), _WIDEST)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{len(result) + 1}"


def _cell(sheet: Any, value: Any, is_heading: bool) -> Any:
    if not isinstance(value, str):
        return value
    cell = WriteOnlyCell(sheet, value)
    cell.data_type = "s"  # never a formula
    if is_heading:
        cell.font = Font(bold=True)
    return cell


def _storable(value: Any) -> Any:
    """As text, what Excel would round (a long id) or refuse (a time zone)."""
    if (isinstance(value, int) and abs(value) >= _LARGEST_EXACT) or getattr(value, "tzinfo", None):
        return str(value)
    if not isinstance(value, str):
        return value
    text = printable_lines(value).encode(errors="replace").decode()
    return _LIKE_AN_ESCAPE.sub("_x005F_", text) or None
