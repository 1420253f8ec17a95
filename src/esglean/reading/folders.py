"""Finding the reports in a folder."""

import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from esglean.errors import InputError
from esglean.reading.kinds import UNIT_LISTS, sketch
from esglean.storage import identity_of, open_input

log = logging.getLogger(__name__)

_BINARY = (".pdf", ".docx", ".docm")
WEB_PAGES = (".html", ".htm", ".xhtml")
_TEXTS = (*WEB_PAGES, ".txt", ".md", ".markdown")
_NOTES = re.compile(r"(?:readme|licen[cs]e|changelog|robots|requirements)\.(?:txt|md)")
_HIDDEN = re.compile(r"\.|~\$|(?:thumbs\.db|desktop\.ini)$", re.I)
_OF_THE_SYSTEM = re.compile(r"\.|__MACOSX|(?i:\$recycle\.bin|system volume information)$")
_JUNCTION = 0xA0000003
# What browsers put after a saved page's name, for the folder of its pictures and frames.
_OF_A_SAVED_PAGE = re.compile(r"(.+)[_.-](?:files|fichiers|Dateien|archivos|file|bestanden)")
_OWN_OUTPUT = re.compile(
    r'\{"source": .*, "page_label": .*, "(?:topic|initiative)": [^,]+, "score": '
    r'|\{"source": .*, "page_label": .*, "(?:metric_name|direction)": '
    r"|<!doctype html>(?s:.{0,1000}?)<title>ESG findings\b"
    r"|(?:Error: .*\n)*+(?:\Z|.*\n.*[\d,]+ of [\d,]+ passages flagged, model )"
)


def find_files(paths: Iterable[Path], skip: Path | None = None) -> Iterator[Path]:
    """Each file once, with folders searched to any depth, in the order of their names.

    A folder that holds no report, or cannot be listed, is yielded too, so that it gets its error.
    The search does not enter the folder `skip`.
    """
    seen = set()
    for path in paths:
        for file in _reports_in(path, skip) if os.path.isdir(path) else [path]:
            if (real := os.path.realpath(file)) not in seen:
                seen.add(real)
                yield file


def is_among(file: Path, paths: Iterable[Path]) -> bool:
    """Whether `file` is one of `paths`, or a report in one of their folders."""
    real, named = Path(os.path.realpath(file)), set(map(identity_of, paths))
    is_report = os.path.isfile(real) and os.path.getsize(real) > 0 and looks_like_report(real)
    is_inside = is_report and not named.isdisjoint(map(identity_of, real.parents))
    return is_inside or identity_of(real) in named


def is_named_as_report(name: str) -> bool:
    name = name.lower()
    is_other = name.endswith(".highlighted.pdf") or _NOTES.fullmatch(name)
    return name.endswith((*_BINARY, *_TEXTS, *UNIT_LISTS)) and not is_other


def looks_like_report(path: Path) -> bool:
    """By its name, but findings that an earlier run wrote beside the reports are not one."""
    name, is_named = path.name.lower(), is_named_as_report(path.name)
    if name.endswith(_BINARY):
        return is_named
    try:
        with open_input(path) as file:
            head = file.read(2**15 if is_named else 8)
    except InputError:
        # Reading will give the error. But the shell empties `> findings.txt` before the search.
        is_empty = os.path.isfile(path) and os.path.getsize(path) == 0
        return is_named and not (is_empty and name.endswith(_TEXTS))
    if not is_named:  # downloads often come as "report" or "getfile.aspx"
        return head.startswith(b"%PDF-") and not name.endswith((".ai", ".part", ".crdownload"))
    return not _OWN_OUTPUT.match(sketch(head))


def _reports_in(folder: Path, skip: Path | None) -> list[Path]:
    found: list[Path] = []
    others = []
    walk = os.walk(folder, onerror=lambda error: found.append(Path(error.filename)))
    for parent, folders, names in walk:
        if skip and os.path.realpath(parent) == os.path.realpath(skip):
            folders.clear()
            continue
        pages = {Path(name).stem for name in names if name.lower().endswith(WEB_PAGES)}
        folders[:] = [name for name in folders if may_hold_reports(name, pages)]
        folders[:] = [name for name in folders if not _is_junction(Path(parent, name))]
        for name in (name for name in names if not _HIDDEN.match(name)):
            if looks_like_report(Path(parent, name)):
                found.append(Path(parent, name))
            else:
                others.append(name)
    if found and others:
        more = f" and {len(others) - 5} more" if len(others) > 5 else ""
        listed = ", ".join(sorted(others)[:5])
        log.warning("%s: left out these files, which are not reports: %s%s.", folder, listed, more)
    return sorted(found) or [folder]


def may_hold_reports(name: str, pages: set[str]) -> bool:
    saved = _OF_A_SAVED_PAGE.fullmatch(name)
    return not _OF_THE_SYSTEM.match(name) and not (saved and saved[1] in pages)


def _is_junction(folder: Path) -> bool:
    """A link of Windows, which `os.walk` would follow. Every Documents folder has locked ones."""
    try:
        return sys.platform == "win32" and os.lstat(folder).st_reparse_tag == _JUNCTION
    except OSError:
        return False
