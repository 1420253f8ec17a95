"""`profile` and `sector_profile`."""

from typing import Any

from esglean.profiles.comparison.records import Comparison
from esglean.profiles.portraits.company import CompanyParts, news_of, no_initiatives
from esglean.profiles.portraits.records import Profile, SectorProfile
from esglean.profiles.portraits.sector import SectorParts
from esglean.progress import Progress, silent, tracked
from esglean.workspace.opening import AnyWorkspace, opening

_BEST_PASSAGES = 3


def profile(
    workspace: AnyWorkspace,
    company: str,
    *,
    year: int | str | None = None,
    mode: str | float | None = None,
) -> Profile:
    """What a company reports and does in `year`, or else in its latest, beside its peers.

    >>> [one.status for one in esglean.profile("study", "Alder Mills").targets]
    ['kept']
    """
    with opening(workspace) as opened:
        parts = CompanyParts(opened, company, year, mode)
        row, around = parts.row, parts.neighbourhood
        notes = [*parts.notes, *around.similar_notes(), *around.goal_notes()]
        if not parts.current:
            notes.append(no_initiatives(parts.comparison.model))
        best = parts.comparison.evidence(limit=_BEST_PASSAGES)
        return Profile(
            company=row.company,
            sector=row.sector,
            year=row.year,
            years=row.years,
            reports=row.reports,
            length=row.length,
            peer_count=row.peer_count,
            topics=row.topics,
            evidence={topic: tuple(best[row.company, topic]) for topic in row.topics},
            balance=parts.balance,
            figures=row.figures,
            initiatives=tuple(parts.initiatives),
            sdgs=tuple(parts.sdgs),
            targets=tuple(parts.targets),
            news=tuple(news_of(opened, [row.company])),
            changes=parts.changes,
            similar=parts.similar,
            lacking=tuple(parts.lacking),
            likely_sdgs=tuple(parts.likely_sdgs),
            notes=tuple(notes),
            **_about(parts.comparison),
        )


def sector_profile(
    workspace: AnyWorkspace,
    sector: str,
    *,
    year: int | str | None = None,
    mode: str | float | None = None,
    progress: Progress = silent,
) -> SectorProfile:
    """What a sector's companies report and do, each in `year` or else in its latest.

    >>> [one.company for one in esglean.sector_profile("study", "Banks").companies]
    ['Banque Céleste', 'Granite Bank']
    """
    with opening(workspace) as opened:
        parts = SectorParts(opened, sector, year, mode)
        read = tuple(row.company for row in parts.read)
        rows = tracked(parts.comparable, len(parts.comparable), "Comparing targets", progress)
        notes = parts.notes
        notes += (f"{row.company}: {one}" for row in parts.comparable for one in parts.doubts(row))
        if not any(parts.initiatives.values()):
            notes.append(no_initiatives(parts.comparison.model))
        return SectorProfile(
            sector=parts.name,
            year=parts.comparison.year,
            companies=parts.rows,
            read=read,
            topics=parts.topics,
            figures=parts.figures,
            sdgs=tuple(parts.sdgs),
            shared=tuple(parts.shared),
            targets=tuple(one for row in rows for one in parts.target_changes(row)),
            news=tuple(news_of(opened, read)),
            notes=tuple(notes),
            **_about(parts.comparison),
        )


def _about(comparison: Comparison) -> dict[str, Any]:
    same = {name: getattr(comparison, name) for name in ("metrics", "model", "mode")}
    return same | {"topic_names": comparison.topics, "left_out": comparison.left_out}
