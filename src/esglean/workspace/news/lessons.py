"""What retraining learns from: the decisions on news, and a sample of the articles."""

import sqlite3
from collections import Counter
from collections.abc import Sequence

import numpy as np

from esglean.models.retrained import RETRAINED, learnt_decisions
from esglean.progress import Progress
from esglean.training.feedback.lessons import BACKGROUND_UNITS, Background, Lessons
from esglean.workspace import history
from esglean.workspace.database import Db, Store, listed
from esglean.workspace.news.records import NewsReadiness
from esglean.workspace.news.tagging import NewsView, encoded, tag_news, viewing_news
from esglean.workspace.news.verdicts import DECIDED, opinions_on
from esglean.workspace.records import ModelVersion


class NewsGatherer:
    """As `Gatherer` is for reports. Only while the store is `busy`."""

    def __init__(self, store: Store, model: ModelVersion, progress: Progress) -> None:
        self._store, self._model, self._codes = store, model, history.card_of(model).labels
        tag_news(store, model, progress)
        with viewing_news(store, model) as view:
            rows = view.db.execute(
                "SELECT id, wording FROM articles JOIN cache.tags USING (wording) ORDER BY wording"
            )
            self._wordings: dict[int, str] = dict(map(tuple, rows))

    def standing(self) -> list[sqlite3.Row]:
        with self._store.reading() as db:
            return self._usable(_standing(db))

    def named(self, ids: Sequence[str]) -> list[sqlite3.Row]:
        """These decisions, even if they have been taken back or overruled since."""
        query = f"{DECIDED} AND decisions.id IN (SELECT value FROM json_each(?))"
        with self._store.reading() as db:
            return self._usable(db.execute(query, (listed(ids),)).fetchall())

    def lessons(self, decided: Sequence[sqlite3.Row]) -> Lessons:
        wordings = [self._wordings[row["article"]] for row in decided]
        return news_lessons(
            np.array([self._codes.index(row["issue"]) for row in decided]),
            np.array([int(row["answer"] == "accept") for row in decided]),
            np.array(wordings),
            *self._encoded(wordings),
        )

    def background(self) -> Background:
        # Being hashes, the first ones are an even sample.
        scores, vectors = self._encoded([*self._wordings.values()][:BACKGROUND_UNITS])
        return Background(scores, scores[:, :0], vectors)

    def _usable(self, rows: Sequence[sqlite3.Row]) -> list[sqlite3.Row]:
        """In the same order in every workspace."""
        known = (one for one in rows if one["article"] in self._wordings)
        usable = (one for one in known if one["issue"] in self._codes)
        return sorted(usable, key=lambda row: (self._wordings[row["article"]], row["issue"]))

    def _encoded(self, wordings: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        with viewing_news(self._store, self._model) as view:
            return encoded(view.db, wordings)


def news_lessons(
    issues: np.ndarray,
    answers: np.ndarray,
    articles: np.ndarray,
    scores: np.ndarray,
    vectors: np.ndarray,
) -> Lessons:
    """An article may have no company, or several. So each is held out by itself."""
    return Lessons(issues, answers, articles, articles, scores, scores[:, :0], vectors)


def news_readiness(view: NewsView) -> NewsReadiness:
    rows = [row for row in _standing(view.db) if row["issue"] in view.codes]
    learnt: list[str] = []
    if view.model and history.card_of(view.model).type == RETRAINED:
        learnt = learnt_decisions(history.kept_folder(view.model))
    return NewsReadiness(
        decisions=len(rows),
        articles=len({row["article"] for row in rows}),
        changes=len({row["id"] for row in rows}.symmetric_difference(learnt)),
        can_be_checked=max(Counter(row["issue"] for row in rows).values(), default=0) > 1,
    )


def _standing(db: Db) -> list[sqlite3.Row]:
    return [one.answers[-1] for one in opinions_on(db).values() if one.answers]
