"""Files of news in: reading each whole, storing its rows, and saying what became of them."""

import logging
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from esglean.errors import InputError, UsageError
from esglean.models.catalogue import ModelName, describe_model
from esglean.models.retrained import encoder_key
from esglean.progress import Progress
from esglean.report import Failure
from esglean.workspace import history
from esglean.workspace.database import Store, listed
from esglean.workspace.news.matching import match
from esglean.workspace.news.records import AddedNews
from esglean.workspace.news.rows import Reading, read_rows
from esglean.workspace.news.storing import store_rows
from esglean.workspace.records import ModelVersion
from esglean.workspace.words import encodable

log = logging.getLogger(__name__)

SHIPPED_MODEL = "news"
_SUFFIXES = ".csv .tsv .xlsx .json .jsonl .ndjson .txt .html .htm .mhtml .xml .rss .atom".split()


def add_files(
    store: Store, paths: Iterable[Path], how: Reading, model: ModelName, progress: Progress
) -> list[AddedNews | Failure]:
    in_use, results = _start_with(store, model), list[AddedNews | Failure]()
    for path in _files(paths, store.folder):
        try:
            results.append(_add_file(store, path, how, in_use, progress))
        except InputError as error:
            log.debug("Could not read %s", path, exc_info=True)
            results.append(Failure(source=str(path), message=str(error)))
    return results


def _add_file(
    store: Store, path: Path, how: Reading, model: ModelVersion, progress: Progress
) -> AddedNews:
    if os.path.isdir(path):
        raise InputError(path, f"a folder without news. It is searched for {' '.join(_SUFFIXES)}.")
    warnings: list[str] = []
    rows, empty = read_rows(path, how, history.card_of(model), warnings.append)
    outcomes, copies = store_rows(store, rows, encodable(how.name or path.name), progress)
    match(store, progress)
    with store.reading() as db:
        (unmatched,) = db.execute(
            "SELECT count(DISTINCT article) FROM copies WHERE id IN (SELECT value FROM "
            "json_each(?)) AND article NOT IN (SELECT article FROM mentions)",
            (listed(copies),),
        ).fetchone()
    for warning in warnings:
        log.warning("%s: %s", path, warning)
    return AddedNews(
        source=str(path),
        new=outcomes["new"],
        merged=outcomes["merged"],
        known=outcomes["known"],
        empty=empty,
        unmatched=unmatched,
        warnings=tuple(warnings),
    )


def _start_with(store: Store, model: ModelName) -> ModelVersion:
    """The model of news. While there is no article, it may still be changed freely."""
    with store.reading() as db:
        present = history.model_in_use(store, db, "news")
        has_news = db.execute("SELECT 1 FROM articles").fetchone()
    if present and (model is None or encoder_key(describe_model(model).folder) == present.encoder):
        return present
    if present and has_news:
        raise UsageError(
            f"{store.folder}: its news is labelled by the model {present.name}. Leave out --model, "
            f"or change it for all articles with `esglean retrain --news --model {model}`."
        )
    first = history.adopt_model(store, model or SHIPPED_MODEL, subject="news")
    history.activate(store, first, None, "The first model of news.")
    return first


def _files(paths: Iterable[Path], own: Path) -> Iterator[Path]:
    """A folder that holds none is yielded itself, so that it gets its error."""
    for path in paths:
        found = []
        for parent, folders, names in os.walk(path):
            # Browsers keep a saved page's frames and adverts in NAME_files.
            folders[:] = [
                name
                for name in folders
                if not name.startswith(".") and not name.endswith(("_files", "_fichiers"))
                if not Path(parent, name).samefile(own)
            ]
            files = (Path(parent, name) for name in names if not name.startswith((".", "~$")))
            found += [file for file in files if file.suffix.lower() in _SUFFIXES]
        yield from sorted(found) or [path]
