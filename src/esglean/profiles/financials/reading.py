"""The user's financial table: a company and a year for each row, and columns of numbers."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from esglean.errors import InputError, UsageError
from esglean.profiles.financials import columns as judging
from esglean.profiles.financials.amounts import amount_of
from esglean.profiles.financials.columns import Cells, Numbers
from esglean.profiles.financials.currencies import Marks, marks_of, settled
from esglean.profiles.financials.headings import EXPECTED, key_columns
from esglean.profiles.financials.records import Doubt, UnusedColumn
from esglean.tables import Row, Table, read_table
from esglean.tables.row import name_lines
from esglean.workspace.details import checked_details, checked_year, tidy

DECIMALS = ("point", "comma")
MAX_COLUMNS, MAX_CELLS = 200, 2_000_000
_LONGEST_HEADING = 255
_LAYOUT = "Its first row names the columns: company, year, and any others, such as revenue."


@dataclass(frozen=True)
class Key:
    """`line` is the row's place in the file."""

    line: int
    name: str
    year: int


@dataclass(frozen=True)
class FinancialTable:
    """The values of each column are in the order of `keys`."""

    keys: list[Key]
    columns: list[Numbers]
    unused: list[UnusedColumn]
    doubts: list[Doubt]
    warnings: list[str]


def read_financials(
    path: Path, sheet: str | None = None, decimal: str | None = None, year: int | None = None
) -> FinancialTable:
    """`year` stands for that column, if there is none."""
    if decimal not in (None, *DECIMALS):
        raise UsageError(f"Unknown decimal mark '{decimal}'. Use point or comma.")
    table = read_table(path, sheet=sheet, expected=EXPECTED, formats=True)
    table = replace(table, columns={k: v[:_LONGEST_HEADING] for k, v in table.columns.items()})
    special = _key_columns(path, table, year)
    table = _with_units(table, special)
    doubts: list[Doubt] = []
    keyed = [(one, row) for row in table if (one := _key(row, special, table, year, doubts))]
    if not keyed:
        first = f" Line {doubts[0].line}: {doubts[0].message}" if doubts else f" {_LAYOUT}"
        raise InputError(path, f"no row has a company and a year.{first}")
    keys, rows = [key for key, _ in keyed], [row for _, row in keyed]
    if not any(marks_of(_text(row, special.get("unit")))[:2] != (None, None) for row in rows):
        special.pop("unit", None)  # a business unit, say

    cells: dict[str, Cells] = {}
    unused = []
    for key, heading in table.columns.items():
        if key not in special.values():
            amounts = [amount_of(row.fields.get(key)) for row in rows]
            if reason := judging.why_unused(heading, amounts):
                unused.append(UnusedColumn(name=heading, reason=reason))
            else:
                cells[key] = amounts
    if not cells:
        raise InputError(path, f"no column holds numbers ({_its_columns(table)}). {_LAYOUT}")

    beside = judging.with_signs([_row_marks(row, special) for row in rows], cells.values())
    warnings, columns = list(table.warnings), []
    for key, mark in _decimal_marks(cells, table, decimal, warnings).items():
        numbers = judging.numbers_of(table.columns[key], cells[key], beside, mark)
        columns.append(numbers)
        doubts += [
            Doubt(
                line=keys[at].line, column=numbers.heading, text=_text(rows[at], key), message=why
            )
            for at, why in numbers.doubts.items()
        ]
        if numbers.assumed:
            lines = name_lines([keys[at].line for at in numbers.assumed])
            currency = numbers.currencies[numbers.assumed[0]]
            warnings.append(
                f'"{numbers.heading}" has no currency on {lines}, '
                f"and was taken to be in {currency} like the rest."
            )
    return FinancialTable(keys, columns, unused, doubts, warnings)


def _key_columns(path: Path, table: Table, year: int | None) -> dict[str, str]:
    if len(table.columns) > MAX_COLUMNS or len(table.columns) * len(table) > MAX_CELLS:
        limit = f"{MAX_COLUMNS} columns or {MAX_CELLS:,} cells"
        raise InputError(path, f"over the limit of {limit}. Delete what is not needed.")
    found = key_columns(table.columns)
    if "company" not in found:
        raise InputError(path, f"no column for the company ({_its_columns(table)}). {_LAYOUT}")
    if "year" not in found:
        years = {one for name in table.columns for one in re.findall(r"(?:20|fy ?)(\d\d)\b", name)}
        if len(years) > 1:
            cure = "Give each company a row for each year, with a column named year."
            raise InputError(path, f"its years are in the headings. {cure}")
        if year is None:
            cure = "Add one, or give --year if all rows are of one year."
            raise InputError(path, f"no column for the year ({_its_columns(table)}). {cure}")
    for key in found.values():
        if any(row.fields.get(f"{key}_2") not in (None, "", row.fields.get(key)) for row in table):
            heading = table.columns[key]
            raise InputError(path, f'two columns are headed "{heading}". Rename one of them.')
    return found


def _with_units(table: Table, special: dict[str, str]) -> Table:
    """A row under the header with no company and no numbers, such as "EUR m", belongs to it."""
    if not len(table) or _text(table[0], special["company"]):
        return table
    units = {key: _text(table[0], key).strip("()[]") for key in table.columns}
    if any(
        (amount := amount_of(unit)) and amount.is_number and amount.value("point")
        for unit in units.values()
    ):
        return table
    columns = {
        key: f"{heading} ({units[key]})" if units[key] and key not in special.values() else heading
        for key, heading in table.columns.items()
    }
    return replace(table, columns=columns, rows=table.rows[1:])


def _its_columns(table: Table) -> str:
    return f"its columns: {table.some_headings}"


def _key(
    row: Row, special: dict[str, str], table: Table, year: int | None, doubts: list[Doubt]
) -> Key | None:
    key = special["company"]
    try:
        if not (name := checked_details(row.fields.get(key)).company):
            raise UsageError("The row has no company. Give the name in every row.")
        key = special.get("year", key)
        if not (year := checked_year(row.fields.get(key)) if "year" in special else year):
            raise UsageError(f'The row of "{name}" has no year. Give it in every row.')
    except UsageError as error:
        text = _text(row, key)
        doubts.append(
            Doubt(line=row.line, column=table.columns[key], text=text, message=str(error))
        )
        return None
    return Key(row.line, name, year)


def _text(row: Row, key: str | None) -> str:
    return (tidy(row.fields.get(key or "")) or "")[:80]


def _row_marks(row: Row, special: dict[str, str]) -> Marks:
    written = _text(row, special.get("currency"))
    money, unit = marks_of(written), marks_of(_text(row, special.get("unit")))
    # What is written in a currency column is a currency, whether we know it or not.
    # "Canadian $" is not every other $, and "GBp" are pence.
    if written in ("GBp", "GBX"):
        named: str | None = "GBX"
    elif money.rest:
        named = f"{money.rest.upper()} {money.currency or ''}".strip()
    else:
        named = money.currency
    return Marks(settled(named, unit.currency), money.scale or unit.scale)


def _decimal_marks(
    cells: dict[str, Cells], table: Table, decimal: str | None, warnings: list[str]
) -> dict[str, str | None]:
    """A column's own numbers decide; then the user; then the other columns, if they all agree."""
    shown = {key: judging.decimal_marks(column) for key, column in cells.items()}
    everywhere = set().union(*shown.values())
    usual = everywhere.pop() if len(everywhere) == 1 else None
    marks: dict[str, str | None] = {}
    for key, own in shown.items():
        heading = table.columns[key]
        marks[key] = next(iter(own)) if len(own) == 1 else decimal
        if len(own) > 1:
            warnings.append(f'"{heading}" has decimal points and decimal commas. Check it.')
        elif not marks[key] and usual and judging.may_borrow(cells[key], usual):
            marks[key] = usual
            warnings.append(
                f'"{heading}" does not show its decimal mark, and was read with the {marks[key]} '
                "of the other columns. --decimal chooses another."
            )
    return marks
