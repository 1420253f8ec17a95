"""Which rows of the table meet which of the workspace's companies, and what is left over."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from esglean.profiles.financials.merging import Place
from esglean.profiles.financials.names import Suggester, match_names
from esglean.profiles.financials.reading import Key
from esglean.profiles.financials.records import Match, MissingYear, Unmatched
from esglean.workspace.news.records import Company
from esglean.workspace.words import letters_of


@dataclass(frozen=True)
class Pairing:
    """`places` has the indexes of the table's rows, for each matched company and year."""

    places: dict[Place, list[int]]
    matches: list[Match]
    unmatched: list[Unmatched]


def pair(
    keys: Sequence[Key],
    companies: Sequence[Company],
    reported: Mapping[str, set[int]],
    year: int | None,
) -> Pairing:
    """`reported` has the companies that count, each with the years of its reports."""
    years: dict[str, set[int]] = {}
    for key in keys:
        years.setdefault(key.name, set()).add(key.year)
    matched = match_names(years, companies)
    places: dict[Place, list[int]] = {}
    for at, key in enumerate(keys):
        company = matched[key.name][0] if key.name in matched else None
        if company and company in reported and year in (None, key.year):
            places.setdefault((company, key.year), []).append(at)

    strangers = _spelt_once({name: held for name, held in years.items() if name not in matched})
    absent = reported.keys() - {company for company, _ in matched.values()}
    ours, theirs = Suggester(one.name for one in companies), Suggester(strangers)
    taken = {(company, one) for name, (company, _) in matched.items() for one in years[name]}

    def near(name: str) -> tuple[str, ...]:
        """A company with rows of its own for all those years is another one."""
        held = strangers[name]
        return tuple(one for one in ours.near(name) if any((one, at) not in taken for at in held))

    return Pairing(
        dict(sorted(places.items(), key=lambda one: (letters_of(one[0][0]), one[0][1]))),
        [Match(name, *how) for name, how in matched.items() if how[0] in reported],
        [Unmatched("table", name, held, near(name)) for name, held in strangers.items()]
        + [
            Unmatched("workspace", name, tuple(sorted(reported[name])), theirs.near(name))
            for name in sorted(absent, key=letters_of)
        ],
    )


def _spelt_once(years: Mapping[str, set[int]]) -> dict[str, tuple[int, ...]]:
    first: dict[str, tuple[str, set[int]]] = {}
    for name, held in years.items():
        first.setdefault(letters_of(name), (name, set()))[1].update(held)
    return {name: tuple(sorted(held)) for _, (name, held) in sorted(first.items())}


def missing_years(
    pairing: Pairing,
    joined: Collection[Place],
    reported: Mapping[str, Iterable[int]],
    year: int | None,
) -> list[MissingYear]:
    found = [MissingYear(*place, "workspace") for place in pairing.places if place not in joined]
    found += [
        MissingYear(company, one, "table")
        for company in {match.company for match in pairing.matches}
        for one in reported[company]
        if year in (None, one) and (company, one) not in pairing.places
    ]
    return sorted(found, key=lambda one: (letters_of(one.company), one.year))
