"""The doubts that audits left for review. Whether one is answered follows from the log."""

import json
from collections.abc import Iterable
from dataclasses import asdict

import numpy as np

from esglean.errors import WorkspaceError
from esglean.storage import replacing
from esglean.workspace.database import Db, Store, listed
from esglean.workspace.passages import passages_by_id
from esglean.workspace.readings import reading_of
from esglean.workspace.records import QueuedDoubt, QueueItem
from esglean.workspace.scope import Scope
from esglean.workspace.scores import SCALE, View

DOUBTS_FILE = "doubts.json"
DOUBTS_FORMAT = 1

_Pair = tuple[int, str]  # a passage and a topic

_STANDING = """
SELECT unit, v.topic, id, (
    SELECT count(*) FROM placements p JOIN decisions d USING (anchor)
    WHERE p.unit = v.unit AND d.topic = v.topic AND d.answer = v.answer
    AND NOT EXISTS (SELECT 1 FROM decisions undo WHERE undo.undoes = d.id)
) > 1 FROM verdicts v JOIN decisions ON number = decision
WHERE v.question = 'topic' AND unit IN (SELECT value FROM json_each(?))
"""


def read_doubts(store: Store) -> list[QueuedDoubt]:
    path = store.folder / DOUBTS_FILE
    try:
        stored = json.loads(path.read_bytes())
        if (version := stored["format"]) > DOUBTS_FORMAT:
            raise WorkspaceError(f"{path}: format {version} is from a later esglean. Upgrade.")
        return [QueuedDoubt(**fields) for fields in stored["doubts"]]
    except FileNotFoundError:
        return []
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise WorkspaceError(
            f"{path}: it is damaged ({error!r}). Delete it, and audit again. No decision is lost."
        ) from error


def write_doubts(store: Store, doubts: Iterable[QueuedDoubt]) -> None:
    """Only while the store is `busy`."""
    ranked = sorted(doubts, key=lambda one: one.score if one.given else 1 - one.score)
    with replacing(store.folder / DOUBTS_FILE) as scratch:
        stored = {"format": DOUBTS_FORMAT, "doubts": list(map(asdict, ranked))}
        scratch.write_text(json.dumps(stored), encoding="utf-8")


def standing(db: Db, passages: Iterable[int]) -> tuple[dict[_Pair, str], set[_Pair]]:
    """The decisions that count on these passages, and where that answer was given twice."""
    rows = db.execute(_STANDING, (listed(set(passages)),)).fetchall()
    return (
        {(unit, topic): id for unit, topic, id, _ in rows},
        {(unit, topic) for unit, topic, _, is_repeated in rows if is_repeated},
    )


def waiting(view: View, scope: Scope) -> list[QueuedDoubt]:
    """Those whose decision still counts or, for a file's label, that nobody has decided."""
    readings = set(scope.readings)
    doubts = [
        one
        for one in read_doubts(view.store)
        if reading_of(one.passage) in readings and (one.topic in scope.topics or not scope.topics)
    ]
    decided, _ = standing(view.db, (one.passage for one in doubts))
    return [one for one in doubts if decided.get((one.passage, one.topic)) == one.decision]


def next_items(view: View, scope: Scope, limit: int) -> list[QueueItem]:
    doubts = waiting(view, scope)[:limit]
    passages = passages_by_id(view, {one.passage for one in doubts})
    return [
        QueueItem(
            passage=passages[one.passage],
            topic=one.topic,
            score=int(view.numbers_of(one.topic, np.array([one.passage]))[0]) / SCALE,
            doubt=one,
        )
        for one in doubts
    ]
