"""Telling what a file is, and handing it to its reader."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from esglean.errors import InputError
from esglean.progress import Progress, silent
from esglean.reading.language import detect_languages
from esglean.reading.pdf.reader import read_pdf
from esglean.reading.unit_lists import read_unit_list
from esglean.report import Report
from esglean.tables import open_input

log = logging.getLogger(__name__)

_UNIT_LISTS = (".jsonl", ".ndjson", ".jsonl.gz")
_FINDING = re.compile(rb'{"source": .*, "page_label": .*, "topic": "\w+", "score": ')


@dataclass(frozen=True)
class Reading:
    """A report not yet scored, and the page and language of each passage of its prose."""

    report: Report
    languages: list[tuple[int | None, str]]


def read_file(
    path: Path, password: str | None = None, progress: Progress = silent
) -> list[Reading]:
    try:
        reports = _read(path, password, progress)
    except InputError:
        raise
    except Exception as error:  # one strange file must not end a run over thousands
        problem = f"could not be read ({error!r}). Save it again, or report this as a bug."
        raise InputError(path, problem) from error
    readings = []
    for report in reports:
        language, passages = detect_languages(report.units)
        readings.append(Reading(replace(report, language=language), passages))
    return readings


def _read(path: Path, password: str | None, progress: Progress) -> list[Report]:
    if os.path.isdir(path):
        raise InputError(path, "a folder with no PDF or .jsonl file to read. Name another.")
    with open_input(path) as file:
        head = file.read(1024)
    if path.name.lower().endswith(_UNIT_LISTS):
        return read_unit_list(path)
    if b"%PDF-" in head:
        return [read_pdf(path, password, progress)]
    raise InputError(path, _why_not_a_pdf(path, head))


def find_files(paths: Iterable[Path]) -> Iterator[Path]:
    """Each file once, with folders searched to any depth, in the order of their names.

    A folder that holds no report, or cannot be listed, is yielded too, so that it gets its error.
    """
    seen = set()
    for path in paths:
        for file in _reports_in(path) if os.path.isdir(path) else [path]:
            if (real := os.path.realpath(file)) not in seen:
                seen.add(real)
                yield file


def is_among(file: Path, paths: Iterable[Path]) -> bool:
    """Whether `file` is one of `paths`, or a report in one of their folders."""
    real, named = file.resolve(), {path.resolve() for path in paths}
    is_report = os.path.isfile(real) and os.path.getsize(real) > 0 and _is_report(real)
    return real in named or (is_report and not named.isdisjoint(real.parents))


def _is_report(path: Path) -> bool:
    """By its name. Findings that an earlier run wrote beside the reports are not one."""
    if not path.name.lower().endswith(_UNIT_LISTS):
        return path.name.lower().endswith(".pdf")
    try:
        with open_input(path) as file:
            return not _FINDING.match(file.readline(4096))
    except InputError:
        return True  # reading it will give the error


def _reports_in(folder: Path) -> list[Path]:
    found: list[Path] = []
    others = []
    walk = os.walk(folder, onerror=lambda error: found.append(Path(error.filename)))
    for parent, folders, names in walk:
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        for name in (name for name in names if not name.startswith(".")):
            if _is_report(Path(parent, name)):
                found.append(Path(parent, name))
            else:
                others.append(name)
    if found and others:
        more = f" and {len(others) - 5} more" if len(others) > 5 else ""
        listed = ", ".join(sorted(others)[:5])
        log.warning("%s: left out, being neither PDF nor .jsonl units: %s%s.", folder, listed, more)
    return sorted(found) or [folder]


def _why_not_a_pdf(path: Path, head: bytes) -> str:
    is_html = b"<html" in head.lower() or b"<!doctype html" in head.lower()
    if path.suffix.lower() != ".pdf":
        return "neither a PDF nor a .jsonl file of units. Save or print it as a PDF."
    if is_html:
        return "a web page, not a PDF: the download probably failed. Download the report again."
    return "not a PDF, or a damaged one. Download or save it again."
