"""The cache of news: what an encoder made of each text, and each model's scores and labels."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice, tee
from pathlib import Path
from typing import cast

import numpy as np

from esglean.classification.articles import chosen_issues, tag_articles
from esglean.models.arithmetic import bounded_logit
from esglean.models.card import Card, read_card
from esglean.models.catalogue import load_classifier
from esglean.models.protocol import NewsClassifier
from esglean.models.retrained import RETRAINED, read_head
from esglean.progress import Progress, tracked
from esglean.workspace import history
from esglean.workspace.database import Db, Store, listed
from esglean.workspace.news.records import joined
from esglean.workspace.records import ModelVersion
from esglean.workspace.scores import attach_cache, committing, open_cache
from esglean.workspace.vectors import cache_of

_ARTICLES_A_STEP = 64
_CANDIDATES = 3  # of an article's likeliest issues, which the queue may ask about
_TABLES = """
CREATE TABLE IF NOT EXISTS cache.tags (
    wording TEXT PRIMARY KEY, scores BLOB, vector BLOB, evidence BLOB);
CREATE TABLE IF NOT EXISTS cache.scored (
    model TEXT, wording TEXT, scores BLOB, PRIMARY KEY (model, wording)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS cache.labels (
    model TEXT, wording TEXT, issue TEXT, flagged INTEGER, margin REAL,
    PRIMARY KEY (model, wording, issue)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS cache.labels_by_margin ON labels (model, margin);
"""
_UNSCORED = """
FROM articles WHERE NOT EXISTS
(SELECT 1 FROM cache.scored WHERE model = ? AND scored.wording = articles.wording)
"""


@dataclass(frozen=True)
class NewsView:
    """One moment of the workspace's rows, with `cache`. Before any news, there is no `model`."""

    db: Db
    model: ModelVersion | None

    @property
    def key(self) -> str:
        return self.model.key if self.model else ""

    @property
    def codes(self) -> list[str]:
        return history.card_of(self.model).labels if self.model else []

    def unscored_count(self) -> int:
        return int(self.db.execute(f"SELECT count(*) {_UNSCORED}", (self.key,)).fetchone()[0])


@contextmanager
def viewing_news(store: Store, model: ModelVersion | None = None) -> Iterator[NewsView]:
    with store.reading() as db:
        model = model or history.model_in_use(store, db, "news")
        attach_cache(
            db,
            _path(store, model) if model else None,
            _TABLES,
            "SELECT 1 FROM cache.labels LIMIT 0",
        )
        db.execute("BEGIN")
        yield NewsView(db, model)


def tag_news(store: Store, model: ModelVersion, progress: Progress) -> None:
    """Make the cache of `model` whole. The encoder reads only the texts that it never saw."""
    with store.busy(), closing(open_cache(_path(store, model), _TABLES)) as cache:
        with viewing_news(store, model) as view:
            rows = view.db.execute(
                "SELECT wording, copy, wording IN (SELECT wording FROM cache.tags) "
                f"{_UNSCORED} GROUP BY wording ORDER BY copy",
                (model.key,),
            ).fetchall()
        seen = [wording for wording, _, is_seen in rows if is_seen]
        for start in range(0, len(seen), 16 * _ARTICLES_A_STEP):
            progress("Scoring the news", start, len(seen))
            with committing(cache):
                _score(cache, model, seen[start : start + 16 * _ARTICLES_A_STEP])
        if unseen := {wording: copy for wording, copy, is_seen in rows if not is_seen}:
            _read(store, cache, model, unseen, progress)


def encoded(db: Db, wordings: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The base model's scores and vectors, a row for each."""
    rows = db.execute(
        "SELECT scores, vector FROM json_each(?) JOIN tags ON wording = value ORDER BY key",
        (listed(wordings),),
    ).fetchall()
    scores = np.array([np.frombuffer(row["scores"], "<f4") for row in rows])
    return scores, np.array([np.frombuffer(row["vector"], "<f2") for row in rows])


def forget_other_models(store: Store, *kept: ModelVersion) -> None:
    with closing(open_cache(_path(store, kept[0]), _TABLES)) as cache, committing(cache):
        for table in ("scored", "labels"):
            query = f"DELETE FROM {table} WHERE model NOT IN (SELECT value FROM json_each(?))"
            cache.execute(query, (listed(one.key for one in kept),))


def _read(
    store: Store, cache: Db, model: ModelVersion, copies: dict[str, int], progress: Progress
) -> None:
    classifier = cast(NewsClassifier, load_classifier(history.base_folder(model)))
    with store.reading() as db:
        query = "SELECT title, body FROM copies WHERE id = ?"
        rows = (db.execute(query, (copy,)).fetchone() for copy in copies.values())
        # One that was removed meanwhile has no text, and must get no scores.
        present = ((wording, row) for wording, row in zip(copies, rows, strict=True) if row)
        ahead, behind = tee(present)
        tagged = zip(
            tag_articles(classifier, (joined(*row) for _, row in ahead)), behind, strict=True
        )
        counted = tracked(tagged, len(copies), "Labelling the news", progress)
        while step := list(islice(counted, _ARTICLES_A_STEP)):
            with committing(cache):
                for one, (wording, _) in step:
                    arrays = (one.scores, "<f4"), (one.vector, "<f2"), (one.evidence, "<u4")
                    blobs = (np.asarray(array, kind).tobytes() for array, kind in arrays)
                    cache.execute("INSERT INTO tags VALUES (?, ?, ?, ?)", (wording, *blobs))
                _score(cache, model, [wording for _, (wording, _) in step])


def _score(cache: Db, model: ModelVersion, wordings: Sequence[str]) -> None:
    card, (scores, vectors) = history.card_of(model), encoded(cache, wordings)
    if card.type == RETRAINED:
        scores = read_head(history.kept_folder(model)).topics(scores, vectors)
    base = read_card(history.base_folder(model))
    for wording, row in zip(wordings, scores, strict=True):
        its = model.key, wording
        cache.execute("INSERT INTO scored VALUES (?, ?, ?)", (*its, row.astype("<f4").tobytes()))
        labels = [(*its, *label) for label in labels_of(row, base)]
        cache.executemany("INSERT INTO labels VALUES (?, ?, ?, ?, ?)", labels)


def labels_of(scores: np.ndarray, card: Card) -> list[tuple[str, bool, float]]:
    """The flagged and the likeliest issues, each with its distance from its threshold."""
    thresholds = np.array([card.thresholds[code] for code in card.labels])
    margins = bounded_logit(scores.astype(np.float64)) - bounded_logit(thresholds)
    flagged, likeliest = chosen_issues(scores, card), np.argsort(-margins)[:_CANDIDATES]
    return [
        (code, code in flagged, abs(float(margins[place])))
        for place, code in enumerate(card.labels)
        if code in flagged or place in likeliest
    ]


def _path(store: Store, model: ModelVersion) -> Path:
    return cache_of(store, model.encoder) / "news.db"
