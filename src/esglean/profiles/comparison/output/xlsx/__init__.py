"""A comparison as a workbook: its own sheets, then the evidence that an export would give."""

from collections.abc import Iterator

from esglean.export import xlsx
from esglean.export.answers import GAPS, NOT_FOUND, Answer, review_text
from esglean.export.overview import LEGEND, Line, add_overview
from esglean.profiles.comparison.output.parquet import warnings_of
from esglean.profiles.comparison.output.xlsx import grids, lists
from esglean.profiles.comparison.records import Comparison, FigureCell, Row
from esglean.report import Flag
from esglean.taxonomy.metrics import Metric
from esglean.workspace.exchange.findings.books import STATES_LEGEND
from esglean.workspace.exchange.findings.compared import compared_records
from esglean.workspace.exchange.findings.schemas import EXPORTED


def check(output: xlsx.Output) -> None:
    xlsx.check(output)


def write(comparison: Comparison, output: xlsx.Output) -> None:
    reports = {report.id for row in comparison.rows for report in row.reports}
    with xlsx.workbook_to(output) as book:
        add_overview(book, grids.SIDE, comparison.metrics.values(), _lines(comparison))
        grids.add_heat_map(book, comparison)
        grids.add_percentiles(book, comparison)
        grids.add_risks(book, comparison)
        book.notes("method", _method(comparison))
        lists.add_gaps(book, comparison)
        lists.add_trends(book, comparison)
        lists.add_topics(book, comparison)
        sheets = xlsx.Sheets(book, EXPORTED)
        sheets.add(warnings_of(comparison))
        sheets.add(compared_records(comparison.folder, reports, comparison.topics, comparison.mode))
        xlsx.add_about(book, [*LEGEND, *STATES_LEGEND])


def _lines(comparison: Comparison) -> Iterator[Line]:
    for row in comparison.rows:
        answers = {id: _answer(row, one, row.figures[id]) for id, one in comparison.metrics.items()}
        yield grids.side_of(row), answers


def _answer(row: Row, metric: Metric, cell: FigureCell) -> Answer:
    flags = [Flag(code="", message=message) for message in cell.flags]
    if cell.value is not None and cell.year != row.year:
        flags.append(Flag(code="", message=f"The figure is for {cell.year}."))
    return Answer(
        metric=metric,
        year=cell.year,
        source=cell.source or "",
        value=cell.value,
        gap=GAPS.get(cell.state, NOT_FOUND),
        printed=cell.printed,
        page=cell.page,
        boundary=cell.boundary,
        flags=tuple(flags),
        review=review_text(cell.state, cell.reviewer),
    )


def _method(comparison: Comparison) -> Iterator[tuple[str, str]]:
    yield "Caveat", comparison.method.caveat
    yield "Formula", comparison.method.formula
    yield from comparison.method.terms
    yield "Weights", comparison.materiality or "Equal for all topics."
    yield "Sector", comparison.sector or "All."
    yield "Year", str(comparison.year or "Each company's latest.")
    yield "Model", f"{comparison.model}, in the mode {comparison.mode}"
    yield from (("Note", note) for note in comparison.notes)
