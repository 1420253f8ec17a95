"""Key figures over the size of a company, ranked only within one year and one currency."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from statistics import median

from esglean.profiles.financials.headings import size_of
from esglean.profiles.financials.merging import Merged, Place
from esglean.profiles.financials.records import FinancialColumn, Intensity, Measure, Quantity
from esglean.workspace.figures.records import STATE_NAMES

_MILLION = 1e6


def intensities_of(
    merged: Merged,
    figures: Mapping[Place, Mapping[str, Quantity]],
    metrics: Sequence[Measure],
    sizes: Sequence[str],
) -> tuple[list[Measure], list[Intensity]]:
    """`sizes` are headings. Each of their currencies gives a measure of its own."""
    measures: list[Measure] = []
    found: list[Intensity] = []
    for heading in sizes:
        columns = [one for one in merged.columns.values() if one.heading == heading]
        # A row without a size is listed once, under the most usual currency.
        homes = {
            place: next((one for one in columns if one.name in values), columns[0])
            for place, values in merged.values.items()
            if place in figures
        }
        for column in columns:
            under = {
                place: merged.values[place].get(column.name)
                for place, home in homes.items()
                if home is column
            }
            factor, unit = _denominator(column, [size for size in under.values() if size])
            for metric in metrics:
                is_trivial = metric.id == "employees" and size_of(heading) == "employees"
                if metric.unit != "percent" and not is_trivial:
                    measures.append(_measure(metric, column, unit))
                    found += _ranked(list(_divided(measures[-1], column, factor, under, figures)))
    return measures, found


def _denominator(column: FinancialColumn, sizes: Sequence[float]) -> tuple[float, str]:
    """What a size is multiplied by, and the unit that it then has."""
    if size_of(column.heading) == "employees":
        return column.scale or 1, "employee"
    if column.scale and column.currency:
        return column.scale / _MILLION, f"{column.currency} million"
    # The table gives no scale or no currency, so the unit claims none.
    named = f"{column.heading} ({column.currency})" if column.currency else column.heading
    named = column.heading if (column.currency or "").lower() in column.heading.lower() else named
    if (column.scale or 1) == 1 and sizes and median(sizes) >= _MILLION:
        return 1 / _MILLION, f"million of {named}"
    return 1, f"unit of {named}"


def _measure(metric: Measure, column: FinancialColumn, unit: str) -> Measure:
    return Measure(
        f"{metric.id}/{column.name}",
        f"{metric.name} / {column.name}",
        f"{metric.id if metric.unit == 'count' else metric.unit} per {unit}",
        "intensity",
        metric.id,
        column.name,
    )


def _divided(
    measure: Measure,
    column: FinancialColumn,
    factor: float,
    under: Mapping[Place, float | None],
    figures: Mapping[Place, Mapping[str, Quantity]],
) -> Iterator[Intensity]:
    for place, size in under.items():
        if (figure := figures[place].get(measure.subject or "")) is None:
            continue
        value, problem = None, None
        if figure.value is None:
            problem = STATE_NAMES[figure.state]
        elif size is None:
            problem = "no denominator"
        elif size <= 0:
            problem = "negative denominator" if size else "zero denominator"
        else:
            value = float(f"{figure.value / (size * factor):.12g}")  # equal ratios then tie
        yield Intensity(
            *place,
            measure.id,
            value,
            measure.unit,
            figure,
            column.name,
            size,
            column.currency,
            problem,
        )


def _ranked(found: list[Intensity]) -> list[Intensity]:
    years: dict[int, list[float]] = {}
    for one in found:
        if one.value is not None:
            years.setdefault(one.year, []).append(one.value)
    for values in years.values():
        values.sort()
    ranked = [
        one
        if one.value is None
        else one._replace(
            rank=bisect_left(years[one.year], one.value) + 1, ranked=len(years[one.year])
        )
        for one in found
    ]
    return sorted(ranked, key=lambda one: (not one.rank, -one.year, one.rank or 0, one.company))
