"""Which companies are compared, from which reports, against whom, and what is left out."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import get_args

from esglean.errors import UsageError
from esglean.profiles.comparison.records import LeftOut, Peers
from esglean.wording import did_you_mean
from esglean.workspace.details import checked_details
from esglean.workspace.summaries.records import ReportSummary
from esglean.workspace.words import encodable, letters_of

_key = lru_cache(maxsize=4096)(letters_of)


@dataclass(frozen=True, slots=True)
class Member:
    """A company in one `year`. `places` has, for every year, its reports' places in the summary."""

    company: str
    sector: str | None
    year: int
    places: dict[int, list[int]]
    other_sectors: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Choice:
    """`groups` hold the peer group of each company that is `shown`. Some are of one alone.

    `company_count` is of all in the library that could be peers.
    """

    groups: list[list[Member]]
    shown: list[str]
    company_count: int
    sector: str | None
    year: int | None
    peers: Peers
    left_out: list[LeftOut]
    sectors: tuple[str, ...]
    years: tuple[int, ...]


def choose(
    reports: Sequence[ReportSummary],
    sector: str | None,
    year: int | str | None,
    companies: str | Iterable[str] | None,
    peers: Peers,
) -> Choice:
    if peers not in get_args(Peers):
        raise UsageError(f"Unknown peers '{peers}'. Use one of: {', '.join(get_args(Peers))}.")
    asked = checked_details(None, year, sector)
    sectors = {_key(one.sector): one.sector for one in reversed(reports) if one.sector}
    years = sorted({one.year for one in reports if one.year}, reverse=True)
    sector = asked.sector and find_name(asked.sector, sectors.values(), "sector")
    if asked.year and asked.year not in years:
        listed = f"Its years are: {', '.join(map(str, years))}." if years else "None has a year."
        raise UsageError(f"The library has no report of {asked.year}. {listed}")
    filed: dict[str, list[int]] = {}
    for place, report in enumerate(reports):
        if report.company:
            filed.setdefault(report.company, []).append(place)
    typed = [companies] if isinstance(companies, str) else companies or ()
    named = {find_name(one, filed, "company") for one in typed if one.strip()}
    members, wanted, left_out = [], set(), []
    for company, places in filed.items():
        its = [reports[place] for place in places]
        its_sectors = list(dict.fromkeys(sectors[_key(one.sector)] for one in its if one.sector))
        its_sector = next(iter(its_sectors), None)
        by_year: dict[int, list[int]] = {}
        for place, report in zip(reversed(places), reversed(its), strict=True):
            if report.year and not report.problem:
                by_year.setdefault(report.year, []).insert(0, place)
        if (latest := asked.year or max(by_year, default=0)) in by_year:
            members.append(Member(company, its_sector, latest, by_year, (*its_sectors[1:],)))
        if named and company not in named:
            continue
        if sector and its_sector != sector:
            if named or not its_sector:
                cure = f"Its sector is {its_sector}." if its_sector else _lacks("sector", its[0])
                left_out.append(LeftOut(name=company, report=None, reason=cure))
            continue
        wanted.add(company)
        left_out += _unusable(its)
        if asked.year and all(one.year != asked.year for one in its):
            reason = f"It has no report of {asked.year}."
            left_out.append(LeftOut(name=company, report=None, reason=reason))
    nameless = [one for one in reports if not one.company and not named]
    left_out += _unusable(
        one
        for one in nameless
        if not (sector and one.sector) or sectors[_key(one.sector)] == sector
    )
    peers = "all" if peers == "sector" and not sectors else peers
    return Choice(
        groups=_groups(members, wanted, peers),
        shown=[one.company for one in members if one.company in wanted],
        company_count=len(members),
        sector=sector,
        year=asked.year,
        peers=peers,
        left_out=left_out,
        sectors=tuple(sectors[key] for key in sorted(sectors)),
        years=tuple(years),
    )


def find_name(typed: str, known: Collection[str], noun: str, holder: str = "The library") -> str:
    """In any case, and with or without accents and punctuation."""
    if typed in known:
        return typed
    names, key = {_key(name): name for name in known}, _key(typed)
    if key in names:
        return names[key]
    listed = f" It has: {', '.join(sorted(names.values()))}."
    otherwise = listed if 0 < len(names) <= 20 else f" `esglean list` shows each report's {noun}."
    hint = did_you_mean(key, names) or otherwise
    raise UsageError(f"{holder} has no {noun} '{encodable(typed)}'.{hint}")


def _groups(members: Sequence[Member], wanted: Collection[str], peers: Peers) -> list[list[Member]]:
    groups: dict[object, list[Member]] = {}
    for one in members:
        if peers != "chosen" or one.company in wanted:
            key = (one.sector or (one.company,)) if peers == "sector" else None
            groups.setdefault(key, []).append(one)
    return [group for group in groups.values() if any(one.company in wanted for one in group)]


def _unusable(reports: Iterable[ReportSummary]) -> list[LeftOut]:
    return [
        LeftOut(name=one.name, report=one.id, reason=reason)
        for one in reports
        if (
            reason := one.problem
            or (not one.company and _lacks("company", one))
            or (not one.year and _lacks("year", one))
        )
    ]


def _lacks(detail: str, report: ReportSummary) -> str:
    command = f"esglean edit {report.id} --{detail}"
    return f"It has no {detail}. Give one in the library, or with `{command}`."
