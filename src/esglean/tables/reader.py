"""`read_table`: telling what a file is, and handing it to its reader."""

import re
from collections.abc import Collection
from dataclasses import replace
from os import PathLike
from pathlib import Path

from esglean.errors import InputError, UsageError
from esglean.storage import open_input, user_path
from esglean.tables.delimited import read_delimited
from esglean.tables.files import open_text
from esglean.tables.jsonl import read_json
from esglean.tables.row import Table, Warn
from esglean.tables.text import Text

_OTHER = "Save the table as .xlsx or CSV."
_SIGNATURES = {
    rb"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or an Office file with a password. "
    "Save it as .xlsx or CSV, without a password.",
    rb"%PDF-": "a PDF, not a table. Use `esglean analyse` for reports.",
    rb"PAR1[\0\x15]": f"a Parquet file. {_OTHER}",
    rb"\{\\rtf": "a Rich Text file. Save it as plain text.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|SQLite format 3|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY": (
        f"a picture, an archive or a database, not a table. {_OTHER}"
    ),
}
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table|rss|feed)[\s>]", re.I)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*(?:"[^"\n]*"\s*:|\})')
_FENCE = re.compile(r"\A```\w*$|^```\s*\Z", re.M)
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")
_HEAD = 2**16


def read_table(
    path: str | PathLike[str],
    *,
    sheet: str | None = None,
    expected: Collection[str] = ("text",),
    headerless: bool = False,
    formats: bool = False,
) -> Table:
    """The rows of a CSV, TSV, XLSX, JSON or JSON Lines file, or of one text a line.

    Keys of `Row.fields` are the headings in lower case. `expected` names headings that the table
    may have, which help to find its header, separator and sheet. Show `Table.warnings` to the user.
    `headerless` says that the first row is data, whatever it looks like. With `formats`, a
    workbook's numbers that have a format are `Formatted`.
    """
    warnings: list[str] = []
    table = _read(user_path(path), sheet, expected, headerless, formats, warnings.append)
    return replace(table, warnings=tuple(warnings))


def _read(
    path: Path,
    sheet: str | None,
    expected: Collection[str],
    headerless: bool,
    formats: bool,
    warn: Warn,
) -> Table:
    with open_input(path) as file:
        head = file.read(16)
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from esglean.tables.workbook import read_workbook  # openpyxl is slow to import

        return read_workbook(path, sheet, expected, warn, headerless, formats)
    if problem := next((why for start, why in _SIGNATURES.items() if re.match(start, head)), None):
        raise InputError(path, problem)
    if sheet is not None:
        raise UsageError(f"{path}: not a workbook, so it has no sheets. Leave out --sheet.")
    text = open_text(path, warn).with_line_feeds()
    start = text.head(_HEAD).rstrip("\0\x1a")
    if len(_CONTROL.findall(start)) > max(len(start) / 20, 5):
        raise InputError(path, f"its content is binary, of no known type. {_OTHER}")
    text = text.without_marks()
    if text.head(3) == "```":  # copied from a chat or a README
        text = Text.of(_FENCE.sub("", text.whole()))
    start = text.head(_HEAD)
    if _MARKUP.match(start):
        raise InputError(path, f"a web page or XML, not a table. {_OTHER}")
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(start):
        return read_json(path, text, expected)
    is_named_table = suffix in (".csv", ".tsv", ".tab", ".psv", ".xls", ".xlsx")
    return read_delimited(path, text, is_named_table, expected, warn, headerless)
