"""Which reports of a batch are wanted, and what a first look at them shows."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field

from esglean.batch.tables.listing import Scored, failed_in, listed_in
from esglean.batch.tables.parts import Part
from esglean.errors import UsageError
from esglean.wording import did_you_mean
from esglean.workspace.details import Details, checked_details
from esglean.workspace.words import letters_of


class Wanted:
    """A report must have one of the companies, one of the years and one of the sectors given."""

    def __init__(self, company: object, year: object, sector: object) -> None:
        self.values: dict[str, dict[str, str]] = {}  # as typed, by their letters
        for name, typed in {"company": company, "year": year, "sector": sector}.items():
            if typed is not None:
                values = [getattr(checked_details(**{name: one}), name) for one in _several(typed)]
                if not values or None in values:  # or a script's empty variable would import all
                    raise UsageError(f"The {name} to import is blank. Name one, or leave it out.")
                self.values[name] = {letters_of(str(one)): str(one) for one in values}

    def __contains__(self, details: Details) -> bool:
        return all(
            letters_of(str(getattr(details, name) or "")) in values
            for name, values in self.values.items()
        )


@dataclass
class Survey:
    """`scored` counts the wanted reports, and `failed` the wanted files that gave none."""

    wanted: Wanted
    scored: Counter[Scored] = field(default_factory=Counter)
    failed: int = 0
    present: set[tuple[str, str]] = field(default_factory=set)  # such as ("year", "2024")

    def look_at(self, part: Part) -> None:
        for listed in listed_in(part):
            details = asdict(listed.details).items()
            self.present |= {(name, str(value)) for name, value in details if value}
            if listed.details in self.wanted:
                self.scored[listed.scored] += 1
        self.failed += sum(details in self.wanted for details in failed_in(part["errors"]))

    def unmatched(self) -> Iterator[str]:
        """A sentence for each value that no report has."""
        for name, values in self.wanted.values.items():
            known = {letters_of(value): value for one, value in self.present if one == name}
            if not known:
                yield f"No report has a {name}: a batch takes that from its manifest."
                continue
            for key in (one for one in values if one not in known):
                hint = did_you_mean(key, dict(sorted(known.items())))
                yield f"No report has the {name} '{values[key]}'.{hint}"


def _several(typed: object) -> Iterable[object]:
    return typed if isinstance(typed, Iterable) and not isinstance(typed, str) else [typed]
