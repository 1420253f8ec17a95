"""One record of a table."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from esglean.errors import InputError

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Row:
    """One record, with enough of its origin to blame it in an error."""

    path: Path
    line: int
    fields: dict[str, Any]

    def error(self, problem: str) -> InputError:
        return InputError(self.path, f"line {self.line}: {problem}")

    def text(self, key: str, default: str | None = None) -> str:
        value = self.fields.get(key)
        if value is None and default is not None:
            return default
        if not isinstance(value, str | int | float) or isinstance(value, bool):
            raise self.error(f'"{key}" is missing or is not text. Give it as "{key}": "...".')
        return _LONE_SURROGATE.sub("\ufffd", str(value))

    def page(self) -> int | None:
        """The page number, which spreadsheets also save as "3" or 3.0."""
        value = self.fields.get("page")
        written = "" if value is None else str(value).strip()
        if written in ("", "nan"):
            return None
        if not re.fullmatch(r"0*[1-9][0-9]{0,5}(\.0*)?", written):
            raise self.error(f'"page" is {value!r}. Use a whole number from 1 to 999999.')
        return int(float(written))
