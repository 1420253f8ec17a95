"""Finding the texts in a user's table or list."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from esglean.classification.columns import HEADINGS, guess_warnings, is_headed_by_news, listed
from esglean.classification.columns import title_and_body as title_and_body
from esglean.errors import InputError, UsageError
from esglean.reading.news.files import read_article, read_markup
from esglean.reading.news.markup import text_of_html
from esglean.reading.news.plain import is_one_article
from esglean.tables import Row, Table, read_table
from esglean.tables.jsonl import table_of_values

Texts = Iterable[str | Mapping[str, Any] | None]

_AS_ONE_ARTICLE = "Read as one article. If each line is a text of its own, give --lines."
_STRAY_CODES = re.compile(r"\0|\x1b\[[\d;]*m")  # padding, and a terminal's colours
_BLOCK_MARKUP = re.compile(r"</(?:p|div|li|h[1-6])>|<br ?/?>", re.I)


def read_texts(
    path: Path,
    columns: Sequence[str],
    sheet: str | None,
    *,
    whole: bool | None = None,
    as_news: bool = True,
) -> Table:
    """A table's rows; or a page's or feed's articles, as title, body, date, source and url.

    `whole` says whether plain text is one article or one text a line. News is told by its look.
    """
    if (table := read_markup(path)) is not None:
        if sheet is not None:
            raise UsageError(f"{path}: not a workbook, so it has no sheets. Leave out --sheet.")
    else:
        table = read_table(path, sheet=sheet, expected=columns or HEADINGS)
        if whole and not table.is_plain_text:
            raise UsageError(f"{path}: a table, with a text in each row. Leave out --whole.")
        if whole:
            table = read_article(path)
        elif as_news and table.is_plain_text:
            if whole is None and is_one_article(table):
                table = read_article(path)
                table = replace(table, warnings=(*table.warnings, _AS_ONE_ARTICLE))
        elif as_news and not columns and is_headed_by_news(table):
            table = read_table(path, sheet=sheet, expected=HEADINGS, headerless=True)
    if not table.rows:
        has_header = table.columns and not table.is_plain_text
        found = f"only a header ({listed(table)})" if has_header else "no rows"
        raise InputError(path, f"it has {found}. Add a row for each text.")
    return _with_guesses(table) if as_news and not columns else table


def list_texts(texts: Texts, columns: Sequence[str], *, as_news: bool) -> Table:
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
    table = table_of_values(Path("the list"), enumerate(items, start=1), [])
    table = replace(table, has_lines=False)
    return _with_guesses(table) if as_news and not columns else table


def has_words(text: str) -> bool:
    return any(map(str.isalpha, text))


def text_of(row: Row, keys: Sequence[str]) -> str:
    return "\n".join(filter(None, (_cell_text(row, key).strip() for key in keys)))


def _with_guesses(table: Table) -> Table:
    return replace(table, warnings=(*table.warnings, *guess_warnings(table)))


def _cell_text(row: Row, key: str) -> str:
    value = row.fields.get(key)
    if _is_missing(value) or isinstance(value, bool):
        return ""
    if isinstance(value, list) and all(isinstance(part, str) for part in value):  # paragraphs
        return Row(row.path, row.line, {key: "\n".join(value)}).text(key)
    text = _STRAY_CODES.sub("", row.text(key))
    return text_of_html(text) if _BLOCK_MARKUP.search(text) else text  # as scrapers save a body


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))
