"""The modules in static/ as one script, since a page opened from a file cannot import any."""

import re
from pathlib import Path

from markupsafe import Markup

_FOLDER = Path(__file__).with_name("static")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.-]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_SHEETS = ("board.css", "grid.css", "panel.css")


def script(entry: str) -> Markup:
    """Each module follows those it imports. They share one scope, so their names must differ.

    Only the exports of `entry` remain.
    """
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        source = _read(name)
        for needed in _IMPORT.findall(source):
            if needed not in modules:
                add(needed)
        source = _IMPORT.sub("", source)
        modules[name] = source if name == entry else _EXPORT.sub("", source)

    add(entry)
    return Markup("\n".join(modules.values()))


def styles(*before: str) -> Markup:
    return Markup("\n".join(map(_read, (*before, *_SHEETS))))


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")
