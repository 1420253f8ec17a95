"""The pipeline: a file is read into units, and a model scores them page by page."""

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import compress
from os import PathLike

from esglean.errors import InputError
from esglean.models.card import Card
from esglean.models.catalogue import ModelChoice, resolve_model
from esglean.models.protocol import Model
from esglean.pages import by_page
from esglean.progress import Progress, silent, titled, tracked
from esglean.reading.files import Reading, find_files, read_file
from esglean.reading.language import GARBLED, UNKNOWN, language_name
from esglean.report import Failure, Report, ReportWarning
from esglean.storage import user_path

log = logging.getLogger(__name__)

_AnyPath = str | PathLike[str]


def analyse(
    path: _AnyPath,
    *,
    model: ModelChoice = None,
    password: str | None = None,
    progress: Progress = silent,
) -> Report:
    """Analyse one report: a PDF, or a .jsonl file of units.

    `model` is a shipped model's name, a trained model's folder, or what `load_model` returned.
    Raises `InputError` if the file cannot be read, and `ModelError` if the model cannot be had.
    """
    file = user_path(path)
    if os.path.isdir(file):
        raise InputError(path, "a folder. Use esglean.analyse_many.")
    reading, *others = read_file(file, password, progress)
    if others:
        raise InputError(path, f"it holds {len(others) + 1} reports. Use esglean.analyse_many.")
    return _score(reading, resolve_model(model), progress)


def analyse_many(
    paths: _AnyPath | Iterable[_AnyPath],
    *,
    model: ModelChoice = None,
    password: str | None = None,
    progress: Progress = silent,
) -> Iterator[Report | Failure]:
    """Analyse files and folders, one report at a time. A bad file yields a `Failure`."""
    named = [paths] if isinstance(paths, str | PathLike) else paths
    files = list(find_files(map(user_path, named)))
    for number, path in enumerate(files, start=1):
        title = path.name if len(files) == 1 else f"{path.name} ({number} of {len(files)})"
        told = titled(progress, title)
        try:
            readings = read_file(path, password, told)
        except InputError as error:
            log.debug("Could not read %s", path, exc_info=True)
            yield Failure(source=error.source, message=str(error))
            continue
        model = resolve_model(model)  # only now, so that a mistyped file costs no download
        for reading in readings:
            yield _score(reading, model, told)


def _score(reading: Reading, model: Model, progress: Progress) -> Report:
    card, pages = model.card, by_page(reading.report.units)
    results = model.score([[unit.text for unit in page] for page in pages])
    units, initiatives = [], []
    for page, result in zip(pages, tracked(results, len(pages), "Scoring", progress), strict=True):
        topic_scores = result.topics.round(4)
        rows = zip(
            page, topic_scores.tolist(), card.flagged(topic_scores), result.kinds, strict=True
        )
        for unit, row, flags, kinds in rows:
            scores = dict(zip(card.topics, row, strict=True))
            flagged = compress(card.topics, flags) if unit.text.strip() else ()
            topics = tuple(sorted(flagged, key=scores.__getitem__, reverse=True))
            kind = card.kinds[kinds.argmax()] if card.kinds else None
            units.append(replace(unit, topics=topics, scores=scores, kind=kind))
        for found in result.initiatives:
            initiatives.append(replace(found, units=tuple(page[i].id for i in found.units)))
    return replace(
        reading.report,
        model=card.name,
        units=tuple(units),
        initiatives=tuple(initiatives),
        warnings=(*_language_warnings(reading, card), *reading.report.warnings),
    )


def _language_warnings(reading: Reading, card: Card) -> Iterator[ReportWarning]:
    covered = " and ".join(map(language_name, card.languages))
    limit = f"the {card.name} model covers only {covered}, so findings are unreliable or missing."
    language = reading.report.language
    other = {page for page, found in reading.languages if not card.covers(found)}
    if language == GARBLED:
        yield ReportWarning(
            message="Most of the text is garbled, as with broken fonts, so findings are missing. "
            "Run OCR on the file first."
        )
    elif language != UNKNOWN and not card.covers(language):
        yield ReportWarning(message=f"The report is in {language_name(language)}, and {limit}")
    elif other:
        pages = () if None in other else tuple(sorted(filter(None, other)))
        part = "The text" if pages else "Some of the text"
        message = f"{part} is in another language or garbled, and {limit}"
        yield ReportWarning(message=message, pages=pages)
