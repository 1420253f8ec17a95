"""The columns, measures and sector that a user names."""

from collections.abc import Iterable, Sequence

from esglean.errors import UsageError
from esglean.profiles.financials.headings import subject_of
from esglean.profiles.financials.reading import FinancialTable
from esglean.profiles.financials.records import Measure
from esglean.tables.row import key_of
from esglean.workspace.words import letters_of

Names = str | Iterable[str] | None


def listed(names: Names) -> list[str]:
    return [name for name in ([names] if isinstance(names, str) else names or ()) if name.strip()]


def chosen_headings(table: FinancialTable, names: Names) -> list[str]:
    """By the whole heading, or by its words without the unit: "revenue" for "Revenue (€m)"."""
    return list(dict.fromkeys(_heading(table, name) for name in listed(names)))


def _heading(table: FinancialTable, name: str) -> str:
    headings = [column.heading for column in table.columns]
    for plain in (key_of, letters_of, subject_of):
        found = [heading for heading in headings if plain(heading) == plain(name)]
        if len(found) == 1:
            return found[0]
    for unused in table.unused:
        if key_of(unused.name) == key_of(name):
            raise UsageError(f'The column "{unused.name}" is {unused.reason}. Name one of numbers.')
    raise UsageError(f"'{name}' names no single column. Use one of: {'; '.join(headings)}.")


def chosen_measures(measures: Sequence[Measure], names: Names) -> list[Measure]:
    """By id, by kind, or by metric or topic. A metric brings its intensities."""
    wanted = {key_of(name): name for name in listed(names)}
    spellings = [{key_of(one.id), one.kind, one.subject} for one in measures]
    for key, name in wanted.items():
        if not any(key in ways for ways in spellings):
            kinds = dict.fromkeys(one.kind for one in measures)
            subjects = dict.fromkeys(one.subject for one in measures if one.subject)
            raise UsageError(
                f"Unknown measure '{name}'. Use a kind ({', '.join(kinds)}), "
                f"or a metric or topic ({', '.join(subjects)})."
            )
    pairs = zip(measures, spellings, strict=True)
    return [one for one, ways in pairs if not wanted or not ways.isdisjoint(wanted)]


def chosen_sector(sectors: Iterable[str | None], typed: str) -> str:
    known = {letters_of(sector): sector for sector in sectors if sector}
    if letters_of(typed) not in known:
        listing = ", ".join(sorted(known.values())) or "none"
        raise UsageError(f"The workspace has no sector '{typed}'. It has: {listing}.")
    return known[letters_of(typed)]
