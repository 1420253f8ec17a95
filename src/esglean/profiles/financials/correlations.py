"""Each measure against each financial column, with one observation for each company."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from esglean.errors import UsageError
from esglean.profiles.financials.headings import size_of
from esglean.profiles.financials.ranks import FEWEST, Floats, q_values, rank_test, spearman
from esglean.profiles.financials.records import (
    Correlation,
    FinancialColumn,
    Join,
    JoinedRow,
    Measure,
    Point,
    Verdict,
)

FALSE_DISCOVERIES = 0.05
_LIKE_A_SIZE = 0.7
_Rows = NDArray[np.intp]


class _Panel:
    """The rows by company and falling year, so that a company's first usable row is its latest."""

    def __init__(self, rows: Iterable[JoinedRow]) -> None:
        self.rows = sorted(rows, key=lambda row: (row.company, -row.year))
        self.years = np.array([row.year for row in self.rows], dtype=int)
        self._companies = np.unique([row.company for row in self.rows], return_inverse=True)[1]

    def measure(self, id: str) -> Floats:
        return np.array([row.measures.get(id, np.nan) for row in self.rows], dtype=float)

    def column(self, name: str) -> Floats:
        return np.array([row.financials.get(name, np.nan) for row in self.rows], dtype=float)

    def latest(self, x: Floats, y: Floats) -> _Rows:
        both = np.flatnonzero(~np.isnan(x) & ~np.isnan(y))
        first: _Rows = both[np.diff(self._companies[both], prepend=-1) != 0]
        return first


def correlations_of(
    rows: Iterable[JoinedRow],
    measures: Iterable[Measure],
    columns: Mapping[str, FinancialColumn],
    tested: Sequence[str],
    sizes: Collection[str],
) -> list[Correlation]:
    """Against the columns named in `tested`. `sizes` are the headings that measure size."""
    panel, found = _Panel(rows), []
    financials = {name: panel.column(name) for name in columns}
    sized = [name for name, one in columns.items() if one.heading in sizes]
    alike = {
        name: [one for one in sized if _are_alike(panel, financials[one], financials[name])]
        for name in tested
    }
    for measure in measures:
        x, under = panel.measure(measure.id), columns.get(measure.per or "")
        marks = _marks(panel, measure)
        for name in tested:
            used = panel.latest(x, financials[name])
            # An intensity in euros never meets the part of a column that is in dollars.
            if not len(used) and under and name != columns[name].heading:
                continue
            years = panel.years[used]
            span = (int(years.min()), int(years.max())) if len(used) else (None, None)
            one = Correlation(measure.id, name, len(used), "too few companies", *span)
            if len(used) >= FEWEST:
                bar = _bar(measure, under, columns[name])
                one = _test(one, x[used], financials[name][used], bar)
            if one.rho is not None:
                cautions = *_of_size(measure, one, alike[name]), *_of_figures(marks, used)
                one = one._replace(cautions=cautions)
            found.append(one)
    return _corrected(found)


def _bar(
    measure: Measure, under: FinancialColumn | None, column: FinancialColumn
) -> Verdict | None:
    """Why a test would only show arithmetic."""
    if under and under.heading == column.heading:
        return "own denominator"
    if measure.subject == "employees" and size_of(column.heading) == "employees":
        return "same quantity"
    return None


def _test(one: Correlation, x: Floats, y: Floats, bar: Verdict | None) -> Correlation:
    if bar:
        return one._replace(verdict=bar, rho=spearman(x, y))
    if (test := rank_test(x, y)) is None:
        return one._replace(verdict="no variation")
    return one._replace(rho=test.rho, low=test.low, high=test.high, p=test.p, test=test.method)


def _corrected(found: list[Correlation]) -> list[Correlation]:
    tested = [one for one in found if one.p is not None]
    corrected = [
        one._replace(q=q, verdict="clear" if q <= FALSE_DISCOVERIES else "unclear")
        for one, q in zip(tested, q_values([one.p or 0 for one in tested]).tolist(), strict=True)
    ]
    corrected.sort(key=lambda one: (one.p, -abs(one.rho or 0)))
    rest = sorted((one for one in found if one.p is None), key=lambda one: -one.companies)
    return corrected + rest


def _are_alike(panel: _Panel, x: Floats, y: Floats) -> bool:
    used = panel.latest(x, y)
    return len(used) >= FEWEST and abs(spearman(x[used], y[used]) or 0) >= _LIKE_A_SIZE


def _of_size(measure: Measure, one: Correlation, alike: Sequence[str]) -> Iterator[str]:
    """`alike` are the size columns that rank the companies much as this column does."""
    if one.verdict == "own denominator":
        yield "A ratio tends to fall as its own denominator rises, by arithmetic."
    elif one.verdict == "same quantity":
        yield "Both sides count employees."
    elif measure.per in alike:
        yield f"The column moves with the denominator, {measure.per}: partly arithmetic."
    elif alike and measure.kind == "figure" and measure.unit != "percent":
        yield "Both sides move with a company's size."


def _marks(panel: _Panel, measure: Measure) -> dict[str, NDArray[np.bool_]]:
    """For each row, what may make its figure unlike the others'."""
    if measure.kind not in ("figure", "intensity"):
        return {}
    figures = [row.figures.get(measure.subject or "") for row in panel.rows]
    states = np.array([one.state if one else "" for one in figures])
    methods = np.array([(one and one.method) or "" for one in figures])
    return {
        "not reviewed": states == "found",
        "to check": np.array([bool(one and one.flags) for one in figures]),
        **{method: methods == method for method in ("location", "market", "not stated")},
    }


def _of_figures(marks: Mapping[str, NDArray[np.bool_]], used: _Rows) -> list[str]:
    counts = {name: count for name, mark in marks.items() if (count := int(mark[used].sum()))}
    open_ = [
        f"{counts.pop(name)} {name}" for name in ("not reviewed", "to check") if name in counts
    ]
    methods = ", ".join(f"{count} {method}" for method, count in counts.items())
    return [
        *([f"Scope 2 methods differ: {methods}."] if len(counts) > 1 else []),
        *([f"Figures: {', '.join(open_)}."] if open_ else []),
    ]


def points(join: Join, measure: str, column: str) -> list[Point]:
    if measure not in join.measures:
        raise UsageError(f"There is no measure '{measure}'. `measures` lists them.")
    if column not in join.columns:
        raise UsageError(f"There is no column '{column}'. Use one of: {', '.join(join.columns)}.")
    panel, asked = _Panel(join.rows), join.measures[measure]
    metric = asked.subject if asked.kind in ("figure", "intensity") else None
    rows = [panel.rows[at] for at in panel.latest(panel.measure(measure), panel.column(column))]
    found = [
        Point(
            row.company,
            row.year,
            row.measures[measure],
            row.financials[column],
            row.figures.get(metric or ""),
        )
        for row in rows
    ]
    return sorted(found, key=lambda one: one.measure)
