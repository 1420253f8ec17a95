"""A comparison as a workbook: its own sheets, then the evidence that an export would give."""

import logging
from collections import Counter
from collections.abc import Iterator

from esglean.export import xlsx
from esglean.export.answers import NOT_FOUND, Answer, review_text
from esglean.export.bundle import Record, warning_record
from esglean.export.outputs import Output
from esglean.export.overview import LEGEND, Line, add_overview
from esglean.profiles.comparison.output.parquet import warnings_of
from esglean.profiles.comparison.output.xlsx import grids, lists
from esglean.profiles.comparison.records import ComparedCompany, ComparedFigure, Comparison
from esglean.report import Flag, ReportWarning
from esglean.taxonomy.metrics import Metric
from esglean.workspace.exchange.findings.books import STATES_LEGEND
from esglean.workspace.exchange.findings.compared import compared_records
from esglean.workspace.exchange.findings.schemas import EXPORTED

log = logging.getLogger(__name__)

MOST_PASSAGES, _BEST_PASSAGES = 20_000, 3


def check(output: Output) -> None:
    xlsx.check(output)


def write(comparison: Comparison, output: Output) -> None:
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
        sheets.add(_evidence(comparison))
        xlsx.add_about(book, [*LEGEND, *STATES_LEGEND])


def _evidence(comparison: Comparison) -> Iterator[Record]:
    """A large library has more passages than anyone scrolls through, and they take minutes."""
    reports = {report.id for row in comparison.rows for report in row.reports}
    records = compared_records(comparison.folder, reports, comparison.topics, comparison.mode)
    total = sum(cell.passages for row in comparison.rows for cell in row.topics.values())
    if total <= MOST_PASSAGES:
        yield from records
        return
    message = (
        f"The comparison counts {total:,} passages, so the workbook lists only the best "
        f"{_BEST_PASSAGES} of each report and topic, and the accepted ones. `esglean export` "
        "gives them all."
    )
    log.warning("%s", message)
    yield warning_record(None, ReportWarning(message=message))
    seen: Counter[str] = Counter()
    for name, row in records:
        if name == "reports":  # it comes before its report's other rows
            seen.clear()
        elif name == "findings":
            seen[row["topic"]] += 1
            if seen[row["topic"]] > _BEST_PASSAGES and row["state"] != "accepted":
                continue
        yield name, row


def _lines(comparison: Comparison) -> Iterator[Line]:
    for row in comparison.rows:
        answers = {id: _answer(row, one, row.figures[id]) for id, one in comparison.metrics.items()}
        yield grids.side_of(row), answers


def _answer(row: ComparedCompany, metric: Metric, cell: ComparedFigure) -> Answer:
    flags = [Flag(code="", message=message) for message in cell.flags]
    if cell.value is not None and cell.year != row.year:
        flags.append(Flag(code="", message=f"The figure is for {cell.year}."))
    return Answer(
        metric=metric,
        year=cell.year,
        source=cell.source or "",
        value=cell.value,
        gap=grids.gap_of(cell) or NOT_FOUND,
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
