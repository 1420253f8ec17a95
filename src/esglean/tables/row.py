"""A table and its records."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time
from itertools import islice
from pathlib import Path
from typing import Any

from esglean.errors import InputError

Warn = Callable[[str], None]

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_LONGEST_PROBLEM = 1000


class Formatted(float):
    """A workbook's number with its format, which may show a currency or a percentage."""

    format = "General"


@dataclass(frozen=True)
class Row:
    """One record, with enough of its origin to blame it in an error."""

    path: Path
    line: int
    fields: dict[str, Any]
    place: str = "line"  # or "item", where `line` only counts

    def error(self, problem: str) -> InputError:
        return InputError(self.path, f"{self.place} {self.line}: {readable(problem)}")

    def text(self, key: str, default: str | None = None) -> str:
        value = self.fields.get(key)
        if value is None and default is not None:
            return default
        if not isinstance(value, str | int | float | date | time) or isinstance(value, bool):
            raise self.error(f'"{key}" is missing or is not text. Give it as "{key}": "...".')
        return _LONE_SURROGATE.sub("\ufffd", str(value))

    def page(self) -> int | None:
        """The page number, which spreadsheets also save as "3" or 3.0."""
        value = self.fields.get("page")
        written = "" if value is None else str(value).strip()
        if written.lower() in ("", "nan", "n/a"):
            return None
        if not re.fullmatch(r"0*[1-9][0-9]{0,5}(\.0*)?", written):
            raise self.error(f'"page" is {value!r}. Use a whole number from 1 to 999999.')
        return int(float(written))


@dataclass(frozen=True)
class Table:
    """Rows in the file's order. `columns` maps each key of `Row.fields` to its written heading.

    A long file's rows are on disk, so changing a row's fields does not change the table.
    """

    columns: dict[str, str]
    rows: Sequence[Row]
    warnings: tuple[str, ...] = ()
    is_plain_text: bool = False  # it had no columns, and each line was taken for a text
    has_lines: bool = True  # else `Row.line` only counts the rows

    @property
    def place(self) -> str:
        """The word for where a row is."""
        return "line" if self.has_lines else "item"

    @property
    def some_headings(self) -> str:
        """For a message."""
        return ", ".join(one[:80] for one in islice(self.columns.values(), 12)) or "none"

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> Row:
        return self.rows[index]


def readable(problem: str) -> str:
    """It may quote a cell of any length and content. Its cure comes last, and is kept."""
    if len(problem) > _LONGEST_PROBLEM:
        problem = f"{problem[: _LONGEST_PROBLEM // 5]}…{problem[-_LONGEST_PROBLEM // 2 :]}"
    return _LONE_SURROGATE.sub("\ufffd", problem)


def key_of(heading: object) -> str:
    return " ".join(str(heading).replace("\ufeff", "").lower().split())


def name_columns(headings: Iterable[object]) -> dict[str, str]:
    """Keys and headings, one for each column: `column_3` if it has none, `note_2` if repeated."""
    written = ["" if heading is None else str(heading).strip() for heading in headings]
    taken = set(map(key_of, written))
    columns: dict[str, str] = {}
    for place, heading in enumerate(written, start=1):
        name = stem = heading if key_of(heading) else f"column_{place}"
        copy = 1
        while key_of(name) in columns or (name != heading and key_of(name) in taken):
            copy += 1
            name = f"{stem}_{copy}"
        columns[key_of(name)] = name
    return columns


def name_lines(lines: Sequence[int], noun: str = "line") -> str:
    """Such as "lines 2, 5, 6, 8, 9 and 40 more"."""
    more = f" and {len(lines) - 5:,} more" if len(lines) > 5 else ""
    return f"{noun}{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:5]))}{more}"
