"""Handing a file to the reader of its kind."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from esglean.errors import InputError
from esglean.progress import Progress, silent
from esglean.reading.kinds import kind_of
from esglean.reading.language import detect_languages
from esglean.report import Report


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
        kinds = "PDF, Word, HTML, Markdown, text or .jsonl"
        raise InputError(path, f"a folder with no {kinds} file to read. Name another.")
    kind = kind_of(path)
    # Loading a reader takes longer than reading a short report, so only the one is loaded.
    if kind == "units":
        from esglean.reading.unit_lists import read_unit_list

        return read_unit_list(path)
    if kind == "pdf":
        from esglean.reading.pdf.reader import read_pdf

        return [read_pdf(path, password, progress)]
    from esglean.reading.documents.reader import read_document

    return [read_document(path, kind, progress)]
