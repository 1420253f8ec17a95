"""Which scores are flagged, under the workspace's mode and targets."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from esglean.evaluation.tradeoff import cut_for_recall
from esglean.models.modes import BALANCED, SCALE, Point
from esglean.training.feedback.remaining import expected_chances
from esglean.workspace.history import card_of
from esglean.workspace.recall.aims import point_of, standing_aims

if TYPE_CHECKING:
    from esglean.workspace.scores import View

LEVELS = np.arange(SCALE + 1) / SCALE
# Two more columns, for the recall mode: the sum of a unit's scores, and its best topic's number.
TOTAL, FIRST = ":total", ":first"


class Rule(NamedTuple):
    """`Point.flagged` for one topic, in whole numbers. `place` is the topic's on the card."""

    least: int
    least_total: int = 0
    place: int = -1

    def flags(self, numbers: np.ndarray, column: Callable[[str], np.ndarray]) -> np.ndarray:
        """`column` gives another column, for the same units."""
        if not self.least_total:
            return np.asarray(numbers >= self.least)
        reach = (numbers >= self.least) | (column(FIRST) == self.place)
        return np.asarray(reach & (column(TOTAL) >= self.least_total))


class Expected(NamedTuple):
    """For each of the LEVELS: the units that have that score, and how many are likely relevant."""

    units: np.ndarray
    relevant: np.ndarray


def whole(threshold: float) -> int:
    """The lowest stored score that reaches it."""
    return int(np.ceil(round(threshold * SCALE, 6)))


def unit_columns(scores: np.ndarray) -> dict[str, np.ndarray]:
    totals = scores.sum(axis=1, dtype=np.int64).clip(max=SCALE)
    return {TOTAL: totals.astype("<u2"), FIRST: scores.argmax(axis=1).astype("<u2")}


class Flagging:
    """For one view. Whatever reads whole columns is remembered between views."""

    def __init__(self, view: "View", mode: str | float | None) -> None:
        self._view = view
        self.aims = standing_aims(view.db)
        chosen = self.aims.get(None)
        self.point = point_of(chosen, view.card) if mode is None else view.card.point(mode)
        self.targets = {
            topic: aim.recall
            for topic, aim in self.aims.items()
            if topic in view.card.topics and topic and aim.recall
        }
        self._rules: dict[str, Rule] = {}

    @property
    def is_default(self) -> bool:
        """Whether the counts that were cached with the scores hold."""
        return self.point.mode == BALANCED and not self.targets

    def rule(self, topic: str) -> Rule:
        if topic not in self._rules:
            cut = self._cut_for_target(topic) if topic in self.targets else None
            self._rules[topic] = Rule(whole(cut)) if cut else self.rule_at(self.point, topic)
        return self._rules[topic]

    def rule_at(self, point: Point, topic: str) -> Rule:
        if point.mode == BALANCED:
            return Rule(whole(self._view.card.thresholds[topic]))
        summed = card_of(self._view.model).topics  # the user's own topics stand alone
        if point.unit_threshold and topic in summed:
            return Rule(whole(point.threshold), whole(point.unit_threshold), summed.index(topic))
        return Rule(whole(point.threshold))

    def flags(self, topic: str, passages: np.ndarray, rule: Rule | None = None) -> np.ndarray:
        """For passages in rising order."""
        column = partial(self._view.numbers_of, passages=passages)
        return (rule or self.rule(topic)).flags(column(topic), column)

    def counts(self, topic: str, readings: Sequence[int]) -> list[int]:
        """How many units of each reading are flagged, whatever was decided."""
        view, rule = self._view, self.rule(topic)
        known = _counts_by_digest(view.column_key(topic), topic, rule)
        digests = [view.digests.get(reading) for reading in readings]
        lacking = [one for one, its in zip(readings, digests, strict=True) if its not in known]
        for reading, column in view.columns(topic, lacking) if lacking else ():
            flags = rule.flags(column, partial(self._column, reading))
            known[view.digests[reading]] = int(flags.sum())
        return [known.get(digest, 0) for digest in digests]

    def expected(self, topic: str, rules: Sequence[Rule] = ()) -> list[Expected]:
        """Over the whole library, then over what each of the `rules` flags in it.

        A decided passage counts as it was decided, and the decisions recalibrate the others.
        """
        units, accepted = self._decided(topic)
        numbers = self._view.numbers_of(topic, units, unscored=-1)
        units, accepted, numbers = (one[numbers >= 0] for one in (units, accepted, numbers))
        chances = expected_chances(LEVELS, numbers / SCALE, accepted)
        found = []
        for rule in (Rule(0), *rules):
            kept = self.flags(topic, units, rule)
            decided, yes = (_by_level(numbers[rows]) for rows in (kept, kept & accepted))
            if rule.least_total:
                counts = self.levels(topic, rule)
            else:
                counts = self.levels(topic) * (np.arange(len(LEVELS)) >= rule.least)
            found.append(Expected(counts, yes + (counts - decided).clip(0) * chances))
        return found

    def levels(self, name: str, rule: Rule | None = None) -> np.ndarray:
        """How many of the library's units have each of the LEVELS in a column."""
        view = self._view
        slot = _slot(view.column_key(name), name, rule, self._library_key)
        if not slot:
            counts = np.zeros(len(LEVELS), np.int64)
            for reading, column in view.columns(name, self._library):
                kept = (
                    column[rule.flags(column, partial(self._column, reading))] if rule else column
                )
                counts += _by_level(kept)
            slot.append(counts)
        return np.asarray(slot[0])

    def _cut_for_target(self, topic: str) -> float | None:
        """None while no report has scores for the topic."""
        view, target = self._view, self.targets[topic]
        answers = view.db.execute(
            "SELECT count(*), total(unit), total(unit * (answer = 'accept')) FROM verdicts "
            "WHERE question = 'topic' AND topic = ?",
            (topic,),
        ).fetchone()
        slot = _slot(view.column_key(topic), topic, target, self._library_key, *answers)
        if not slot:
            relevant = self.expected(topic)[0].relevant
            slot.append(cut_for_recall(LEVELS, target, relevant) if relevant.any() else 0.0)
        return float(slot[0]) or None

    def _decided(self, topic: str) -> tuple[np.ndarray, np.ndarray]:
        rows = self._view.db.execute(
            "SELECT unit, answer = 'accept' FROM verdicts WHERE question = 'topic' AND topic = ? "
            "AND EXISTS (SELECT 1 FROM reports WHERE reading = unit >> 20) ORDER BY +unit",
            (topic,),
        )
        units, answers = np.array(list(map(tuple, rows)), np.int64).reshape(-1, 2).T
        return units, answers > 0

    def _column(self, reading: int, name: str) -> np.ndarray:
        return dict(self._view.columns(name, [reading]))[reading]

    @cached_property
    def _library(self) -> list[int]:
        rows = self._view.db.execute("SELECT reading FROM reports WHERE reading NOTNULL ORDER BY 1")
        return [reading for (reading,) in rows if reading in self._view.digests]

    @cached_property
    def _library_key(self) -> int:
        return hash(tuple((one, self._view.digests[one]) for one in self._library))


def _by_level(numbers: np.ndarray) -> np.ndarray:
    return np.bincount(numbers, minlength=len(LEVELS))


# Their keys are hashes of all that the values follow from, so nothing here goes stale.
@lru_cache(maxsize=256)
def _counts_by_digest(model: str, topic: str, rule: Rule) -> dict[str | None, int]:
    return {}


@lru_cache(maxsize=256)  # 80 kB each at most
def _slot(*key: object) -> list[np.ndarray | float]:
    return []
