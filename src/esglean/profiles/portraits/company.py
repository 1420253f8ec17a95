"""The parts of a company's profile. Each is worked out when first asked for, as the app needs."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from esglean.errors import UsageError
from esglean.profiles.comparison.building import compare
from esglean.profiles.comparison.choosing import choose
from esglean.profiles.comparison.measures import coverage
from esglean.profiles.comparison.notes import pending_notes, rough_notes
from esglean.profiles.portraits.groups import like_initiatives
from esglean.profiles.portraits.moves import Moves, deeds_share, moves_of
from esglean.profiles.portraits.peers import Neighbourhood
from esglean.profiles.portraits.records import (
    Changes,
    DistinctInitiative,
    InitiativeGroup,
    NewsIssue,
    Peer,
    SdgChance,
    SdgCount,
    TargetState,
)
from esglean.profiles.portraits.repeats import distinct
from esglean.profiles.portraits.targets import ALARMING, target_states
from esglean.report import Balance
from esglean.taxonomy import SDGS
from esglean.workspace.deeds import goals_by_report
from esglean.workspace.facade import Workspace
from esglean.workspace.summaries.records import ReportSummary


class CompanyParts:
    """`UsageError` says why a company has no profile."""

    def __init__(
        self,
        workspace: Workspace,
        company: str,
        year: int | str | None = None,
        mode: str | float | None = None,
    ) -> None:
        self._workspace, self._mode = workspace, mode
        known = workspace.news.company(company)  # which knows aliases and legal forms too
        if not known.report_count:
            raise UsageError(f"{known.name} has no report. Add one in the app or by `esglean add`.")
        self.comparison = compare(workspace, companies=known.name, year=year, mode=mode)
        if not self.comparison.rows:
            why = " ".join(f"{one.name}: {one.reason}" for one in self.comparison.left_out[:3])
            raise UsageError(f"There is no profile of {known.name}. {why}")
        (self.row,) = self.comparison.rows
        self._summary = workspace.summaries.counts(mode=mode)
        self._counts = self._summary.of(*(one.id for one in self.row.reports))
        self.since = max((one for one in self.row.years if one < self.row.year), default=None)

    @property
    def notes(self) -> list[str]:
        unsearched = self._workspace.figures.waiting_count()
        pending = pending_notes(self._summary, self._summary.unscored, unsearched)
        return [*self.row.notes, *rough_notes(self._summary, self.row.topics), *pending]

    def reports_of(self, *years: int | None) -> list[ReportSummary]:
        return [
            one
            for one in self._summary.reports
            if one.company == self.row.company and one.year and one.year in years
            if not one.problem
        ]

    @cached_property
    def balance(self) -> dict[str, Balance]:
        counts = self._counts if self._summary.has_kinds else {}
        return {topic: one.balance for topic, one in counts.items() if topic in self.row.topics}

    @cached_property
    def deeds(self) -> float | None:
        return deeds_share(self._counts.values())

    @cached_property
    def initiatives(self) -> list[DistinctInitiative]:
        """The latest first, and among those the newest and the surest."""
        reports = self.reports_of(*(one for one in self.row.years if one <= self.row.year))
        found = self._workspace.summaries.initiatives([one.id for one in reports], mode=self._mode)
        return sorted(
            distinct(reports, found), key=lambda one: (-one.last_year, -one.first_year, -one.score)
        )

    @cached_property
    def current(self) -> list[DistinctInitiative]:
        return [one for one in self.initiatives if one.last_year == self.row.year]

    @cached_property
    def new(self) -> list[DistinctInitiative]:
        return [one for one in self.current if one.first_year == self.row.year]

    @cached_property
    def continued(self) -> list[DistinctInitiative]:
        return [one for one in self.current if one.first_year < self.row.year]

    def serving(self, goal: int | None) -> list[DistinctInitiative]:
        return [one for one in self.current if goal in (one.sdgs or (None,))]

    @cached_property
    def dropped(self) -> list[DistinctInitiative]:
        return [one for one in self.initiatives if one.last_year == self.since]

    @cached_property
    def sdgs(self) -> list[SdgCount]:
        """The most served first, and those without a goal last."""
        served, new = (
            Counter(goal for one in its for goal in one.sdgs or (None,))
            for its in (self.current, self.new)
        )
        return [
            SdgCount(
                sdg=goal,
                initiatives=served[goal],
                rate=coverage(served[goal], self.row.length),
                new=new[goal] if self.since else None,
            )
            for goal in (*sorted(SDGS, key=lambda one: -served[one]), None)
            if served[goal]
        ]

    @cached_property
    def targets(self) -> list[TargetState]:
        return target_states(self._workspace, self.reports_of(self.since), self.row.reports)

    @cached_property
    def moves(self) -> Moves | None:
        """The quick part of `changes`."""
        if self.since is None:
            return None
        return moves_of(self._summary, self.row, self.reports_of(self.since))

    @cached_property
    def changes(self) -> Changes | None:
        if self.moves is None:
            return None
        return Changes(
            **self.moves._asdict(),
            targets=tuple(one for one in self.targets if one.status in ALARMING),
            new_initiatives=len(self.new),
            continued_initiatives=len(self.continued),
            dropped_initiatives=len(self.dropped),
        )

    @cached_property
    def neighbourhood(self) -> Neighbourhood:
        choice = choose(self._summary.reports, None, self.comparison.year, None, "all")
        return Neighbourhood(self._summary, choice.groups[0], self.row.company)

    @cached_property
    def similar(self) -> tuple[Peer, ...]:
        return self.neighbourhood.similar()

    @cached_property
    def theirs(self) -> dict[str, list[DistinctInitiative]]:
        """The initiatives of the similar companies."""
        reports = {one.company: self.neighbourhood.reports[one.company] for one in self.similar}
        ids = [one.id for its in reports.values() for one in its]
        found = self._workspace.summaries.initiatives(ids, mode=self._mode)
        return {company: distinct(its, found) for company, its in reports.items()}

    @cached_property
    def lacking(self) -> list[InitiativeGroup]:
        own = [place for one in self.initiatives for place in one.places]
        languages = {one.language for one in self.row.reports}
        readable = {one.id for one in self._summary.reports if one.language in languages}
        return like_initiatives(self._workspace._store, self.theirs, own, readable=readable)

    @cached_property
    def likely_sdgs(self) -> list[SdgChance]:
        ids = {one.id for its in self.neighbourhood.reports.values() for one in its}
        acts = self.neighbourhood.acts(goals_by_report(self._workspace._store, ids, self._mode))
        own = {one.sdg: one.initiatives for one in self.sdgs}
        return self.neighbourhood.likely_sdgs(acts, own)


def news_of(workspace: Workspace, companies: Sequence[str]) -> list[NewsIssue]:
    """Company by company, the issues with the most articles first."""
    in_news = {one.name for one in workspace.news.companies() if one.article_count}
    return [
        NewsIssue(
            company=company,
            issue=one.issue.code,
            articles=len(one.dates),
            disclosure=one.disclosure,
        )
        for company in companies
        if company in in_news
        for one in workspace.news.coverage(company, limit=0)
    ]


def no_initiatives(model: str) -> str:
    """Why there may be none."""
    return (
        f"The model {model} found no initiative, and none was drawn in a review. "
        "A data sheet often has none, and the lexical model does not look for them."
    )
