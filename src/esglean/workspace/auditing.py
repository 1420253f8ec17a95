"""Auditing a workspace's decisions, and queueing the doubts for review."""

import sqlite3
from collections.abc import Collection, Iterable, Sequence
from os import PathLike

from esglean.errors import UsageError
from esglean.models.catalogue import ModelName
from esglean.progress import Progress
from esglean.storage import user_path
from esglean.training.audit import confident, files
from esglean.training.audit.decisions import held_out
from esglean.training.audit.records import Audit, Doubt, noise_of
from esglean.workspace import doubts
from esglean.workspace.database import Store
from esglean.workspace.file_doubts import queue_doubts_of
from esglean.workspace.history import active_model
from esglean.workspace.lessons import Gatherer
from esglean.workspace.passages import passages_by_id
from esglean.workspace.readings import reading_of
from esglean.workspace.records import QueuedDoubt
from esglean.workspace.scores import viewing
from esglean.workspace.topics import chosen_topics

_OTHERS = {"company": "other companies", "report": "other reports", "page": "other pages"}
_Names = str | Iterable[str] | None


def audit(
    store: Store,
    labelled: str | PathLike[str] | None,
    topics: _Names,
    model: ModelName,
    languages: _Names,
    progress: Progress,
) -> Audit:
    if labelled is not None:
        file = user_path(labelled)
        with store.reading() as db:
            chosen = chosen_topics(db, topics)
        found = files.audit(
            file, topics=chosen, model=model, languages=languages, progress=progress
        )
        return queue_doubts_of(store, file, found)
    if model is not None or languages:
        raise UsageError(
            "A model and languages can be chosen only for a labelled file. Leave them out: "
            "a workspace's decisions are audited with its own model."
        )
    with store.busy():
        with store.reading() as db:
            chosen, present = chosen_topics(db, topics), active_model(store, db)
        gatherer = Gatherer(store, present, progress)
        found = _audited(store, gatherer, gatherer.standing(), chosen, progress)
    if not any(one.yes for one in found.noise.values()):
        raise UsageError(
            "There is nothing to audit yet. A topic needs both accepted and rejected passages: "
            "review some more."
        )
    return found


def without_doubted(
    store: Store, gatherer: Gatherer, decided: Sequence[sqlite3.Row], progress: Progress
) -> list[sqlite3.Row]:
    """Only while the store is `busy`. Those left out wait in the queue."""
    found = _audited(store, gatherer, decided, (), progress)
    doubted = {(one.passage, one.topic) for one in found.doubts}
    if kept := [row for row in decided if (row["unit"], row["topic"]) not in doubted]:
        return kept
    raise UsageError(f"{store.folder}: the audit doubts every decision. Retrain with all of them.")


def _audited(
    store: Store,
    gatherer: Gatherer,
    decided: Sequence[sqlite3.Row],
    topics: Collection[str],
    progress: Progress,
) -> Audit:
    """Its doubts take the place of the last audit's, on these topics."""
    on_topics = [row for row in decided if row["question"] == "topic"]
    rows = [row for row in on_topics if row["topic"] in topics or not topics]
    if not rows:
        return Audit(doubts=(), noise={}, method="")
    stored, lessons = doubts.read_doubts(store), gatherer.lessons(rows)
    held = held_out(
        lessons, [reading_of(row["unit"]) for row in rows], gatherer.background(), progress
    )
    ranked = confident.ranked(held.given, held.scores, held.doubts).tolist()
    with viewing(store) as view:
        passages = passages_by_id(view, {rows[row]["unit"] for row, _ in ranked})
        _, confirmed = doubts.standing(view.db, passages)
    # An answer to a file's doubt was a second look already.
    confirmed |= {(one.passage, one.topic) for one in stored if one.file}
    found, queued = [], []
    for place, column in ranked:
        row, score = rows[place], round(float(held.scores[place, column]), 4)
        if (row["unit"], row["topic"]) in confirmed:
            continue
        passage = passages[row["unit"]]
        shared = {"passage": passage.id, "topic": row["topic"], "decision": row["id"]}
        shared |= {"given": row["answer"] == "accept", "score": score}
        entry, unit = passage.report, passage.unit
        found.append(
            Doubt(
                **shared, text=unit.text, report=entry.name, company=entry.company, page=unit.page
            )
        )
        reason = (
            f"Taught only by the decisions on {_OTHERS[held.by]}, the model scores it {score:.2f}."
        )
        queued.append(QueuedDoubt(**shared, reason=reason))
    others = [one for one in stored if one.file or (topics and one.topic not in topics)]
    doubts.write_doubts(store, others + queued)
    names = dict(zip(lessons.question.tolist(), (row["topic"] for row in rows), strict=True))
    noise = noise_of(held.given, held.scores, held.known, held.checked)
    return Audit(
        doubts=tuple(found),
        noise={names[column]: noise[column] for column in sorted(names)},
        method=f"Each decision is scored by the model as retrained on {_OTHERS[held.by]}.",
        queued=len(queued),
    )
