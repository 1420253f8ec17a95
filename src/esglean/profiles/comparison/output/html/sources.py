"""The passages behind a company's cells, in any of its years."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from esglean.workspace.facade import Workspace
from esglean.workspace.summaries.records import Excerpt

CompanyYear = tuple[str, int]


class Source(NamedTuple):
    """The `best` of the `total` passages of one company, year and topic."""

    company: str
    year: int
    topic: str
    total: int
    best: list[Excerpt]


class Sources:
    def __init__(self, workspace: Workspace, mode: str | None = None) -> None:
        self._summaries, self._mode = workspace.summaries, mode
        self._summary = self._summaries.counts(mode=mode)
        self._columns = {topic: place for place, topic in enumerate(self._summary.topics)}
        self._places: dict[CompanyYear, list[int]] = {}
        for place, one in enumerate(self._summary.reports):
            if one.company and one.year and not one.problem:
                self._places.setdefault((one.company, one.year), []).append(place)
        self.files = {one.id: one.name for one in self._summary.reports}

    def totals(self, whose: CompanyYear, topics: Sequence[str]) -> list[int]:
        counts = self._summary.counts[self._places.get(whose, []), :, 0].sum(axis=0).tolist()
        return [counts[self._columns[topic]] if topic in self._columns else 0 for topic in topics]

    def of(
        self, wanted: Iterable[CompanyYear], topics: Sequence[str], limit: int
    ) -> Iterator[Source]:
        reports = self._summary.reports
        ids = {one: [reports[place].id for place in self._places.get(one, ())] for one in wanted}
        every = [id for its in ids.values() for id in its]
        found = self._summaries.excerpts(every, topics, limit=limit, mode=self._mode)
        for whose, its in ids.items():
            for topic, total in zip(topics, self.totals(whose, topics), strict=True):
                best = [one for id in its for one in found.get((id, topic), ())]
                best.sort(key=lambda one: (not one.accepted, -(one.score or 0)))
                yield Source(*whose, topic, total, best[:limit])
