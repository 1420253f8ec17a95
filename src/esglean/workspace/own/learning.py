"""Keeping own topics' scores in step with their definitions, their decisions and the library.

A topic's head is cached beside the model's scores, under a hash of all that it was learnt from.
Its scores are columns like the model's, and are replaced in one transaction.
"""

import hashlib
import io
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from esglean.errors import ModelError
from esglean.progress import Progress, silent, tracked
from esglean.taxonomy.definitions import TopicDefinition
from esglean.workspace import scores
from esglean.workspace.database import Db, Store
from esglean.workspace.history import active_model
from esglean.workspace.own.definitions import own_definitions
from esglean.workspace.own.mixing import keyword_column
from esglean.workspace.readings import place_of, reading_of
from esglean.workspace.records import ModelVersion

if TYPE_CHECKING:
    from esglean.training.own.learner import TopicHead

MOST_DECISIONS = 5000  # the latest of a topic are learnt from
QUICK_UNITS = 100_000  # times the topics that are due. Up to here, learning needs no worker

_METHOD = 2  # a change of the learner must not leave old scores standing
_SAMPLED_READINGS = 24


@dataclass(frozen=True)
class _Due:
    """`readings` need scores: all of them if the head `is_stale`."""

    definition: TopicDefinition
    answers: Mapping[int, bool]
    key: str
    readings: list[int]
    is_stale: bool
    is_redefined: bool


def lacks_scores(view: scores.View) -> bool:
    """Whether the scores do not follow the present definitions and reports. Decisions aside."""
    return _has_removed(view) or bool(_due_in(view, relearn=False))


def learn_if_quick(store: Store) -> bool:
    """Unless other work is running. False if it is left for `update`, as in a large library."""
    with scores.viewing(store) as view:
        due = _due_in(view, relearn=True)
        if not due and not _has_removed(view):
            return True
        sizes = dict(map(tuple, view.db.execute("SELECT id, unit_count FROM readings")))
    if sum(sizes[reading] for one in due for reading in one.readings) > QUICK_UNITS:
        return False
    with store.busy(wait=False) as is_mine:
        try:
            if is_mine:
                learn_topics(store)
        except ModelError:  # the other topics can still be reviewed, and `update` says why
            return False
    return True


def learn_topics(store: Store, progress: Progress = silent) -> None:
    with store.busy():
        with store.reading() as db:
            model = active_model(store, db)
        with scores.editing_scores(store, model) as cache:
            learn(store, model, cache, progress)


def learn(
    store: Store,
    model: ModelVersion,
    cache: Db,
    progress: Progress = silent,
    *,
    relearn: bool = True,
) -> None:
    """While the store is `busy`. Without `relearn`, heads stay unless their definition changed."""
    with store.reading() as db:
        defined = own_definitions(db)
        for topic in _heads(cache).keys() - defined.keys():
            with scores.committing(cache):
                _forget(cache, topic)
        if not defined:
            return
        live = _live(db, cache)
        if not (due := _due(db, cache, live, relearn)):
            return
        from esglean.workspace.own.gathering import Library  # SciPy is slow to import

        library = Library(store, db, model, live, _sampled(live), partial(_matches, db, cache))
        for one in due:
            topic, stage = one.definition.id, f"Learning {one.definition.name}"
            with scores.committing(cache):
                if one.is_redefined:
                    _forget(cache, topic)
                if one.is_stale:
                    progress(stage, 0, len(one.readings))
                    _save_head(cache, one, library.fit(one.definition, one.answers))
                    scores.forget_column(cache, topic)
                head = load_head(cache, topic)
                assert head
                for reading in tracked(one.readings, len(one.readings), stage, progress):
                    chances = head.scores(*library.units(one.definition, reading))
                    scores.write_own_column(cache, topic, reading, chances)


def load_head(cache: Db, topic: str) -> "TopicHead | None":
    from esglean.training.own.learner import TopicHead

    row = cache.execute("SELECT head FROM own_heads WHERE topic = ?", (topic,)).fetchone()
    return TopicHead(**np.load(io.BytesIO(row[0]))) if row else None


def _save_head(cache: Db, due: _Due, head: "TopicHead") -> None:
    np.savez_compressed(packed := io.BytesIO(), **vars(head))
    row = due.definition.id, due.key, due.definition.as_json(), packed.getvalue()
    cache.execute("INSERT OR REPLACE INTO own_heads VALUES (?, ?, ?, ?)", row)


def _has_removed(view: scores.View) -> bool:
    return bool(_heads(view.db).keys() - view.own.keys())


def _due_in(view: scores.View, relearn: bool) -> list[_Due]:
    return _due(view.db, view.db, _live(view.db, view.db), relearn) if view.own else []


def _due(db: Db, cache: Db, live: Mapping[int, str], relearn: bool) -> list[_Due]:
    due, heads = [], _heads(cache)
    sample = [live[reading] for reading in _sampled(live)]
    for topic, definition in own_definitions(db).items() if live else ():
        known_key, known_definition = heads.get(topic, ("", ""))
        is_redefined = known_definition != definition.as_json()
        answers, key = {}, known_key
        if relearn or is_redefined:
            answers = _answers(db, topic, live)
            taught = [(live[reading_of(one)], place_of(one), yes) for one, yes in answers.items()]
            learnt_from = json.dumps([_METHOD, definition.as_json(), sample, taught])
            key = hashlib.sha256(learnt_from.encode()).hexdigest()[:16]
        rows = cache.execute("SELECT reading FROM tallies WHERE topic = ?", (topic,))
        done = {reading for (reading,) in rows} if key == known_key else set()
        if readings := [reading for reading in live if reading not in done]:
            due.append(_Due(definition, answers, key, readings, key != known_key, is_redefined))
    return due


def _heads(cache: Db) -> dict[str, tuple[str, str]]:
    rows = cache.execute("SELECT topic, key, definition FROM own_heads")
    return {topic: (key, definition) for topic, key, definition in rows}


def _live(db: Db, cache: Db) -> dict[int, str]:
    rows = db.execute(
        "SELECT reading, digest FROM reports JOIN readings ON readings.id = reading "
        "WHERE unit_count ORDER BY reading"
    )
    scored = scores.scored_digests(cache)
    return {reading: digest for reading, digest in rows if scored.get(reading) == digest}


def _sampled(live: Mapping[int, str]) -> list[int]:
    """By their digests, so that few new reports change the sample of a large library."""
    return sorted(live, key=live.__getitem__)[:_SAMPLED_READINGS]


def _answers(db: Db, topic: str, live: Mapping[int, str]) -> dict[int, bool]:
    rows = db.execute(
        "SELECT unit, answer = 'accept' FROM verdicts WHERE question = 'topic' AND topic = ? "
        "ORDER BY decision DESC",
        (topic,),
    )
    latest = [(unit, bool(yes)) for unit, yes in rows if reading_of(unit) in live]
    return dict(sorted(latest[:MOST_DECISIONS]))


def _matches(
    db: Db, cache: Db, definition: TopicDefinition, reading: int, count: int
) -> np.ndarray:
    """Sought once, and kept as a column."""
    from esglean.workspace.own.matching import Matcher

    place = reading, keyword_column(definition.id)
    query = "SELECT numbers FROM columns WHERE reading = ? AND name = ?"
    if row := cache.execute(query, place).fetchone():
        return np.frombuffer(row[0], "<u2") > 0
    found = Matcher(definition).in_reading(db, reading, count)
    cache.execute("INSERT INTO columns VALUES (?, ?, ?)", (*place, found.astype("<u2").tobytes()))
    return found


def _forget(cache: Db, topic: str) -> None:
    for name in (topic, keyword_column(topic)):
        scores.forget_column(cache, name)
    cache.execute("DELETE FROM own_heads WHERE topic = ?", (topic,))
