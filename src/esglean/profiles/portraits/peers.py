"""A company among the others: which are similar, and the goals that it is likely to act on."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from esglean.models.arithmetic import unit_length
from esglean.profiles.comparison.choosing import Member
from esglean.profiles.comparison.measures import ENOUGH_PEERS, coverage
from esglean.profiles.portraits.outlook import ENOUGH_OTHERS, FEWEST_OTHERS, outlook
from esglean.profiles.portraits.records import Peer, SdgChance
from esglean.taxonomy import SDGS
from esglean.wording import counted
from esglean.workspace.summaries.records import Counts, ReportSummary, Summary

MOST_SIMILAR = 10
_LEAST_PULL = 0.01
_TALK = [Counts._fields.index(kind) for kind in ("target", "statement")]


class Neighbourhood:
    """`members` are all companies of the library, each in one year, with `company` among them."""

    def __init__(self, summary: Summary, members: Sequence[Member], company: str) -> None:
        self._summary, self._members = summary, members
        self._at = [one.company for one in members].index(company)
        self._others = np.arange(len(members)) != self._at
        sector = members[self._at].sector
        self._in_sector = np.array([bool(sector) and one.sector == sector for one in members])
        self._in_sector &= self._others
        self._counts = np.array([summary.counts[one.places[one.year]].sum(0) for one in members])
        self.reports: dict[str, list[ReportSummary]] = {
            one.company: [summary.reports[at] for at in one.places[one.year]] for one in members
        }

    def similar(self) -> tuple[Peer, ...]:
        """The nearest of its sector. Where those are too few, the nearest of any make them up."""
        lengths = np.array([sum(one.length for one in its) for its in self.reports.values()])
        # Roots, so that one topic that fills both reports does not decide alone.
        roots = np.sqrt(coverage(self._counts[..., 0], lengths[:, None]))
        roots = unit_length(roots)
        likeness = (roots @ roots[self._at]).clip(0, 1)
        order = [at for at in np.lexsort((-likeness, ~self._in_sector)) if self._others[at]]
        count = min(max(int(self._in_sector.sum()), ENOUGH_PEERS), MOST_SIMILAR)
        return tuple(
            Peer(
                company=self._members[at].company,
                sector=self._members[at].sector,
                year=self._members[at].year,
                likeness=round(float(likeness[at]), 4),
                same_sector=bool(self._in_sector[at]),
            )
            for at in order[:count]
        )

    def talk(self) -> np.ndarray:
        """Passages of targets and statements, by company and topic. Without kinds, all passages."""
        has_kinds = self._summary.has_kinds
        return np.asarray(self._counts[..., _TALK if has_kinds else [0]].sum(axis=2))

    def acts(self, goals: Mapping[int, Counter[int]]) -> np.ndarray:
        """By company and goal, whether it has an initiative. `goals` are by report."""
        served = [{goal for one in its for goal in goals[one.id]} for its in self.reports.values()]
        return np.array([[goal in its for goal in SDGS] for its in served])

    def likely_sdgs(self, acts: np.ndarray, own: Mapping[int | None, int]) -> list[SdgChance]:
        """The likeliest first. `own` counts its initiatives, which are shown but never used."""
        talk, others, topics = self.talk(), self._others, list(self._summary.topics)
        if not acts[others].any():
            return []
        found = None
        if others.sum() >= FEWEST_OTHERS:
            found = outlook(talk[others], acts[others], self._in_sector[others], talk[self._at])
        acting, peers = acts[self._in_sector].sum(axis=0).tolist(), int(self._in_sector.sum())
        chances = [
            SdgChance(
                sdg=goal,
                chance=round(float(found.chances[at]), 4) if found else None,
                base_rate=acting[at] / peers if peers else None,
                acting=acting[at],
                because=_strongest(topics, found.pulls[:, at]) if found else (),
                initiatives=own.get(goal, 0),
            )
            for at, goal in enumerate(SDGS)
        ]
        return sorted(chances, key=lambda one: (-(one.chance or 0), -one.acting))

    @property
    def sector_size(self) -> int:
        """Without the company itself."""
        return int(self._in_sector.sum())

    def similar_notes(self) -> Iterator[str]:
        peers, others = self.sector_size, int(self._others.sum())
        if not others:
            yield "Too few peers: there is no other company to compare its initiatives with."
        elif peers < ENOUGH_PEERS:
            has = f"its sector has {_others(peers)}"
            cure = "Companies that cover topics most like it make up the number."
            yield (
                f"Too few peers: {has if self._members[self._at].sector else 'it has no sector'}. "
                f"{cure if others > peers else 'Add reports of more companies.'}"
            )

    def goal_notes(self) -> Iterator[str]:
        others = int(self._others.sum())
        if 0 < others < FEWEST_OTHERS:
            yield f"Too few peers: {FEWEST_OTHERS} other companies are needed for likely SDGs."
        elif 0 < others < ENOUGH_OTHERS:
            yield f"The likely SDGs are rough: they are learnt from only {_others(others)}."
        if 0 < self.sector_size < ENOUGH_PEERS:
            yield f"The base rate is rough: it rests on {counted(self.sector_size, 'peer')}."


def _strongest(topics: Sequence[str], pulls: np.ndarray) -> tuple[str, ...]:
    return tuple(topics[at] for at in np.argsort(-pulls)[:2] if pulls[at] >= _LEAST_PULL)


def _others(count: int) -> str:
    return f"{count or 'no'} other {'companies' if count > 1 else 'company'}"
