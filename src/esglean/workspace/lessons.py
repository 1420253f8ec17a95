"""What retraining learns from: decisions, and a sample of the library, with their vectors."""

import json
import sqlite3
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from esglean.progress import Progress
from esglean.training.feedback.lessons import BACKGROUND_UNITS, KIND, Background, Lessons
from esglean.workspace.database import Store, listed
from esglean.workspace.history import card_of
from esglean.workspace.readings import passage_id, place_of, reading_of
from esglean.workspace.records import ModelVersion
from esglean.workspace.scoring import Scorer
from esglean.workspace.vectors import load_encoded, vectors_path

# A report without a company stands for one of its own. The order is the same in every workspace.
_DECIDED = """
SELECT decisions.id, unit, question, topic, answer, value,
    coalesce(companies.key, sha256) AS company, sha256 || ' ' || coalesce(page, unit) AS page
FROM ({}) JOIN decisions ON number = decision JOIN units ON units.id = unit
JOIN reports ON reading = unit >> 20 LEFT JOIN companies ON companies.id = company
WHERE question IN ('topic', 'kind') ORDER BY sha256, unit, question, topic
"""
_STANDING = "SELECT unit, decision FROM verdicts"
_NAMED = """
SELECT unit, number AS decision FROM decisions JOIN placements USING (anchor)
WHERE id IN (SELECT value FROM json_each(?)) AND (whole OR answer = 'accept')
"""


class Gatherer:
    """Reads through the encoder of `model`. Only while the store is `busy`."""

    def __init__(self, store: Store, model: ModelVersion, progress: Progress) -> None:
        self._store, self._encoder, self._card = store, model.encoder, card_of(model)
        self._scorer, self._progress = Scorer(store, model), progress
        with store.reading() as db:
            rows = db.execute(
                "SELECT reading, digest, unit_count FROM reports "
                "JOIN readings ON readings.id = reading ORDER BY sha256"
            )
            self._readings = {row["reading"]: row for row in rows}

    def standing(self) -> list[sqlite3.Row]:
        """The decisions that count now, on the topics and kinds that the model gives."""
        return self._decided(_STANDING)

    def named(self, ids: Sequence[str]) -> list[sqlite3.Row]:
        """These decisions, even if they have been taken back or overruled since."""
        return self._decided(_NAMED, listed(ids))

    def lessons(self, decided: Sequence[sqlite3.Row]) -> Lessons:
        topics, kinds = self._card.topics, self._card.kinds
        questions, answers = zip(
            *(
                (topics.index(row["topic"]), int(row["answer"] == "accept"))
                if row["question"] == "topic"
                else (KIND, kinds.index(json.loads(row["value"])))
                for row in decided
            ),
            strict=True,
        )
        return Lessons(
            np.array(questions),
            np.array(answers),
            *(np.array([row[name] for row in decided]) for name in ("company", "page")),
            *self._encoded([row["unit"] for row in decided], "Reading the decisions"),
        )

    def background(self) -> Background:
        readings = list(self._readings)
        starts = np.cumsum([0, *(row["unit_count"] for row in self._readings.values())])
        count = min(starts[-1], BACKGROUND_UNITS)
        drawn = np.sort(np.random.default_rng(0).choice(starts[-1], count, replace=False))
        owners = np.searchsorted(starts, drawn, side="right") - 1
        pairs = zip(owners.tolist(), (drawn - starts[owners]).tolist(), strict=True)
        passages = [passage_id(readings[owner], place) for owner, place in pairs]
        return Background(*self._encoded(passages, "Sampling the library"))

    def _decided(self, source: str, *values: object) -> list[sqlite3.Row]:
        with self._store.reading() as db:
            rows = db.execute(_DECIDED.format(source), values).fetchall()
        card = self._card
        return [
            row
            for row in rows
            if reading_of(row["unit"]) in self._readings
            and (row["topic"] in card.topics or json.loads(row["value"]) in card.kinds)
        ]

    def _encoded(self, passages: Sequence[int], stage: str) -> list[np.ndarray]:
        """Their topics, kinds and vectors. What the cache lacks is encoded again."""
        parts, done = [], 0
        for reading, its in groupby(passages, reading_of):
            places, digest = list(map(place_of, its)), self._readings[reading]["digest"]
            if part := load_encoded(vectors_path(self._store, self._encoder, digest), places):
                parts.append((part.topics, part.kinds, part.vectors))
            else:
                whole = self._scorer.encoded(digest, reading, self._progress)
                parts.append((whole.topics[places], whole.kinds[places], whole.vectors[places]))
            done += len(places)
            self._progress(stage, done, len(passages))
        return [np.concatenate(column) for column in zip(*parts, strict=True)]
