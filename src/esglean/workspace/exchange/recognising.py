"""Reading a file to import, and telling by its content what it holds."""

import os
from dataclasses import replace
from pathlib import Path

from esglean.errors import InputError
from esglean.tables import Row, Table, read_jsonl, read_table
from esglean.tables.delimited import read_delimited
from esglean.tables.files import read_lines
from esglean.tables.header import plain_name
from esglean.tables.text import Text

_HEADINGS = ("text", "question", "answer", "reviewer", "made_at", "sha256", "annotation_id")
_CURE = "Import what `esglean export decisions` wrote, or a JSON or JSON-MIN file of Label Studio."
_LOOKALIKES = {
    ("source", "unit_id"): "findings",
    ("source", "unit_ids"): "findings or initiatives",
    ("source", "units"): "findings or initiatives",
    ("text", "topics"): "labelled units for training",
}


def recognised(path: Path) -> tuple[str, Table]:
    """Either "decisions" or "label-studio", and the rows."""
    if _is_an_empty_log(path):
        return "decisions", Table({}, [])
    table = _table(path)
    if "made at" in table.columns:
        table = _with_underscores(table)
    keys = table.columns.keys()
    if "result" in keys and "data" not in keys:  # one task, which was taken for an envelope
        table = _as_table(list(read_jsonl(path)))
        keys = table.columns.keys()
    formats = (str(row.fields.get("format")).lower() for row in table)
    if keys >= {"answer", "made_at"} or any(one.startswith("esglean-decisions") for one in formats):
        return "decisions", table
    if keys & {"data", "task", "annotation_id", "esglean"}:
        return "label-studio", table
    if not keys:
        return "decisions", table
    for telling, what in _LOOKALIKES.items():
        if keys >= set(telling):
            raise InputError(path, f"it holds {what}, not decisions. {_CURE}")
    raise InputError(path, f"it holds no decisions that esglean knows. {_CURE}")


def _is_an_empty_log(path: Path) -> bool:
    if not os.path.isfile(path) or (size := path.stat().st_size) > 16:
        return False
    return not size or "".join(read_lines(path).split()) == "[]"


def _table(path: Path) -> Table:
    try:
        return read_table(path, expected=_HEADINGS)
    except InputError:
        if path.suffix.lower() not in (".json", ".jsonl") or not os.path.isfile(path):
            raise
        text = read_lines(path).replace("\ufeff", "")
        header = text.partition("\n")[0]
        if "made_at" not in header or "{" in header:
            raise
    warnings: list[str] = []  # CSV under a JSON name
    table = read_delimited(path, Text.of(text), True, _HEADINGS, warnings.append)
    return Table(table.columns, table.rows, tuple(warnings))


def _with_underscores(table: Table) -> Table:
    """Headings that were tidied, such as "Made At"."""
    keys = {key: plain_name(key).replace(" ", "_") for key in table.columns}
    rows = [
        replace(row, fields={keys[key]: one for key, one in row.fields.items()}) for row in table
    ]
    return replace(_as_table(rows), warnings=table.warnings)


def _as_table(rows: list[Row]) -> Table:
    return Table({key: key for row in rows for key in row.fields}, rows)
