"""The topics and kinds of a reading's units, as arrays: `passages.py` for whole reports at once."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from esglean.taxonomy import KINDS
from esglean.workspace.database import listed
from esglean.workspace.history import card_of
from esglean.workspace.readings import id_range, place_of
from esglean.workspace.recall.flagging import FIRST, TOTAL, Rule, whole
from esglean.workspace.scores import KIND, View

KIND_NAMES = tuple(KINDS)
NO_KIND = len(KIND_NAMES)


class Reading(NamedTuple):
    id: int
    unit_count: int
    may_have_blanks: bool  # only a file of units can hold one without text


class Labels(NamedTuple):
    """A row for each topic and a column for each unit. A score is -1 where there is none.

    `kinds` has a place in `KIND_NAMES`, or `NO_KIND`, for each unit.
    """

    scores: np.ndarray
    holds: np.ndarray
    accepted: np.ndarray
    rejected: np.ndarray
    kinds: np.ndarray


def labels_of(view: View, reading: Reading, topics: Sequence[str], rules: Sequence[Rule]) -> Labels:
    others = (TOTAL, FIRST) if any(rule.least_total for rule in rules) else ()
    columns = _columns(view, reading.id, [*topics, KIND, *others])
    shape = len(topics), reading.unit_count
    scores, holds = np.full(shape, -1, np.int16), np.zeros(shape, bool)
    for row, (topic, rule) in enumerate(zip(topics, rules, strict=True)):
        if topic in columns:
            scores[row], holds[row] = (
                columns[topic],
                rule.flags(columns[topic], columns.__getitem__),
            )
    if reading.may_have_blanks:
        holds[:, _blanks(view, reading.id)] = False
    kinds = np.full(reading.unit_count, NO_KIND)
    if KIND in columns:
        kinds = np.array(list(map(_kind_number, view.card.kinds)))[columns[KIND]]
    accepted, rejected = np.zeros(shape, bool), np.zeros(shape, bool)
    verdicts = view.db.execute(
        "SELECT unit, question, topic, answer, value FROM verdicts WHERE unit BETWEEN ? AND ?",
        id_range(reading.id),
    )
    rows = {topic: row for row, topic in enumerate(topics)}
    for unit, question, topic, answer, value in verdicts:
        if question == "kind":
            kinds[place_of(unit)] = _kind_number(json.loads(value))
        elif question == "topic" and topic in rows:
            (accepted if answer == "accept" else rejected)[rows[topic], place_of(unit)] = True
    return Labels(scores, (holds | accepted) & ~rejected, accepted, rejected, kinds)


def lengths_of(view: View, readings: Iterable[Reading]) -> list[int]:
    """See `ReportSummary.length`."""
    card, lengths = card_of(view.model), []
    least = {topic: whole(card.thresholds[topic]) for topic in card.topics}
    for reading in readings:
        flagged = np.zeros(reading.unit_count, bool)
        for topic, column in _columns(view, reading.id, card.topics).items():
            flagged |= column >= least[topic]
        lengths.append(int(flagged.sum()))
    return lengths


def _columns(view: View, reading: int, names: Iterable[str]) -> dict[str, np.ndarray]:
    rows = view.db.execute(
        "SELECT name, numbers FROM cache.columns "
        "WHERE reading = ? AND name IN (SELECT value FROM json_each(?))",
        (reading, listed(names)),
    )
    return {name: np.frombuffer(numbers, "<u2") for name, numbers in rows}


def _blanks(view: View, reading: int) -> list[int]:
    rows = view.db.execute("SELECT id, text FROM units WHERE id BETWEEN ? AND ?", id_range(reading))
    return [place_of(id) for id, text in rows if not text.strip()]


def _kind_number(kind: str) -> int:
    return KIND_NAMES.index(kind) if kind in KIND_NAMES else NO_KIND
