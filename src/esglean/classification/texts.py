"""Finding the texts in a user's table or list."""

import math
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from esglean.errors import InputError, UsageError
from esglean.tables import Row, Table, read_table
from esglean.tables.header import SAMPLE_ROWS, plain_name
from esglean.tables.jsonl import table_of_values
from esglean.tables.row import key_of

Texts = Iterable[str | Mapping[str, Any] | None]

# In the order in which they are tried.
_TEXT = "text texts texte texto sentence sentences passage paragraph 文本".split()
_TITLE = "title headline news_title news_headline titre titel título 标题 標題".split()
_BODY = """body content news_content abstract description summary contenu inhalt 正文 内容 內容
    """.split()


def read_texts(path: Path, columns: Sequence[str], sheet: str | None) -> Table:
    table = read_table(path, sheet=sheet, expected=columns or (*_TEXT, *_TITLE, *_BODY))
    if not table.rows:
        found = f"only a header ({_headings(table)})" if table.columns else "no rows"
        raise InputError(path, f"it has {found}. Add a row for each text.")
    return table


def list_texts(texts: Texts) -> Table:
    # Looping over a data frame or a dict would classify the names of its columns.
    is_table = isinstance(texts, Mapping) or hasattr(texts, "columns")
    if is_table or isinstance(texts, bytes) or not isinstance(texts, Iterable):
        raise UsageError(
            f"A {type(texts).__name__} cannot be classified. Give a path, a list of texts, or a "
            'list of dicts, such as frame.to_dict("records").'
        )
    items = [None if _is_missing(item) else item for item in texts]
    for number, item in enumerate(items, start=1):
        if not isinstance(item, str | Mapping | None):
            cure = "Classify one file a call." if isinstance(item, PathLike) else "Give a text."
            raise UsageError(f"Item {number} of the list is a {type(item).__name__}. {cure}")
    return table_of_values(Path("the list"), enumerate(items, start=1))


def choose_columns(table: Table, named: Sequence[str]) -> list[str]:
    """The keys of the columns whose cells, joined, are a row's text."""
    if not table.rows:
        return []
    source = table.rows[0].path
    keys = {plain_name(key): key for key in reversed(table.columns)}

    def first_of(names: Iterable[str]) -> list[str]:
        return [keys[plain] for plain in map(plain_name, names) if plain in keys][:1]

    chosen = []
    for name in named:
        if not (found := [key_of(name)] if key_of(name) in table.columns else first_of([name])):
            listed = _headings(table)
            raise UsageError(f'{source}: no column is named "{name}". Use one of: {listed}.')
        chosen += found
    if chosen := chosen or first_of(_TEXT) or first_of(_TITLE) + first_of(_BODY):
        return list(dict.fromkeys(chosen))
    if len(table.columns) == 1:
        return list(table.columns)
    sample = table.rows[:SAMPLE_ROWS]
    sizes = {
        heading: sum(len(str(row.fields.get(key) or "")) for row in sample)
        for key, heading in table.columns.items()
    }
    longest = max(sizes, key=sizes.__getitem__, default="NAME")
    raise InputError(
        source,
        f'no column is named "text", "title" or "body". It has: {_headings(table) or "none"}. '
        f'Name the one to classify, as in --column "{longest}".',
    )


def text_of(row: Row, keys: Sequence[str]) -> str:
    return "\n".join(filter(None, (_cell_text(row, key).strip() for key in keys)))


def _cell_text(row: Row, key: str) -> str:
    value = row.fields.get(key)
    if _is_missing(value) or isinstance(value, bool):
        return ""
    if isinstance(value, list) and all(isinstance(part, str) for part in value):  # paragraphs
        return Row(row.path, row.line, {key: "\n".join(value)}).text(key)
    return row.text(key)


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _headings(table: Table) -> str:
    shown = [f'"{heading[:40]}"' for heading in table.columns.values()]
    return ", ".join(shown[:20]) + (f" and {len(shown) - 20} more" if len(shown) > 20 else "")
