"""The part of the library that a search, a queue or an export covers."""

from collections.abc import Iterable
from dataclasses import dataclass

from esglean.workspace.companies import find_company
from esglean.workspace.database import listed
from esglean.workspace.details import checked_details
from esglean.workspace.library import find_entry
from esglean.workspace.scores import View
from esglean.workspace.topics import chosen_topics
from esglean.workspace.words import letters_of


@dataclass(frozen=True)
class Scope:
    """No `topics` means any. `readings` are those of its reports that have been read, in order."""

    topics: tuple[str, ...]
    readings: tuple[int, ...]
    is_whole: bool  # whether no report is left out

    @classmethod
    def of(
        cls,
        view: View,
        topics: str | Iterable[str] | None = None,
        company: str | None = None,
        year: int | str | None = None,
        sector: str | None = None,
        report: int | str | None = None,
    ) -> "Scope":
        details = checked_details(company, year, sector)
        wanted = {
            "company": details.company and find_company(view.db, details.company),
            "year": details.year,
            "id": None if report is None or report == "" else find_entry(view, report).id,
        }
        given = {column: value for column, value in wanted.items() if value}
        conditions = "".join(f" AND {column} = :{column}" for column in given)
        rows = view.db.execute(
            f"SELECT reading, sector FROM reports WHERE reading NOTNULL{conditions} ORDER BY 1",
            given,
        ).fetchall()
        if details.sector:
            key = letters_of(details.sector)
            rows = [row for row in rows if letters_of(row["sector"] or "") == key]
        readings = tuple(row["reading"] for row in rows)
        return cls(chosen_topics(view.db, topics), readings, not given and not details.sector)

    def holds(self, unit: str) -> str:
        """SQL that is true for the units in scope. `unit` names a column."""
        if self.is_whole:
            return f"EXISTS (SELECT 1 FROM reports WHERE reading = {unit} >> 20)"
        return f"{unit} >> 20 IN (SELECT value FROM json_each('{listed(self.readings)}'))"
