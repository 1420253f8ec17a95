"""A join as flat tables, which every format shares. docs/financials.md describes the columns."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from esglean.export.columns import Column
from esglean.profiles.financials.records import Intensity, Join, JoinedRow
from esglean.workspace.figures.records import STATE_NAMES

Listing = tuple[Sequence[Column], Iterable[Sequence[Any]]]


def _columns(names: str) -> list[Column]:
    """From "name" or "name:type"."""
    return [Column(*name.split(":")) for name in names.split()]  # type: ignore[arg-type]


def _correlations(join: Join) -> Listing:
    columns = [
        *_columns("measure measure_name column companies:integer"),
        Column("rho", "number", "Spearman's rank correlation, from -1 to 1.", "0.00"),
        Column("low", "number", "The 95% interval, not corrected for many tests.", "0.00"),
        Column("high", "number", shown="0.00"),
        Column("p", "number", "Two-sided, for this pair alone."),
        Column("q", "number", "p, corrected for all tests here (Benjamini-Hochberg)."),
        *_columns("verdict test first_year:integer last_year:integer cautions:texts"),
    ]
    return columns, (
        (
            *(one.measure, join.measures[one.measure].name, one.column, one.companies),
            *(one.rho, one.low, one.high, one.p, one.q, one.verdict, one.test),
            *(one.first_year, one.last_year, one.cautions),
        )
        for one in join.correlations
    )


def _intensities(join: Join) -> Listing:
    columns = _columns(
        """company year:integer measure value:number unit problem rank:integer ranked:integer
        figure:number figure_unit method state printed:texts source:texts page:texts boundary:texts
        reviewer:texts flags:texts per denominator:number currency"""
    )
    return columns, map(_intensity, join.intensities)


def _intensity(one: Intensity) -> Sequence[Any]:
    figure = one.figure
    parts = figure.parts if figure.value is not None else ()
    return (
        *(one.company, one.year, one.measure, one.value, one.unit, one.problem, one.rank),
        *(one.ranked or None, figure.value, figure.unit, figure.method, figure.state),
        *(
            _of_each(getattr(part, name) for part in parts)
            for name in ("printed", "source", "page", "boundary", "reviewer")
        ),
        *(figure.flags, one.per, one.denominator, one.currency),
    )


def _of_each(values: Iterable[Any]) -> tuple[Any, ...]:
    """One for each part of a sum, unless no part has any."""
    found = tuple("" if value is None else value for value in values)
    return found if any(found) else ()


def joined(join: Join, gaps: bool = False) -> Listing:
    """With `gaps`, a figure without a value gives its state."""
    taken = {"company", "year", "sector", "lines", *join.measures}
    columns = [
        *_columns("company year:integer sector lines:integers"),
        *(
            Column(f"{name} (table)" if name in taken else name, "number", one.unit)
            for name, one in join.columns.items()
        ),
        *(Column(id, "number", f"{one.name}, in {one.unit}") for id, one in join.measures.items()),
    ]

    def cell(row: JoinedRow, id: str) -> float | str | None:
        if id in row.measures or not gaps or id not in row.figures:
            return row.measures.get(id)
        return STATE_NAMES[row.figures[id].state]

    return columns, (
        (*row[:4], *map(row.financials.get, join.columns), *(cell(row, id) for id in join.measures))
        for row in join.rows
    )


def _table_columns(join: Join) -> Listing:
    used = [(*one, None) for one in join.columns.values()]
    unused = [(one.name, one.name, None, None, None, one.reason) for one in join.unused]
    return _columns("name heading currency scale:number unit unused"), used + unused


LISTINGS: dict[str, Callable[[Join], Listing]] = {
    "correlations": _correlations,
    "intensities": _intensities,
    "joined": joined,
    "unmatched": lambda join: (
        _columns("side name years:integers suggestions:texts"),
        join.unmatched,
    ),
    "missing_years": lambda join: (_columns("company year:integer lacking"), join.missing_years),
    "doubts": lambda join: (_columns("line:integer column text message"), join.doubts),
    "matches": lambda join: (_columns("name company by"), join.matches),
    "columns": _table_columns,
    "measures": lambda join: (_columns("id name unit kind subject per"), join.measures.values()),
}
