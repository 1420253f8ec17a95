"""The words behind the counts."""

from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np

from esglean.workspace.database import Db, listed
from esglean.workspace.initiatives import reviewed_initiatives
from esglean.workspace.library import entries_by_reading
from esglean.workspace.readings import id_range, passage_id, place_of
from esglean.workspace.scores import SCALE, View
from esglean.workspace.summaries.counting import counted_topics
from esglean.workspace.summaries.labels import KIND_NAMES, Labels, Reading, labels_of
from esglean.workspace.summaries.records import Excerpt, InitiativeSummary
from esglean.workspace.summaries.shelf import shelved
from esglean.workspace.verdicts import verdicts_between

_KINDS = (*KIND_NAMES, None)


def excerpts(
    view: View, reports: Collection[int], topics: Sequence[str], limit: int | None
) -> dict[tuple[int, str], list[Excerpt]]:
    found = {}
    for report, reading, labels in _labelled(view, reports, topics):
        best = [_best(labels, row)[:limit] for row in range(len(topics))]
        words = _words(view.db, {passage_id(reading.id, one) for its in best for one in its})
        for row, (topic, places) in enumerate(zip(topics, best, strict=True)):
            scores, accepted = (
                one[row, places].tolist() for one in (labels.scores, labels.accepted)
            )
            found[report, topic] = [
                Excerpt(
                    (id := passage_id(reading.id, place)),
                    report,
                    *words[id],
                    _KINDS[labels.kinds[place]],
                    None if score < 0 else score / SCALE,
                    is_accepted,
                )
                for place, score, is_accepted in zip(places, scores, accepted, strict=True)
            ]
    return found


def initiatives(view: View, reports: Collection[int]) -> dict[int, list[InitiativeSummary]]:
    found: dict[int, list[InitiativeSummary]] = {}
    topics = counted_topics(view)
    for report, reading, labels in _labelled(view, reports, topics):
        entry = entries_by_reading(view, [reading.id])[reading.id]
        verdicts = verdicts_between(view.db, *id_range(reading.id))
        standing = [
            one
            for one in reviewed_initiatives(view, entry, verdicts)
            if not one.verdict or one.verdict.accepted
        ]
        words = _words(view.db, {id for one in standing for id in one.passages})
        found[report] = []
        for one in standing:
            places = list(map(place_of, one.passages))
            held = np.where(labels.holds[:, places], labels.scores[:, places], -2).max(axis=1)
            rows = np.argsort(-held, kind="stable")[: np.count_nonzero(held > -2)]
            found[report].append(
                InitiativeSummary(
                    report=report,
                    passages=one.passages,
                    page=words[one.passages[0]][0],
                    page_label=words[one.passages[0]][1],
                    text=" ".join(words[id][2] for id in one.passages),
                    topics=tuple(topics[row] for row in rows),
                    sdgs=one.sdgs,
                    score=one.score,
                    accepted=one.verdict is not None,
                )
            )
    return found


def _labelled(
    view: View, reports: Collection[int], topics: Sequence[str]
) -> Iterator[tuple[int, Reading, Labels]]:
    rules = [view.flagging.rule(topic) for topic in topics]
    for report, reading, _ in shelved(view):
        if reading and report.id in reports:
            yield report.id, reading, labels_of(view, reading, topics, rules)


def _best(labels: Labels, row: int) -> list[int]:
    """Accepted passages first, then by score."""
    places = np.flatnonzero(labels.holds[row])
    order = np.lexsort((-labels.scores[row, places], ~labels.accepted[row, places]))
    return list(places[order].tolist())


def _words(db: Db, passages: Iterable[int]) -> dict[int, tuple[int | None, str | None, str]]:
    rows = db.execute(
        "SELECT id, page, json_extract(layout, '$[0]'), text FROM units "
        "WHERE id IN (SELECT value FROM json_each(?))",
        (listed(passages),),
    )
    return {id: (page, label, text) for id, page, label, text in rows}
