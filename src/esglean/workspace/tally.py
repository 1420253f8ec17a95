"""How far the review of each topic has come."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from esglean.training.feedback.remaining import BINS, estimate_remaining, histogram
from esglean.training.own.doubt import ROUGH_BELOW, widened
from esglean.workspace.records import Tally
from esglean.workspace.scope import Scope
from esglean.workspace.scores import SCALE, View

_UNSCORED = -1

Findings = dict[tuple[str, int], NDArray[np.uint8]]  # by topic and reading: a bit a unit


def tallies(view: View, scope: Scope) -> dict[str, Tally]:
    return {topic: _tally(view, scope, topic) for topic in scope.topics or view.card.topics}


def is_rough(view: View, topic: str) -> bool:
    query = "SELECT count(*) FROM verdicts WHERE question = 'topic' AND topic = ?"
    return topic in view.own and view.db.execute(query, (topic,)).fetchone()[0] < ROUGH_BELOW


def findings_of(view: View) -> Findings:
    """What the model flags, whatever was decided. The user's own topics are no part of it."""
    found, readings = {}, Scope.of(view).readings
    for topic in (one for one in view.card.topics if one not in view.own):
        rule = view.flagging.rule(topic)
        for reading, column in view.columns(topic, readings):
            found[topic, reading] = np.packbits(rule.flags(column, partial(_column, view, reading)))
    return found


def changed_findings(before: Findings, after: Findings) -> tuple[int, int]:
    """How many are new, and how many are gone."""
    pairs = [(before[key], after[key]) for key in before.keys() & after.keys()]
    return sum(_lacking(*pair) for pair in pairs), sum(_lacking(*pair[::-1]) for pair in pairs)


def _lacking(bits: NDArray[np.uint8], others: NDArray[np.uint8]) -> int:
    """How many that are set in `others` are not in `bits`."""
    return int(np.count_nonzero(np.unpackbits(others) > np.unpackbits(bits)))


def _column(view: View, reading: int, name: str) -> np.ndarray:
    return dict(view.columns(name, [reading]))[reading]


def _tally(view: View, scope: Scope, topic: str) -> Tally:
    readings = set(scope.readings)
    query = "SELECT reading, flagged, histogram FROM cache.tallies WHERE topic = ?"
    cached = [row for row in view.db.execute(query, (topic,)) if row[0] in readings]
    counts = np.frombuffer(b"".join(row[2] for row in cached), "<u4").reshape(-1, len(BINS) - 1)
    rows = view.db.execute(
        "SELECT unit, answer = 'accept', disputed FROM verdicts "
        f"WHERE question = 'topic' AND topic = ? AND {scope.holds('unit')} ORDER BY +unit",
        (topic,),
    )
    units, answers, disputed = np.array(list(map(tuple, rows)), np.int64).reshape(-1, 3).T
    numbers = view.numbers_of(topic, units, _UNSCORED)
    scores, accepted = numbers[numbers != _UNSCORED] / SCALE, answers[numbers != _UNSCORED] > 0
    unreviewed = (counts.sum(axis=0, dtype=np.int64) - histogram(scores)).clip(0)
    remaining, low, high = estimate_remaining(unreviewed, scores, accepted)
    if topic in view.own:
        low, high = widened(low, high, len(scores), int(unreviewed.sum()))
    flagging, flags = view.flagging, [row[1] for row in cached]
    if cached and not flagging.is_default:
        flags = flagging.counts(topic, scope.readings)
    reviewed_flags = flagging.flags(topic, units).sum() if cached else 0
    return Tally(
        accepted=int(answers.sum()),
        rejected=int(len(answers) - answers.sum()),
        disputed=int(disputed.sum()),
        flagged=int(sum(flags) - reviewed_flags),
        remaining=remaining,
        low=low,
        high=high,
        target=flagging.targets.get(topic),
        rough=is_rough(view, topic),
    )
