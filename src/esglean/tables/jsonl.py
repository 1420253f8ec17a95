"""JSON and JSON Lines."""

import json
import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from esglean.errors import InputError
from esglean.tables.files import read_lines
from esglean.tables.header import plain_name
from esglean.tables.limits import check_shape
from esglean.tables.row import Row, Table, name_columns

_BETWEEN_ROWS = re.compile(r"[\s\ufeff\x1a,\[\]]*")
_LIST_OF_LISTS = re.compile(r"\[\s*\[|\[[^\n{]*\]\s*\[")
_DECODER = json.JSONDecoder(
    strict=False,
    parse_constant=lambda _: None,  # NaN is an empty cell
    parse_float=lambda written: number if math.isfinite(number := float(written)) else written,
)

_Values = Iterable[tuple[int, Any]]  # each with its line


def read_jsonl(path: Path) -> Iterator[Row]:
    """Rows of JSON Lines. Indented objects and one array of objects are read as well."""
    for line, value in _values(path, read_lines(path)):
        if not isinstance(value, dict):
            raise _not_an_object(path, line)
        yield Row(path, line, {key.strip().lower(): item for key, item in value.items()})


def read_json(path: Path, text: str, expected: Collection[str]) -> Table:
    """Also a list of texts, a list inside an envelope, and an object of columns."""
    bare = text.strip()
    if _LIST_OF_LISTS.match(bare):
        raise _not_an_object(path, 1)
    values: _Values = _values(path, text)
    first = list(islice(_values(path, text), 2))
    if len(first) == 1 and bare.startswith("{"):
        values = _unwrapped(path, text, first[0][1], set(map(plain_name, expected))) or first
    table = table_of_values(path, values)
    if bare.startswith("[") and not bare.endswith("]"):
        last = text.rstrip().count("\n") + 1
        raise InputError(path, f"line {last}: the list is cut off. Copy the file again.")
    return table


def table_of_values(path: Path, values: _Values) -> Table:
    """Rows from objects, or from bare texts. A row lacks the keys that its object lacks."""
    columns: dict[str, str] = {}
    rows, headings, named = [], list[Any](), dict[str, str]()
    for line, value in values:
        fields = {"text": value} if value is None or isinstance(value, str) else value
        if not isinstance(fields, Mapping):
            raise _not_an_object(path, line)
        if headings != list(fields):
            headings, named = list(fields), name_columns(fields)
            columns |= {key: name for key, name in named.items() if key not in columns}
        rows.append(Row(path, line, dict(zip(named, fields.values(), strict=True))))
        check_shape(path, line, len(rows), len(columns))
    return Table(columns, rows)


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
            if _DECODER.raw_decode(text, opening.end())[0] == lists[key]:
                return islice(_values(path, text, opening.end()), len(lists[key]))
        return enumerate(lists[key], start=1)
    # As pandas writes by default: {"text": {"0": "...", "1": "..."}}.
    columns = [dict(enumerate(one)) if isinstance(one, list) else one for one in whole.values()]
    if columns and all(
        isinstance(one, dict) and one.keys() == columns[0].keys() for one in columns
    ):
        rows = (dict(zip(whole, (one[at] for one in columns), strict=True)) for at in columns[0])
        return enumerate(rows, start=1)
    return None


def _values(path: Path, text: str, position: int = 0) -> Iterator[tuple[int, Any]]:
    line, counted = 1, 0
    while True:
        gap = _BETWEEN_ROWS.match(text, position)
        position = gap.end() if gap else position
        if position == len(text):
            return
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, position = _DECODER.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            raise _not_an_object(path, line) from error
        yield line, value


def _not_an_object(path: Path, line: int) -> InputError:
    return InputError(
        path,
        f"line {line}: not a whole JSON object. "
        'Write one object a line, such as {"text": "We cut water use."}.',
    )
