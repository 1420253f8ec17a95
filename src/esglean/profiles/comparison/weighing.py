"""Each company's weights, from a materiality table."""

from collections.abc import Iterable, Sequence

import numpy as np

from esglean.errors import InputError
from esglean.wording import counted
from esglean.workspace.summaries.records import Materiality, ReportSummary
from esglean.workspace.words import letters_of


class Weights:
    """For each topic a company's own weight counts, else its sector's, else everyone's, else 0."""

    def __init__(self, table: Materiality | None, topics: Sequence[str]) -> None:
        self._table, self._topics = table, topics
        self._by_name: dict[str, dict[str, float]] = {}
        for topic, weight, whose in table.weights if table else ():
            self._by_name.setdefault(letters_of(whose or ""), {})[topic] = weight

    def of(self, company: str, sector: str | None) -> tuple[np.ndarray, str | None]:
        """Shares that add up to 1, or all 0, and what the user should know of them."""
        equal = np.full(len(self._topics), 1 / max(len(self._topics), 1))
        if not self._table:
            return equal, None
        given: dict[str, float] = {}
        for name in ("", sector or "", company):
            given |= self._by_name.get(letters_of(name), {})
        if not given:
            return equal, f"{self._table.name} has no weights for it, so all topics weigh the same."
        weights = np.array([given.get(topic, 0.0) for topic in self._topics])
        if not weights.any():
            return weights, f"{self._table.name} gives none of these topics a weight for it."
        return weights / weights.sum(), None

    def notes(self, reports: Iterable[ReportSummary]) -> list[str]:
        if not (table := self._table):
            return []
        names = {name for one in reports for name in (one.company, one.sector) if name}
        known = {"", *map(letters_of, names)}
        whose = dict.fromkeys(one.whose for one in table.weights if one.whose)
        strangers = [name for name in whose if letters_of(name) not in known]
        notes = list(table.warnings)
        if strangers:
            notes.append(f"The library has no sector or company named {', '.join(strangers)}.")
        if not table.kept_at and known.isdisjoint(self._by_name):
            raise InputError(table.name, f"none of its weights applies. {notes[-1]}")
        listed = {one.topic for one in table.weights}
        if unlisted := [topic for topic in self._topics if topic not in listed]:
            notes.append(f"It leaves out {counted(len(unlisted), 'topic')}: their weight is 0.")
        return [f"{table.name}: {note}" for note in notes]
