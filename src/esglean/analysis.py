"""The pipeline: a worker reads a file into units, and a model scores them page by page."""

import logging
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import compress
from os import PathLike

from esglean.errors import InputError, MissingLanguageError
from esglean.figures.finding import find_figures
from esglean.figures.targets.finding import find_targets
from esglean.models.card import Card
from esglean.models.catalogue import ModelChoice, resolve_model
from esglean.models.devices import checked_device
from esglean.models.modes import BALANCED, checked_mode
from esglean.models.protocol import Model, PageScores
from esglean.pages import by_page
from esglean.progress import Progress, silent, titled, tracked
from esglean.reading.folders import find_files
from esglean.reading.isolation import Languages, read_ahead
from esglean.reading.language import GARBLED, UNKNOWN, language_name
from esglean.reading.page_languages import ENGLISH, page_languages
from esglean.report import Failure, Report, ReportWarning, Unit
from esglean.storage import user_path
from esglean.taxonomy.metrics import Files, Metrics, load_metrics

log = logging.getLogger(__name__)

READ_AS_ENGLISH = "Text in another language was read as English"

_AnyPath = str | PathLike[str]


def analyse(
    path: _AnyPath,
    *,
    model: ModelChoice = None,
    mode: str | float = BALANCED,
    metric_files: Files = (),
    password: str | None = None,
    device: str | None = None,
    progress: Progress = silent,
) -> Report:
    """Analyse one report: PDF, Word, HTML, Markdown, text, or a .jsonl file of units.

    `model` is a shipped model's name, a trained model's folder, or what `load_model` returned.
    `mode` is balanced; recall, to miss little; one of f2 to f10; or a threshold.
    `metric_files` are TOML files that add to the key figures that are sought.
    `device` is auto, cpu or cuda, as for `load_model`.
    Raises `InputError` if the file cannot be read, and `ModelError` if the model cannot be had.

    >>> report = esglean.analyse("report.pdf")
    >>> [one.unit.text for one in report.findings("water") if "18%" in one.unit.text]
    ['Freshwater withdrawal fell by 18% to 305,000 cubic metres.']
    """
    file, mode, sought = user_path(path), checked_mode(mode), load_metrics(metric_files)
    if os.path.isdir(file):
        raise InputError(path, "a folder. Use esglean.analyse_many.")
    loaded = _loader(model, device)
    with closing(read_ahead([file], password, workers=1)) as reads:
        reading, *others = next(reads)(_loading(loaded, progress))
    if others:
        raise InputError(path, f"it holds {len(others) + 1} reports. Use esglean.analyse_many.")
    report, _ = analysed(*reading, loaded(), mode, sought, progress, keep_scores=False)
    return replace(report, file=file.absolute())


def analyse_many(
    paths: _AnyPath | Iterable[_AnyPath],
    *,
    model: ModelChoice = None,
    mode: str | float = BALANCED,
    metric_files: Files = (),
    password: str | None = None,
    workers: int | None = None,
    device: str | None = None,
    progress: Progress = silent,
) -> Generator[Report | Failure, None, None]:
    """Analyse files and folders, one report at a time and in order. A bad file yields a `Failure`.

    `workers` processes read the next files meanwhile: by default one a core, up to four.

    >>> report, failure = esglean.analyse_many(["report.pdf", "gone.pdf"], model="lexical")
    >>> failure.message
    'gone.pdf: no such file. Check the name and the folder.'
    """
    mode, sought = checked_mode(mode), load_metrics(metric_files)
    named = [paths] if isinstance(paths, str | PathLike) else paths
    files = list(find_files(map(user_path, named)))
    loaded = _loader(model, device)
    with closing(read_ahead(files, password, workers)) as reads:
        for number, (path, read) in enumerate(zip(files, reads, strict=True), start=1):
            title = path.name if len(files) == 1 else f"{path.name} ({number} of {len(files)})"
            told = titled(progress, title)
            try:
                readings = read(_loading(loaded, told))
            except InputError as error:
                log.debug("Could not read %s", path, exc_info=True)
                yield Failure(source=error.source, message=str(error))
                continue
            for reading in readings:
                try:
                    report, _ = analysed(*reading, loaded(), mode, sought, told, keep_scores=False)
                except MissingLanguageError as error:
                    source = reading[0].source
                    yield Failure(source=source, message=f"{source}: {error}")
                else:
                    yield replace(report, file=path.absolute())


def analysed(
    report: Report,
    languages: Languages,
    model: Model,
    mode: str,
    metrics: Metrics,
    progress: Progress = silent,
    year: int | None = None,
    keep_scores: bool = True,
) -> tuple[Report, list[PageScores]]:
    """One reading with all its findings, and what the model made of each page, if that is kept."""
    pages = by_page(report.units)
    texts = [[unit.text for unit in page] for page in pages]
    scoring, lacks = _scored(model, texts, report.language, [page[0].page for page in pages])
    card, point = model.card, model.card.point(mode)
    units: list[Unit] = []
    initiatives, results = [], []
    for page, result in zip(pages, tracked(scoring, len(pages), "Scoring", progress), strict=True):
        if keep_scores:
            results.append(result)
        units += _labelled(page, result, card, mode)
        for found in point.initiatives(result.initiatives + result.doubtful):
            initiatives.append(replace(found, units=tuple(page[i].id for i in found.units)))
    report = replace(
        report,
        model=card.name,
        mode=mode,
        model_finds_initiatives=card.finds_initiatives,
        units=tuple(units),
        initiatives=tuple(initiatives),
        warnings=(*lacks, *language_warnings(report, languages, card), *report.warnings),
    )
    figures = find_figures(report, metrics, year)
    return replace(report, figures=figures, targets=find_targets(report)), results


def _loader(model: ModelChoice, device: str | None) -> Callable[[], Model]:
    checked = checked_device(device)
    return cache(lambda: resolve_model(model, checked))


def _loading(load: Callable[[], Model], progress: Progress) -> Progress:
    """Load the model while the worker reads. Not sooner: a mistyped file must cost no download."""

    def told(stage: str, done: int, total: int) -> None:
        load()
        progress(stage, done, total)

    return told


def _labelled(page: list[Unit], result: PageScores, card: Card, mode: str) -> Iterator[Unit]:
    rounded = result.topics.round(4)
    rows, flags = rounded.tolist(), card.flagged(rounded, mode).tolist()
    kinds = [card.kinds[best] for best in result.kinds.argmax(axis=1)] if card.kinds else None
    for place, unit in enumerate(page):
        scores = dict(zip(card.topics, rows[place], strict=True))
        flagged = compress(card.topics, flags[place]) if unit.text.strip() else ()
        topics = tuple(sorted(flagged, key=scores.__getitem__, reverse=True))
        yield replace(unit, topics=topics, scores=scores, kind=kinds[place] if kinds else None)


def _scored(
    model: Model, texts: list[list[str]], usual: str, numbers: list[int | None]
) -> tuple[Iterator[PageScores], list[ReportWarning]]:
    """Without the encoder for a few foreign pages, an English report is still worth having."""
    languages = page_languages(texts, usual)
    try:
        return model.score(texts, languages), []
    except MissingLanguageError as error:
        foreign = [page for page, one in zip(numbers, languages, strict=True) if one != ENGLISH]
        if usual != ENGLISH:
            raise
        warning = ReportWarning(
            message=f"{READ_AS_ENGLISH}, so findings are missing. {error}",
            pages=tuple(sorted(set(filter(None, foreign)))),
        )
        return model.score(texts), [warning]


def language_warnings(report: Report, languages: Languages, card: Card) -> Iterator[ReportWarning]:
    covered = " and ".join(map(language_name, card.languages))
    reach = f"covers only {covered}" if len(card.languages) <= 3 else "does not cover it"
    limit = f"the {card.name} model {reach}, so findings are unreliable or missing."
    language = report.language
    # The reader warns of garbled pages itself. This catches those that it took for sound.
    warned = {page for warning in report.warnings for page in warning.pages}
    news = [(page, found) for page, found in languages if found != GARBLED or page not in warned]
    other = {page for page, found in news if not card.covers(found)}
    if language == GARBLED:
        if any(found == GARBLED for _, found in news) or not warned:
            yield ReportWarning(
                message="Most of the text is garbled, as with broken fonts, so findings are "
                "missing. Print the pages to a PDF of pictures, which OCR can read."
            )
    elif language != UNKNOWN and not card.covers(language):
        yield ReportWarning(message=f"The report is in {language_name(language)}, and {limit}")
    elif other:
        pages = () if None in other else tuple(sorted(filter(None, other)))
        part = "The text" if pages else "Some of the text"
        message = f"{part} is in another language or garbled, and {limit}"
        yield ReportWarning(message=message, pages=pages)
