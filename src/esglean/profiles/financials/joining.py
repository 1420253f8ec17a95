"""`correlate`: a workspace's measures beside the user's financial table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike

from esglean.errors import UsageError
from esglean.profiles.financials import remarks
from esglean.profiles.financials.choosing import (
    Names,
    chosen_headings,
    chosen_measures,
    chosen_sector,
)
from esglean.profiles.financials.correlations import correlations_of
from esglean.profiles.financials.headings import detected_sizes
from esglean.profiles.financials.intensities import intensities_of
from esglean.profiles.financials.measuring import Measured, measure
from esglean.profiles.financials.merging import Merged, Place, merge
from esglean.profiles.financials.pairing import missing_years, pair
from esglean.profiles.financials.reading import FinancialTable, read_financials
from esglean.profiles.financials.records import Intensity, Join, JoinedRow
from esglean.storage import user_path
from esglean.workspace.details import checked_year
from esglean.workspace.facade import Workspace
from esglean.workspace.opening import AnyWorkspace, opening


def correlate(
    workspace: AnyWorkspace,
    table: str | PathLike[str],
    *,
    per: Names = None,
    columns: Names = None,
    measures: Names = None,
    year: int | str | None = None,
    sector: str | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
) -> Join:
    """Intensities and rank correlations, from a CSV or XLSX table of company, year and numbers.

    `per` names the size columns under the intensities: by default, revenue and employees.
    `columns` and `measures` narrow the tests, which softens their correction. `decimal` is point
    or comma, for a column such as 1,234 and 5,678 that does not show which it uses.

    >>> joined = esglean.correlate("study", "financials.csv")
    >>> [one.name for one in joined.unmatched]
    ['Stranger', 'Brindlewick']
    """
    path, year = user_path(table), checked_year(year)
    read = read_financials(path, sheet, decimal, year)
    sizes = chosen_headings(read, per) or detected_sizes(one.heading for one in read.columns)
    asked = sizes, chosen_headings(read, columns), measures, year, sector
    with opening(workspace) as opened:
        return _join(opened, str(path), read, *asked)


def _join(
    workspace: Workspace,
    source: str,
    table: FinancialTable,
    sizes: list[str],
    headings: list[str],
    names: Names,
    year: int | None,
    sector: str | None,
) -> Join:
    summary = workspace.summaries.counts()
    reports = summary.reports
    companies = [one for one in workspace.news.companies() if one.report_count]
    if not companies:
        raise UsageError(
            "The workspace has no report with a company. Add some with `esglean add`, or give "
            "their companies with `esglean edit`."
        )
    sectors = {one.name: one.sector for one in companies}
    sector = chosen_sector(sectors.values(), sector) if sector else None
    reported = {name: set[int]() for name, own in sectors.items() if sector in (None, own)}
    for report in reports:
        if report.company in reported and report.year:
            reported[report.company].add(report.year)

    pairing = pair(table.keys, companies, reported, year)
    merged = merge(table, pairing.places)
    scored = {(one.company, one.year) for one in reports if not one.problem}
    measured = measure(
        workspace, summary, {place[1] for place in pairing.places if place in scored}
    )
    metrics = [one for one in measured.measures.values() if one.kind == "figure"]
    ratios, intensities = intensities_of(merged, measured.figures, metrics, sizes)
    chosen = chosen_measures([*ratios, *measured.measures.values()], names)
    rows = _rows(merged, measured, intensities, sectors)
    held = {id for row in rows.values() for id in row.measures}
    tested = [
        one.name for one in merged.columns.values() if one.heading in headings or not headings
    ]
    usable = [one for one in chosen if one.id in held]
    by_id = {one.id: one for one in chosen}
    join = Join(
        source=source,
        year=year,
        sector=sector,
        sizes=tuple(sizes),
        columns=merged.columns,
        measures=by_id,
        rows=tuple(rows.values()),
        intensities=tuple(one for one in intensities if one.measure in by_id),
        correlations=tuple(correlations_of(rows.values(), usable, merged.columns, tested, sizes)),
        matches=tuple(pairing.matches),
        unmatched=tuple(pairing.unmatched),
        missing_years=tuple(missing_years(pairing, rows, reported, year)),
        unused=tuple(table.unused),
        doubts=tuple(sorted(table.doubts + merged.doubts, key=lambda one: one.line)),
        notes=(),
        warnings=(*table.warnings, *merged.warnings),
    )
    more = remarks.warnings(join, held, reports, workspace.figures.waiting_count())
    return replace(join, notes=remarks.notes(join), warnings=(*join.warnings, *more))


def _rows(
    merged: Merged,
    measured: Measured,
    intensities: Sequence[Intensity],
    sectors: Mapping[str, str | None],
) -> dict[Place, JoinedRow]:
    values: dict[Place, dict[str, float]] = {}
    for place in merged.values:
        figures = measured.figures.get(place, {})
        known = {id: one.value for id, one in figures.items() if one.value is not None}
        if known or place in measured.of_text:
            values[place] = known | measured.of_text.get(place, {})
    for one in intensities:
        if one.value is not None:
            values[one.company, one.year][one.measure] = one.value
    return {
        place: JoinedRow(
            *place,
            sectors[place[0]],
            merged.lines[place],
            merged.values[place],
            measures,
            measured.figures.get(place, {}),
        )
        for place, measures in values.items()
    }
