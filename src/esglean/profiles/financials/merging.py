"""The table's rows as one record for each company and year, with a column for each currency."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from esglean.profiles.financials.columns import Numbers
from esglean.profiles.financials.currencies import SCALE_NAMES
from esglean.profiles.financials.reading import FinancialTable
from esglean.profiles.financials.records import Doubt, FinancialColumn
from esglean.tables.row import name_lines
from esglean.wording import counted

Place = tuple[str, int]  # a company and a year


@dataclass(frozen=True)
class Merged:
    columns: dict[str, FinancialColumn] = field(default_factory=dict)
    values: dict[Place, dict[str, float]] = field(default_factory=dict)
    lines: dict[Place, tuple[int, ...]] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def merge(table: FinancialTable, places: Mapping[Place, Sequence[int]]) -> Merged:
    """`places` has the indexes of the rows to keep. Values that contradict are both left out."""
    merged = Merged()
    for place, rows in places.items():
        merged.values[place] = {}
        merged.lines[place] = tuple(table.keys[at].line for at in rows)
    if repeated := sorted(line for lines in merged.lines.values() for line in lines[1:]):
        merged.warnings.append(
            f"A company and year come again on {name_lines(repeated)}. Each counts once."
        )
    for numbers in table.columns:
        kept = {
            place: at
            for place, rows in places.items()
            if (at := _agreed(table, numbers, place, rows, merged.doubts)) is not None
        }
        _add_column(merged, numbers, kept, {one.heading for one in table.columns})
    return merged


def _agreed(
    table: FinancialTable, numbers: Numbers, place: Place, rows: Sequence[int], doubts: list[Doubt]
) -> int | None:
    filled = [(at, value) for at in rows if (value := numbers.values[at]) is not None]
    for at, value in filled[1:]:
        first, said = filled[0]
        if not math.isclose(value, said) or numbers.currencies[at] != numbers.currencies[first]:
            message = (
                f"Line {table.keys[first].line} has {_shown(said, numbers.currencies[first])} for "
                f"{place[0]} in {place[1]}. Neither is used. Keep one row."
            )
            text = _shown(value, numbers.currencies[at])
            doubts.append(Doubt(table.keys[at].line, numbers.heading, text, message))
            return None
    return filled[0][0] if filled else None


def _shown(value: float, currency: str | None) -> str:
    return f"{value:.12g} {currency or ''}".strip()


def _add_column(
    merged: Merged, numbers: Numbers, kept: Mapping[Place, int], headings: set[str]
) -> None:
    groups: dict[str | None, dict[Place, int]] = {}
    for place, at in kept.items():
        groups.setdefault(numbers.currencies[at], {})[place] = at
    ordered = sorted(groups, key=lambda currency: (-len(groups[currency]), currency or ""))
    for currency in ordered or [None]:
        name = numbers.heading
        while groups.keys() - {currency} and (name in headings or name in merged.columns):
            name = f"{name} [{currency or 'no currency'}]"
        scale = SCALE_NAMES.get(numbers.scale or 1)
        unit = "percent" if numbers.is_percent else " ".join(filter(None, (currency, scale)))
        merged.columns[name] = FinancialColumn(name, numbers.heading, currency, numbers.scale, unit)
        for place, at in groups.get(currency, {}).items():
            merged.values[place][name] = numbers.values[at] or 0.0
    if len(groups) > 1:
        listed = ", ".join(
            f"{one or 'none'} in {counted(len(groups[one]), 'row')}" for one in ordered
        )
        merged.warnings.append(
            f'"{numbers.heading}" is in several currencies ({listed}). Each is ranked and tested '
            "apart. To compare all companies, convert the column to one currency."
        )
