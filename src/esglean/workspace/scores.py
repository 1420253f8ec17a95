"""The cheap part of the cache: one model's scores, in a database of their own.

A new model's are written beside those in use, so that a switch is instant and never half done.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from esglean.models.card import Card
from esglean.models.modes import SCALE as SCALE  # scores are whole numbers here
from esglean.report import ReportWarning
from esglean.taxonomy.definitions import TopicDefinition
from esglean.training.feedback.remaining import histogram
from esglean.workspace.columns import remembered_numbers
from esglean.workspace.connections import attach, code_of, connect, patiently
from esglean.workspace.database import Db, Store, listed
from esglean.workspace.history import active_model, card_of
from esglean.workspace.own.definitions import own_definitions
from esglean.workspace.readings import passage_id, warnings_json
from esglean.workspace.recall.flagging import Flagging, unit_columns, whole
from esglean.workspace.records import ModelVersion
from esglean.workspace.vectors import Encoded, cache_of, initiatives_json

RANKED_FROM = 200  # lower scores are too many to index, and are read from the columns
BEST, KIND = ":best", ":kind"  # two more columns: a unit's highest score, and its kind's number
OWN_THRESHOLD = 0.3  # of the user's own topics

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_OWN_HEADS = """CREATE TABLE IF NOT EXISTS cache.own_heads (
    topic TEXT PRIMARY KEY, key TEXT, definition TEXT, head BLOB)"""
_TABLES = f"""
CREATE TABLE IF NOT EXISTS cache.scored (
    reading INTEGER PRIMARY KEY, digest TEXT, findings INTEGER, warnings TEXT, initiatives TEXT);
CREATE TABLE IF NOT EXISTS cache.columns (
    reading INTEGER, name TEXT, numbers BLOB, PRIMARY KEY (reading, name));
CREATE TABLE IF NOT EXISTS cache.tallies (
    topic TEXT, reading INTEGER, flagged INTEGER, histogram BLOB,
    PRIMARY KEY (topic, reading)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS cache.ranked (
    topic TEXT, score INTEGER, unit INTEGER, PRIMARY KEY (topic, score DESC, unit)) WITHOUT ROWID;
{_OWN_HEADS};
"""


@dataclass(frozen=True)
class View:
    """One moment of the workspace: its rows, and as `cache` the scores of the model in use.

    `card` is the model's, with the user's `own` topics added.
    """

    store: Store
    db: Db
    model: ModelVersion
    card: Card
    mode: str | float | None = None  # in place of the workspace's
    own: Mapping[str, TopicDefinition] = field(default_factory=dict)

    def columns(self, name: str, readings: Iterable[int]) -> Iterator[tuple[int, np.ndarray]]:
        """For each of the readings that is scored, a number for each of its units."""
        rows = self.db.execute(
            "SELECT reading, numbers FROM cache.columns "
            "WHERE name = ? AND reading IN (SELECT value FROM json_each(?))",
            (name, listed(readings)),
        )
        return ((reading, np.frombuffer(numbers, "<u2")) for reading, numbers in rows)

    def numbers_at(self, reading: int, places: Sequence[int]) -> dict[str, list[int]]:
        """Every column of one reading, for some of its units."""
        query = "SELECT name, numbers FROM cache.columns WHERE reading = ?"
        rows = self.db.execute(query, (reading,)).fetchall()
        joined = np.frombuffer(b"".join(numbers for _, numbers in rows), "<u2")
        table = joined.reshape(len(rows), -1)[:, places].tolist()
        return dict(zip((name for name, _ in rows), table, strict=True))

    def numbers_of(self, name: str, passages: np.ndarray, unscored: int = 0) -> np.ndarray:
        """One column, for passages in rising order."""
        key, fetch = self.column_key(name), partial(self.columns, name)
        return remembered_numbers(key, name, passages, self.digests, fetch, unscored)

    def column_key(self, name: str) -> str:
        """A hash of what gave the column's numbers. All that is remembered of it hangs on this."""
        if (topic := name.partition(":")[0]) not in self.own:
            return self.model.key
        head = self.db.execute(
            "SELECT key, (SELECT count(*) FROM cache.tallies WHERE topic = ?1) "
            "FROM cache.own_heads WHERE topic = ?1",
            (topic,),
        ).fetchone()
        return " ".join(map(str, (self.model.key, *(head or ()))))

    @cached_property
    def flagging(self) -> Flagging:
        return Flagging(self, self.mode)

    @cached_property
    def digests(self) -> dict[int, str]:
        return dict(map(tuple, self.db.execute("SELECT reading, digest FROM cache.scored")))


@contextmanager
def viewing(store: Store, mode: str | float | None = None) -> Iterator[View]:
    with store.reading() as db:
        model = active_model(store, db)
        # An older cache lacks the own topics' heads.
        checks = "SELECT 1 FROM cache.ranked LIMIT 0", _OWN_HEADS
        attach_cache(db, scores_path(store, model), _TABLES, *checks)
        db.execute("BEGIN")
        own = own_definitions(db)
        yield View(store, db, model, _with_topics(card_of(model), list(own)), mode, own)


def attach_cache(db: Db, path: Path | None, tables: str, *checks: str) -> None:
    """An empty one if it is missing or damaged: then nothing is scored until it is rebuilt."""
    if path and path.exists():
        try:
            attach(db, path, "cache")
            for check in checks:
                db.execute(check)
            return
        except sqlite3.DatabaseError as error:
            # One that is only out of reach must not pass for a library without findings.
            if code_of(error) not in (*_DAMAGED, sqlite3.SQLITE_ERROR) and path.exists():
                raise
    if len(db.execute("PRAGMA database_list").fetchall()) > 1:
        db.execute("DETACH cache")
    db.executescript(f"ATTACH ':memory:' AS cache; {tables}")


def scores_path(store: Store, model: ModelVersion) -> Path:
    return cache_of(store, model.encoder) / f"scores-{model.key}.db"


def editing_scores(store: Store, model: ModelVersion) -> closing[Db]:
    return closing(open_cache(scores_path(store, model), _TABLES))


def open_cache(path: Path, tables: str) -> Db:
    """Only while the store is `busy`. A damaged file is started afresh."""
    try:
        return _prepared(path, tables)
    except sqlite3.DatabaseError as error:
        if code_of(error) not in _DAMAGED:
            raise
        delete_scores(path)
        return _prepared(path, tables)


def delete_scores(path: Path) -> None:
    """The database first: if Windows refuses because it is open, its log must stay too."""
    for suffix in ("", "-wal", "-shm"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def scored_digests(cache: Db) -> dict[int, str]:
    return dict(map(tuple, cache.execute("SELECT reading, digest FROM scored")))


@contextmanager
def committing(cache: Db) -> Iterator[None]:
    with cache:
        cache.execute("BEGIN IMMEDIATE")
        yield


def write_scores(
    cache: Db,
    card: Card,
    reading: int,
    digest: str,
    encoded: Encoded,
    warnings: Sequence[ReportWarning],
) -> None:
    """Within `committing`."""
    scores = np.rint(encoded.topics.astype(np.float64) * SCALE).astype("<u2")
    columns = dict(zip(card.topics, scores.T, strict=True))
    flagged = {topic: int((one >= _threshold(card, topic)).sum()) for topic, one in columns.items()}
    others = {BEST: scores.max(axis=1)} | unit_columns(scores)
    if card.kinds:
        others[KIND] = encoded.kinds.argmax(axis=1).astype("<u2")
    summary = sum(flagged.values()), warnings_json(warnings), initiatives_json(encoded.initiatives)
    cache.execute("INSERT INTO scored VALUES (?, ?, ?, ?, ?)", (reading, digest, *summary))
    cache.executemany(
        "INSERT INTO columns VALUES (?, ?, ?)",
        [(reading, name, one.tobytes()) for name, one in (columns | others).items()],
    )
    for topic, column in columns.items():
        _index(cache, topic, reading, column, flagged[topic])


def write_own_column(cache: Db, topic: str, reading: int, scores: np.ndarray) -> None:
    """Within `committing`."""
    column = np.rint(scores.astype(np.float64) * SCALE).astype("<u2")
    cache.execute("INSERT INTO columns VALUES (?, ?, ?)", (reading, topic, column.tobytes()))
    _index(cache, topic, reading, column, int((column >= round(OWN_THRESHOLD * SCALE)).sum()))


def forget_column(cache: Db, name: str) -> None:
    """Within `committing`."""
    cache.execute(
        "DELETE FROM columns WHERE reading IN (SELECT reading FROM scored) AND name = ?", (name,)
    )
    for table in ("tallies", "ranked"):
        cache.execute(f"DELETE FROM {table} WHERE topic = ?", (name,))


def forget_scores(cache: Db, reading: int) -> None:
    with committing(cache):
        rows = cache.execute("SELECT name, numbers FROM columns WHERE reading = ?", (reading,))
        for name, numbers in rows.fetchall():
            ranks = _ranks(name, reading, np.frombuffer(numbers, "<u2"))
            cache.executemany("DELETE FROM ranked WHERE (topic, score, unit) = (?, ?, ?)", ranks)
            cache.execute("DELETE FROM tallies WHERE topic = ? AND reading = ?", (name, reading))
        for table in ("columns", "scored"):
            cache.execute(f"DELETE FROM {table} WHERE reading = ?", (reading,))


def _with_topics(card: Card, own: list[str]) -> Card:
    thresholds = card.thresholds | dict.fromkeys(own, OWN_THRESHOLD)
    return replace(card, topics=[*card.topics, *own], thresholds=thresholds) if own else card


def _index(cache: Db, topic: str, reading: int, column: np.ndarray, flagged: int) -> None:
    counts = histogram(column / SCALE).astype("<u4").tobytes()
    cache.execute("INSERT INTO tallies VALUES (?, ?, ?, ?)", (topic, reading, flagged, counts))
    cache.executemany("INSERT INTO ranked VALUES (?, ?, ?)", _ranks(topic, reading, column))


def _threshold(card: Card, topic: str) -> int:
    """The lowest score that `Card.flagged` flags."""
    return whole(card.thresholds[topic])


def _ranks(topic: str, reading: int, column: np.ndarray) -> list[tuple[str, int, int]]:
    places = np.flatnonzero(column >= RANKED_FROM)
    pairs = zip(column[places].tolist(), places.tolist(), strict=True)
    return [(topic, score, passage_id(reading, place)) for score, place in pairs]


def _prepared(path: Path, tables: str) -> Db:
    path.parent.mkdir(parents=True, exist_ok=True)
    sqlite3.connect(path).close()
    db = connect(path)
    try:
        patiently(db, "PRAGMA journal_mode = WAL")
        db.executescript(
            "PRAGMA synchronous = NORMAL; PRAGMA cache_size = -131072; "
            "PRAGMA wal_autocheckpoint = 20000; "  # one report touches pages all over the index
            f"BEGIN; {tables.replace('cache.', '')} COMMIT;"
        )
    except sqlite3.DatabaseError:
        db.close()
        raise
    return db
