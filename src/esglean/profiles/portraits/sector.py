"""The parts of a sector's profile. Every company counts alike, however long its reports are."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from statistics import fmean, median

import numpy as np

from esglean.errors import UsageError
from esglean.profiles.comparison.building import compare
from esglean.profiles.comparison.measures import ENOUGH_PEERS, coverage
from esglean.profiles.comparison.notes import pending_notes, rough_notes
from esglean.profiles.comparison.records import ComparedCompany, ComparedFigure, ComparedTopic
from esglean.profiles.portraits.groups import like_initiatives
from esglean.profiles.portraits.moves import moves_of
from esglean.profiles.portraits.phrases import earlier_value
from esglean.profiles.portraits.records import (
    DistinctInitiative,
    InitiativeGroup,
    SectorFigure,
    SectorSdg,
    SectorTopic,
    TargetState,
)
from esglean.profiles.portraits.repeats import distinct
from esglean.profiles.portraits.targets import ALARMING, target_states
from esglean.taxonomy import SDGS
from esglean.workspace.deeds import goals_by_report
from esglean.workspace.details import checked_details
from esglean.workspace.facade import Workspace
from esglean.workspace.summaries.records import ReportSummary, Summary

MOST_READ = 50  # companies whose words are read. Counts are of all.
_LEADERS, _FOREMOST = 5, 3


class SectorParts:
    """`UsageError` says why a sector has no profile."""

    def __init__(
        self,
        workspace: Workspace,
        sector: str,
        year: int | str | None = None,
        mode: str | float | None = None,
    ) -> None:
        self._workspace, self._mode = workspace, mode
        if not checked_details(sector=sector).sector:
            raise UsageError("The sector's name is empty. `esglean list` shows the sectors.")
        self.comparison = compare(workspace, sector=sector, year=year, mode=mode)
        self.name, self.rows = self.comparison.sector or sector, self.comparison.rows
        if not self.rows:
            why = " ".join(f"{one.name}: {one.reason}" for one in self.comparison.left_out[:3])
            why = why or "Each company counts for the sector of its latest report."
            raise UsageError(f"There is no profile of the sector {self.name}. {why}")

    @cached_property
    def read(self) -> list[ComparedCompany]:
        chosen = {row.company for row in _spread(sorted(self.rows, key=lambda row: row.length))}
        return [row for row in self.rows if row.company in chosen]

    @property
    def years(self) -> list[int]:
        return sorted({year for row in self.rows for year in row.years})

    def leaders(self, topic: str) -> list[ComparedCompany]:
        """The companies that say the most on it."""
        found = [row for row in self.rows if row.topics[topic].passages]
        return sorted(found, key=lambda row: -row.topics[topic].coverage)[:_LEADERS]

    def foremost(self, row: ComparedCompany) -> list[str]:
        """The topics that a company says the most on."""
        cells = sorted(row.topics.values(), key=lambda cell: -cell.coverage)[:_FOREMOST]
        return [cell.topic for cell in cells if cell.reported]

    def having(self, metric: str) -> list[ComparedCompany]:
        """Companies with a value, the highest first."""
        found = [row for row in self.rows if row.figures[metric].value is not None]
        return _spread(sorted(found, key=lambda row: -(row.figures[metric].value or 0)))

    @property
    def notes(self) -> list[str]:
        notes, count = [], len(self.rows)
        if count <= ENOUGH_PEERS:
            only = f"{count} companies" if count > 1 else "one company"
            notes.append(f"Too few companies: this describes {only}, not a whole sector.")
        if len(years := {row.year for row in self.rows}) > 1:
            notes.append(f"Each company is in its latest year, from {min(years)} to {max(years)}.")
        if len(self.read) < count:
            notes.append(
                f"Initiatives, targets and news are read from {len(self.read)} of the {count:,} "
                "companies, spread evenly by the length of their reports."
            )
        unsearched = self._workspace.figures.waiting_count()
        notes += rough_notes(self._summary, self.comparison.topics)
        return [*notes, *pending_notes(self._summary, self._summary.unscored, unsearched)]

    @cached_property
    def topics(self) -> dict[str, SectorTopic]:
        return {
            topic: _topic([row.topics[topic] for row in self.rows])
            for topic in self.comparison.topics
        }

    @cached_property
    def figures(self) -> dict[str, SectorFigure]:
        return {
            metric: _figure([row.figures[metric] for row in self.rows], one.unit)
            for metric, one in self.comparison.metrics.items()
        }

    @cached_property
    def initiatives(self) -> dict[str, list[DistinctInitiative]]:
        ids = [one.id for row in self.read for one in row.reports]
        found = self._workspace.summaries.initiatives(ids, mode=self._mode)
        return {row.company: distinct(row.reports, found) for row in self.read}

    @cached_property
    def sdgs(self) -> list[SectorSdg]:
        """Those that the most companies act on first."""
        unread = [row for row in self.rows if row.company not in self.initiatives]
        ids = {one.id for row in unread for one in row.reports}
        by_report = goals_by_report(self._workspace._store, ids, self._mode) if ids else {}
        served = {
            row.company: sum((by_report[one.id] for one in row.reports), Counter[int]())
            for row in unread
        } | {
            company: Counter(goal for one in its for goal in one.sdgs)
            for company, its in self.initiatives.items()
        }
        found = [
            SectorSdg(
                sdg=goal,
                companies=tuple(row.company for row in self.rows if served[row.company][goal]),
                initiatives=sum(served[row.company][goal] for row in self.read),
                rate=fmean(coverage(served[row.company][goal], row.length) for row in self.read),
            )
            for goal in SDGS
        ]
        found = [one for one in found if one.companies]
        return sorted(found, key=lambda one: (-len(one.companies), -one.rate))

    @cached_property
    def shared(self) -> list[InitiativeGroup]:
        reports = [one for row in self.read for one in row.reports]
        usual = Counter(one.language for one in self._summary.reports).most_common(1)[0][0]
        readable = {one.id for one in reports if one.language == usual}
        return like_initiatives(self._workspace._store, self.initiatives, (), 2, readable)

    @cached_property
    def comparable(self) -> list[ComparedCompany]:
        """Those of the companies read that have an earlier year."""
        return [row for row in self.read if row.years[0] < row.year]

    def target_changes(self, row: ComparedCompany) -> list[TargetState]:
        states = target_states(self._workspace, self._before(row), row.reports)
        return [one for one in states if one.status in ALARMING]

    def doubts(self, row: ComparedCompany) -> tuple[str, ...]:
        """Why a comparable company's two years may not be so."""
        return moves_of(self._summary, row, self._before(row)).notes

    def _before(self, row: ComparedCompany) -> list[ReportSummary]:
        wanted = row.company, max(year for year in row.years if year < row.year), None
        reports = self._summary.reports
        return [one for one in reports if (one.company, one.year, one.problem) == wanted]

    @cached_property
    def _summary(self) -> Summary:
        return self._workspace.summaries.counts(mode=self._mode)


def _spread(rows: Sequence[ComparedCompany]) -> list[ComparedCompany]:
    """All, or as many as may be read, spread evenly from the first to the last."""
    steps = np.linspace(0, len(rows) - 1, min(MOST_READ, len(rows)))
    return [rows[round(step)] for step in steps.tolist()]


def _topic(cells: Sequence[ComparedTopic]) -> SectorTopic:
    low, middle, high = np.percentile([one.coverage for one in cells], [25, 50, 75]).tolist()
    reporting = [one for one in cells if one.reported]
    deeds = [one.deeds / one.passages for one in reporting if one.deeds is not None]
    changes = [one.change for one in cells if one.change is not None]
    return SectorTopic(
        topic=cells[0].topic,
        reporting=len(reporting),
        low=low,
        median=middle,
        high=high,
        deeds=fmean(deeds) if deeds else None,
        change=median(changes) if changes else None,
    )


def _figure(cells: Sequence[ComparedFigure], unit: str) -> SectorFigure:
    values = [one.value for one in cells if one.value is not None]
    changes = [one.change for one in cells if one.change is not None]
    if unit == "percent":
        pairs = ((one.value, earlier_value(one)) for one in cells)
        changes = [value - earlier[1] for value, earlier in pairs if value is not None and earlier]
    return SectorFigure(
        metric=cells[0].metric,
        companies=len(values),
        low=min(values, default=None),
        median=median(values) if values else None,
        high=max(values, default=None),
        compared=len(changes),
        change=median(changes) if changes else None,
    )
