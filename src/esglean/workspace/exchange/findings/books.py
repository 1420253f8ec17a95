"""The formats that hold several tables: a workbook, and Parquet."""

from collections.abc import Iterator, Sequence

from esglean.export import parquet, xlsx
from esglean.export.answers import Answer
from esglean.export.bundle import Record, report_row, table_names, warning_record
from esglean.export.columns import Column
from esglean.export.jsonl import record_of
from esglean.export.outputs import Output, folder_of
from esglean.export.overview import LEGEND, Line, add_overview, by_year
from esglean.export.schemas import PARTS
from esglean.report import ReportWarning
from esglean.workspace.exchange.findings.figures import answer_of
from esglean.workspace.exchange.findings.rows import Notes, rows_of
from esglean.workspace.exchange.findings.schemas import EXPORTED
from esglean.workspace.exchange.job import Job
from esglean.workspace.figures.facade import Figures

_SIDE = (
    Column("company", "text", "A report without a company stands under its file's name."),
    Column("year", "integer", "That of the figures, not of the report."),
    Column("sector"),
)
STATES_LEGEND = (
    ("accepted, picked, typed", "A reviewer confirmed it, chose a rival, or typed the value."),
    ("passed over", "A candidate in whose place a reviewer decided otherwise."),
    ("Several reports", "The summary has the figure that stands for the company and year. The "
     "figures sheet has what each report says."),
)  # fmt: skip


def write_parquet(job: Job, output: Output) -> None:
    is_whole = folder_of(output) is not None
    names = table_names(job.selection.only if is_whole else job.what)
    schemas = {name: parquet.with_boxes(name, EXPORTED[name]) for name in names}
    records = records_of(job, names, job.selection.only or ("reports" if is_whole else job.what))
    parquet.write_tables(output, schemas, job.what, records)


def write_workbook(job: Job, output: Output) -> None:
    names, years = table_names(job.selection.only), set[tuple[str | int, int | None]]()
    with xlsx.workbook_to(output) as book:
        sheets = xlsx.Sheets(book, {name: EXPORTED[name] for name in names})
        sheets.add(records_of(job, names, job.selection.only or "reports", years))
        if "figures" in names:
            add_overview(book, _SIDE, job.selection.metrics_of().values(), _lines(job, years))
        states = [("Only these states", ", ".join(sorted(job.states)))] * job.states_narrowed
        xlsx.add_about(book, [*xlsx.topics_note(job.selection), *states, *LEGEND, *STATES_LEGEND])


def records_of(
    job: Job,
    names: Sequence[str],
    counted: str = "",
    years: set[tuple[str | int, int | None]] | None = None,
) -> Iterator[Record]:
    """`years` gathers each company and year that a report has figures on."""
    yield from _warnings(job)
    notes = Notes(job.view.db)
    for reviewed in job.reports():
        entry = reviewed.entry
        details = {
            "company": entry.company,
            "year": entry.year,
            "sector": entry.sector,
            "report": entry.id,
        }
        job.count += counted == "reports"
        yield "reports", report_row(reviewed.report) | {"source": entry.name} | details
        for part in (name for name in names if name in PARTS):
            for row in rows_of(job, reviewed, notes, part):
                job.count += counted == part
                yield part, record_of(row)
        if years is not None:
            its_years = {entry.year, *(one.year for one in reviewed.figures)}
            years.update((entry.company or entry.id, year) for year in its_years)


def _warnings(job: Job) -> Iterator[Record]:
    for entry in job.entries:
        if entry.error:
            level = "warning" if entry.reading else "error"
            yield warning_record(entry.name, ReportWarning(message=entry.error), level)
        elif not entry.reading:
            message = "Not read yet, and so left out. `esglean update` reads it."
            yield warning_record(entry.name, ReportWarning(message=message), "error")
        if entry.reading and not entry.scored:
            message = "Not scored yet, so it has only decisions. `esglean update` scores it."
            yield warning_record(entry.name, ReportWarning(message=message))
        yield from (warning_record(entry.name, warning) for warning in entry.warnings)
    if job.selection.shows("initiatives") and not (card := job.view.card).finds_initiatives:
        message = f"The {card.name} model cannot find initiatives, so they are reviewers' alone."
        yield warning_record(None, ReportWarning(message=message))


def _lines(job: Job, years: set[tuple[str | int, int | None]]) -> Iterator[Line]:
    """The figures that the app and the comparison show, for the companies and years exported."""
    metrics = job.selection.metrics_of()
    sides: dict[str | int, tuple[str, str | None]] = {}
    answers: dict[str | int, list[Answer]] = {}
    for key in Figures(job.view.store).standing(year=job.year):
        if (owner := key.company or key.report, key.year) in years:
            sides.setdefault(owner, (key.company or key.source, key.sector))
            found = [answer_of(job, key, metrics[key.metric])] if key.metric in metrics else []
            answers.setdefault(owner, []).extend(found)
    for owner, (name, sector) in sides.items():
        yield from (((name, year, sector), line) for year, line in by_year(answers[owner]))
