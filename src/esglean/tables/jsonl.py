"""JSON and JSON Lines."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from esglean.errors import InputError
from esglean.tables.files import open_text
from esglean.tables.header import plain_name
from esglean.tables.json_values import DECODER, json_values, not_an_object
from esglean.tables.limits import check_shape
from esglean.tables.row import Row, Table, name_columns
from esglean.tables.spool import Computed, Spool
from esglean.tables.text import Text

_LIST_OF_LISTS = re.compile(r"\[\s*\[|\[[^\n{]*\]\s*\[")
_HEAD = 2**16

_Values = Iterable[tuple[int, Any]]  # each with its line
_Kept = tuple[int, dict[str, Any]]


def read_jsonl(path: Path) -> Iterator[Row]:
    """Rows of JSON Lines. Indented objects and one array of objects are read as well."""
    for line, value in json_values(path, open_text(path).with_line_feeds().pieces()):
        if not isinstance(value, dict):
            raise not_an_object(path, line)
        yield Row(path, line, {key.strip().lower(): item for key, item in value.items()})


def read_json(path: Path, text: Text, expected: Collection[str]) -> Table:
    """Also a list of texts, a list inside an envelope, and an object of columns."""
    start = text.head(_HEAD).lstrip()
    if _LIST_OF_LISTS.match(start):
        raise not_an_object(path, 1)
    values: _Values = json_values(path, text.pieces())
    first = list(islice(json_values(path, text.pieces()), 2))
    if len(first) == 1 and start.startswith("{"):
        names = set(map(plain_name, expected))
        values = _unwrapped(path, text.whole(), first[0][1], names) or first
    table = table_of_values(path, values, Spool())
    if start.startswith("["):
        _check_closed(path, text)
    return table


def table_of_values(path: Path, values: _Values, store: list[_Kept] | Spool[_Kept]) -> Table:
    """Rows from objects, or from bare texts. A row lacks the keys that its object lacks."""
    columns: dict[str, str] = {}
    headings, named = list[Any](), dict[str, str]()
    last, has_lines = 0, True  # JSON may hold every row on one line, which then tells nothing
    for line, value in values:
        fields = {"text": value} if value is None or isinstance(value, str) else value
        if not isinstance(fields, Mapping):
            raise not_an_object(path, line)
        if headings != list(fields):
            check_shape(path, line, 0, len(fields))
            headings, named = list(fields), name_columns(fields)
            columns |= {key: name for key, name in named.items() if key not in columns}
        try:
            store.append((line, dict(zip(named, fields.values(), strict=True))))
        except RecursionError as error:
            raise not_an_object(path, line) from error
        check_shape(path, line, len(store), len(columns))
        last, has_lines = line, has_lines and line != last
    rows = Computed(len(store), lambda index: Row(path, *store[index]))
    return Table(columns, rows, has_lines=has_lines)


def _check_closed(path: Path, text: Text) -> None:
    line, last_line, last = 1, 1, ""
    for piece in text.pieces():
        if bare := piece.rstrip():
            last_line, last = line + bare.count("\n"), bare[-1]
        line += piece.count("\n")
    if last != "]":
        raise InputError(path, f"line {last_line}: the list is cut off. Copy the file again.")


def _unwrapped(path: Path, text: str, whole: dict[str, Any], names: set[str]) -> _Values | None:
    """The rows inside a file's one object. None if that object is itself a row."""

    def is_row(fields: dict[str, Any]) -> bool:
        return any(plain_name(key) in names and isinstance(fields[key], str) for key in fields)

    if is_row(whole) and ("text" in map(plain_name, whole) or path.suffix.lower() == ".jsonl"):
        return None
    lists = {
        key: items
        for key, items in whole.items()
        if isinstance(items, list) and items and all(isinstance(item, dict) for item in items)
    }
    key = max(lists, key=lambda key: (is_row(lists[key][0]), len(lists[key])), default=None)
    if key is not None and (is_row(lists[key][0]) or not is_row(whole)):
        for opening in re.finditer(rf'"{re.escape(key)}"\s*:\s*(?=\[\s*\{{)', text):
            if DECODER.raw_decode(text, opening.end())[0] == lists[key]:
                line = text.count("\n", 0, opening.end()) + 1
                return islice(json_values(path, [text[opening.end() :]], line), len(lists[key]))
        return enumerate(lists[key], start=1)
    # As pandas writes by default: {"text": {"0": "...", "1": "..."}}.
    columns = [dict(enumerate(one)) if isinstance(one, list) else one for one in whole.values()]
    if columns and all(
        isinstance(one, dict) and one.keys() == columns[0].keys() for one in columns
    ):
        rows = (dict(zip(whole, (one[at] for one in columns), strict=True)) for at in columns[0])
        return enumerate(rows, start=1)
    return None
