"""A comparison as a workbook: its own sheets, then the evidence that an export would give."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator

from esglean.export import xlsx
from esglean.export.bundle import Record, warning_record
from esglean.export.columns import Column
from esglean.export.headings import worded
from esglean.export.legend import add_about
from esglean.export.outputs import Output
from esglean.export.overview import add_overview
from esglean.profiles.comparison.output.parquet import warnings_of
from esglean.profiles.comparison.output.xlsx import grids, lists
from esglean.profiles.comparison.output.xlsx.owners import owners_of
from esglean.profiles.comparison.records import Comparison
from esglean.progress import Progress
from esglean.report import ReportWarning
from esglean.workspace.exchange.findings.books import COMPANY, title_of
from esglean.workspace.exchange.findings.compared import compared_records
from esglean.workspace.exchange.findings.schemas import EXPORTED
from esglean.workspace.facade import Workspace
from esglean.workspace.summaries.records import Summary

log = logging.getLogger(__name__)

MOST_PASSAGES, _BEST_PASSAGES = 20_000, 3
_METHOD = worded([Column("subject"), Column("note", wraps=True)])


def check(output: Output) -> None:
    xlsx.check(output)


def write(comparison: Comparison, output: Output, progress: Progress) -> None:
    with Workspace(comparison.folder) as workspace:
        summary, topics = workspace.summaries.counts(mode=comparison.mode), workspace.topics()
        owners = owners_of(comparison, summary.reports, workspace.figures.standing())
    with xlsx.workbook_to(output) as book:
        add_overview(book, COMPANY, comparison.metrics.values(), owners, title_of(owners))
        grids.add_heat_map(book, comparison)
        grids.add_coverage_trends(book, comparison)
        grids.add_percentiles(book, comparison)
        grids.add_risks(book, comparison)
        book.table("method", _METHOD, _method(comparison))
        lists.add_gaps(book, comparison)
        book.reserve("topics")
        sheets, best = xlsx.Sheets(book, EXPORTED, topics), lists.BestPassages(comparison)
        sheets.add(warnings_of(comparison))
        sheets.add(best.learning_from(_evidence(comparison, summary, progress)))
        lists.add_topics(book, comparison, best)
        is_narrowed = len(comparison.topics) + len(summary.unscored) < len(summary.topics)
        facts = xlsx.topics_note(comparison.topics) * is_narrowed
        add_about(book, [*facts, *_notes(comparison)], comparison.topics)


def _evidence(comparison: Comparison, summary: Summary, progress: Progress) -> Iterator[Record]:
    """Of each company's reports of the year compared, and of its year before that."""
    wanted = {
        (row.company, year)
        for row in comparison.rows
        for year in [one for one in row.years if one <= row.year][-2:]
    }
    places = [at for at, one in enumerate(summary.reports) if (one.company, one.year) in wanted]
    reports = {summary.reports[place].id for place in places}
    totals = zip(summary.topics, summary.counts[places, :, 0].sum(axis=0).tolist(), strict=True)
    total = sum(count for topic, count in totals if topic in comparison.topics)
    records = compared_records(
        comparison.folder, reports, comparison.topics, comparison.mode, progress
    )
    return records if total <= MOST_PASSAGES else _only_the_best(records, total)


def _only_the_best(records: Iterable[Record], total: int) -> Iterator[Record]:
    """A large library has more passages than anyone scrolls through, and they take minutes."""
    message = (
        f"The reports compared have {total:,} passages, so the workbook lists only the best "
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


def _method(comparison: Comparison) -> Iterator[tuple[str, str]]:
    yield "Caveat", comparison.method.caveat
    yield "Formula", comparison.method.formula
    yield from ((name.capitalize(), words) for name, words in comparison.method.terms)
    yield "Weights", comparison.materiality or "Equal for all topics."
    yield "Sector", comparison.sector or "All."
    yield "Year", str(comparison.year or "Each company's latest.")
    yield "Model", f"{comparison.model}, in the mode {comparison.mode}"
    yield from _notes(comparison)


def _notes(comparison: Comparison) -> list[tuple[str, str]]:
    return [("Note", note) for note in comparison.notes]
