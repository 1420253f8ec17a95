"""A bounded sample of each side, so that the cost does not grow with the library."""

import hashlib
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from esglean.workspace.database import Store, listed
from esglean.workspace.drift.records import Shift
from esglean.workspace.drift.shift import Sample, measure_shift, read_places
from esglean.workspace.drift.sides import Shelved, Sides
from esglean.workspace.drift.terms import terms_of
from esglean.workspace.readings import passage_id
from esglean.workspace.scores import SCALE, View

MOST_NEW, MOST_OTHERS, MOST_REPORTS = 40, 40, 2

# The app asks again after every few decisions, which change no shift. The latest ones are kept,
# beside the model and the readings that they follow from.
_KEPT: WeakKeyDictionary[Store, tuple[object, dict[str, Shift]]] = WeakKeyDictionary()


class Sampler:
    """The same companies and reports for every topic, and on every run."""

    def __init__(self, view: View, sides: Sides) -> None:
        self._view = view
        new, old = _latest_readings(sides.new), _latest_readings(sides.reference)
        chosen = list(new)[:MOST_NEW]
        others = [company for company in old if company not in new][:MOST_OTHERS]
        self._groups = [(company, True, new[company]) for company in chosen]
        self._groups += [(one, False, old[one]) for one in chosen + others if one in old]
        self._terms: dict[int, frozenset[str]] = {}
        self.is_partial = len(self._readings()) < len(sides.new) + len(sides.reference)
        basis, kept = (view.model.key, self._groups), _KEPT.get(view.store)
        self._shifts = kept[1] if kept and kept[0] == basis else {}
        _KEPT[view.store] = basis, self._shifts

    def shift(self, topic: str) -> Shift:
        if topic not in self._shifts:
            threshold = self._view.card.thresholds[topic]
            self._shifts[topic] = measure_shift(self._samples(topic), threshold)
        return self._shifts[topic]

    def _samples(self, topic: str) -> list[Sample]:
        columns = dict(self._view.columns(topic, self._readings()))
        samples = []
        for company, is_new, readings in self._groups if columns else ():
            scores = np.concatenate([columns[one] for one in readings]) / SCALE
            ids = np.concatenate(
                [passage_id(one, 0) + np.arange(len(columns[one])) for one in readings]
            )
            passages = self._terms_of(ids[read_places(scores)].tolist())
            samples.append(Sample(company, is_new, scores, passages))
        return samples

    def _readings(self) -> list[int]:
        return [reading for *_, readings in self._groups for reading in readings]

    def _terms_of(self, passages: list[int]) -> list[frozenset[str]]:
        rows = self._view.db.execute(
            "SELECT id, text FROM units WHERE id IN (SELECT value FROM json_each(?))",
            (listed(one for one in passages if one not in self._terms),),
        )
        self._terms.update((passage, terms_of(text)) for passage, text in rows)
        return [self._terms[passage] for passage in passages]


def _latest_readings(reports: Sequence[Shelved]) -> dict[str, list[int]]:
    """By company, in an order that has nothing to do with name, size or date."""
    readings: dict[str, list[int]] = {}
    for report in sorted(reports, key=lambda one: (one.year or 0, one.added), reverse=True):
        readings.setdefault(report.company, []).append(report.reading)
    shuffled = sorted(readings, key=lambda company: hashlib.sha256(company.encode()).digest())
    return {company: readings[company][:MOST_REPORTS] for company in shuffled}
