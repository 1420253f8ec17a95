"""An article's title and body, from the cells of its row."""

import html
import re
from collections.abc import Iterator, Sequence
from html.entities import html5

from esglean.classification.columns import stand_ins, title_and_body
from esglean.classification.texts import has_words, text_of
from esglean.tables import Row, Table
from esglean.tables.row import name_lines

# Only tags that are known, since news also writes tickers as <AAPL.O>.
_INLINE = "a|b|i|u|em|strong|span|font|mark|small|sub|sup"
_SURELY_MARKUP = re.compile(rf"</(?:{_INLINE})>|<img\s", re.I)
_TAG = re.compile(rf"</?(?:{_INLINE}|img)(?:\s[^<>]*)?>", re.I)
_ENTITY = re.compile(r"&(?:#\d{1,7};|#[xX][\da-fA-F]{1,6};|(\w{2,32};))")


class ArticleCells:
    """`title` and `body` are the keys of the columns. A row may have its text in a stand-in."""

    def __init__(self, table: Table, named: Sequence[str]) -> None:
        self._table = table
        self.title, self.body = title_and_body(table, named)
        self._stand_ins = {} if named else stand_ins(table)

    def read(self, row: Row) -> tuple[str, str]:
        title, body = (
            _without_markup(text_of(row, [self._filled(row, key) for key in keys]))
            for keys in (self.title, self.body)
        )
        return title, body

    def warnings(self) -> Iterator[str]:
        table = self._table
        for key in self._stand_ins:
            lines: dict[str, list[int]] = {}
            for number, row in enumerate(table, start=1):
                if (other := self._filled(row, key)) != key:
                    lines.setdefault(other, []).append(row.line if table.has_lines else number)
            for other, its in lines.items():
                yield (
                    f'"{table.columns[key]}" is empty on {name_lines(its, table.place)}, '
                    f'so "{table.columns[other]}" was read.'
                )

    def _filled(self, row: Row, key: str) -> str:
        if key not in self._stand_ins or has_words(text_of(row, [key])):
            return key
        cells = ((other, row.fields.get(other)) for other in self._stand_ins[key])
        return next((one for one, cell in cells if isinstance(cell, str) and has_words(cell)), key)


def _without_markup(text: str) -> str:
    """Alerts and search services leave links, bold words and entities in what they export."""
    if _SURELY_MARKUP.search(text):
        text = _TAG.sub("", text)
    return _ENTITY.sub(_character, text).strip()


def _character(entity: re.Match[str]) -> str:
    return html5.get(entity[1], entity[0]) if entity[1] else html.unescape(entity[0])
