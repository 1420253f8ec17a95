"""Long work, in steps that can each be done again: reading, scoring, switching models, sweeping.

What is left to do is never noted down. It is whatever the rows and the cache lack.
"""

import logging
import sqlite3
import time
from collections import deque
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache

from esglean.errors import InputError, MissingLanguageError, UsageError
from esglean.models.catalogue import ModelName, describe_model, list_models
from esglean.models.retrained import encoder_key
from esglean.progress import Progress, silent, titled
from esglean.reading.isolation import Languages, read_ahead
from esglean.report import Report
from esglean.storage import discard
from esglean.workspace import history, scores
from esglean.workspace.database import Db, Store
from esglean.workspace.figures.upkeep import update_figures, waiting_count
from esglean.workspace.news import tagging
from esglean.workspace.own.learning import lacks_scores, learn, learn_topics
from esglean.workspace.readings import digest_of, merge_index, purge_reading, store_reading
from esglean.workspace.records import ModelVersion, Subject
from esglean.workspace.scoring import Scorer
from esglean.workspace.sources import NO_COPY
from esglean.workspace.summaries.counting import count_ahead
from esglean.workspace.vectors import vectors_path
from esglean.workspace.verdicts import carrying_over

log = logging.getLogger(__name__)

_UNUSED = "readings WHERE NOT EXISTS (SELECT 1 FROM reports WHERE reading = readings.id)"
_ABANDONED_SECONDS = 24 * 3600
_COMMIT_SECONDS = 2.0  # a commit rewrites much of the index, whether of one report or a hundred


def start_with(store: Store, model: ModelName) -> None:
    """Give a workspace its first model. While nothing is read, it may still be changed freely."""
    if _needs_first(store, model):
        with store.busy():  # two first commands may each bring a model
            if _needs_first(store, model):
                history.activate(store, history.adopt_model(store, model), None, "The first model.")


def _needs_first(store: Store, model: ModelName) -> bool:
    with store.reading() as db:
        present = history.active_model(store, db) if history.activations(db) else None
        is_empty = not _live_readings(db)
    if present and model is not None:
        named = describe_model(model).folder
        if history.key_of(named) == present.key or encoder_key(named) == present.encoder:
            return False
        if not is_empty:
            raise UsageError(
                f"{store.folder}: the workspace uses the model {present.name}. Leave out --model, "
                f"or change it for all reports with `esglean retrain --model {model}`."
            )
    return not present or model is not None


def is_behind(store: Store) -> bool:
    with scores.viewing(store) as view:
        query = f"SELECT 1 FROM reports WHERE waiting UNION ALL SELECT 1 FROM {_UNUSED}"
        if view.db.execute(query).fetchone() or lacks_scores(view) or waiting_count(store):
            return True
        return bool(_lacking(store, view.model, _live_readings(view.db), view.db))


def newer_encoder(store: Store, subject: Subject = "reports") -> str | None:
    """The shipped model that this workspace builds on, if an upgrade has changed it."""
    with store.reading() as db:
        active, versions = history.model_in_use(store, db, subject), history.versions(store, db)
        used = {one.version for one in history.activations(db, subject)}
    seen = {one.encoder for one in versions if one.version in used}
    for base in versions:
        if active and base.encoder == active.encoder and base.origin == "shipped":
            key = _shipped_keys().get(base.name)
            return base.name if key and key not in seen else None
    return None


def catch_up(store: Store, password: str | None, workers: int | None, progress: Progress) -> None:
    with store.busy():
        model = history.present_model(store)
        score_library(store, model, progress)
        while waiting := _waiting(store):
            _read(store, waiting, model, password, workers, progress)
        settle(store, progress)


def settle(store: Store, progress: Progress) -> None:
    """All that follows from new readings."""
    with store.busy():
        learn_topics(store, progress)
        _sweep(store)
        merge_index(store)
        count_ahead(store)
        update_figures(store, progress)


def score_library(store: Store, model: ModelVersion, progress: Progress = silent) -> None:
    """Make the cache of `model` whole: vectors and scores for each read report, or each article."""
    if model.subject == "news":
        return tagging.tag_news(store, model, progress)
    with store.busy(), scores.editing_scores(store, model) as cached:
        with store.reading() as db:
            live = _live_readings(db)
        _forget_stale(cached, live)
        scorer, scored = Scorer(store, model), scores.scored_digests(cached)
        left = deque(_lacking(store, model, live, cached))
        total = len(left)

        def told(*_: object) -> None:
            progress("Scoring the library", total - len(left), total)

        while left:
            due = time.monotonic() + _COMMIT_SECONDS
            with scores.committing(cached):
                while left and time.monotonic() < due:
                    told()
                    if (reading := left[0]) in scored:
                        scorer.encoded(live[reading], reading, told)
                    else:
                        scorer.score(cached, reading, live[reading], told)
                    left.popleft()
            told()
        learn(store, model, cached, progress)


def switch_to(
    store: Store, model: ModelVersion, reviewer: str | None, reason: str, progress: Progress
) -> ModelVersion:
    """The present model stays in use until the whole library has the new one's scores."""
    with store.busy():
        present = history.present_model(store, model.subject)
        score_library(store, model, progress)
        history.activate(store, model, reviewer, reason)
        if model.subject == "news":
            tagging.forget_other_models(store, model, present)
        else:
            kept = {scores.scores_path(store, one) for one in (model, present)}
            for path in set(store.folder.glob("cache/*/scores-*.db")) - kept:
                with suppress(PermissionError):  # Windows, while it is read: it goes next time
                    scores.delete_scores(path)
            count_ahead(store)
    return history.find_version(store, model.version)


def go_back(
    store: Store,
    version: int | None,
    reviewer: str,
    progress: Progress,
    subject: Subject = "reports",
) -> ModelVersion:
    """A `version` that is named may be of either subject."""
    with store.busy():
        model = None if version is None else history.find_version(store, version)
        present = history.present_model(store, model.subject if model else subject)
        if not (model := model or history.previous_model(store, subject)):
            raise UsageError(
                f"The workspace uses its first model for {subject}, so there is none to go back to."
                + " For the model of news, add --news." * (subject != "news")
            )
        history.kept_folder(model)
        return switch_to(store, model, reviewer, f"Chosen over model {present.version}.", progress)


def sweep_if_idle(store: Store) -> None:
    with store.busy(wait=False) as is_mine:
        if is_mine:
            _sweep(store)


def admit(
    store: Store, id: int, report: Report, languages: Languages, scorer: Scorer, cached: Db
) -> None:
    """Store and score a reading, and only then make it the report's."""
    reading = store_reading(store, report, languages)
    with scores.committing(cached):
        scorer.score(cached, reading, digest_of(report.units))
    with carrying_over(store, report.sha256, reading) as db:
        db.execute(
            "UPDATE reports SET reading = ?, waiting = 0, error = NULL WHERE id = ?", (reading, id)
        )


def _read(
    store: Store,
    waiting: list[sqlite3.Row],
    model: ModelVersion,
    password: str | None,
    workers: int | None,
    progress: Progress,
) -> None:
    files, scorer = [store.folder / row["file"] for row in waiting], Scorer(store, model)
    with (
        scores.editing_scores(store, model) as cached,
        closing(read_ahead(files, password, workers)) as reads,
    ):
        for number, (row, read) in enumerate(zip(waiting, reads, strict=True), start=1):
            place = f" ({number} of {len(files)})" if files[1:] else ""
            told = titled(progress, f"{row['name']}{place}")
            try:
                if not (store.folder / row["file"]).is_file():
                    raise InputError(row["name"], NO_COPY)
                (report, languages), *others = read(told)
                if others:
                    raise InputError(row["name"], "it holds several reports. Name it .jsonl.")
                scorer.encoded(digest_of(report.units), report.units, told)
                admit(store, row["id"], _as_listed(report, row), languages, scorer, cached)
                learn(store, model, cached, relearn=False)
            except (InputError, MissingLanguageError) as error:
                problem = error.problem if isinstance(error, InputError) else str(error)
                log.debug("Could not read %s", row["name"], exc_info=True)
                with store.writing() as db:
                    db.execute(
                        "UPDATE reports SET waiting = 0, error = ? WHERE id = ?",
                        (problem, row["id"]),
                    )


def _as_listed(report: Report, row: sqlite3.Row) -> Report:
    return replace(report, source=row["name"], sha256=row["sha256"])


def _sweep(store: Store) -> None:
    with store.reading() as db:
        unused = db.execute(f"SELECT id, unit_count FROM {_UNUSED}").fetchall()
        live, model = _live_readings(db), history.active_model(store, db)
    with scores.editing_scores(store, model) as cached:
        _forget_stale(cached, live)
    digests = set(live.values())
    for path in store.folder.glob("cache/*/vectors/*"):
        if path.stem not in digests:
            discard(path)
    for path in store.folder.glob("files/*/.*.part*"):  # left by a killed process
        with suppress(FileNotFoundError):  # or still being copied, and just done
            if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                discard(path)
    for reading, unit_count in unused:
        purge_reading(store, reading, unit_count)


def _forget_stale(cached: Db, live: dict[int, str]) -> None:
    for reading, _ in scores.scored_digests(cached).items() - live.items():
        scores.forget_scores(cached, reading)


def _lacking(store: Store, model: ModelVersion, live: dict[int, str], cached: Db) -> list[int]:
    scored = scores.scored_digests(cached)
    encoded = {path.stem for path in vectors_path(store, model.encoder, "").parent.glob("*")}
    return [id for id, digest in live.items() if scored.get(id) != digest or digest not in encoded]


def _live_readings(db: Db) -> dict[int, str]:
    rows = db.execute("SELECT reading, digest FROM reports JOIN readings ON readings.id = reading")
    return dict(map(tuple, rows))


def _waiting(store: Store) -> list[sqlite3.Row]:
    with store.reading() as db:
        return db.execute("SELECT * FROM reports WHERE waiting ORDER BY id").fetchall()


@cache
def _shipped_keys() -> dict[str, str]:
    return {one.card.name: encoder_key(one.folder) for one in list_models()}
