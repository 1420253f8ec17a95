"""The formats that hold several tables: a workbook, and Parquet."""

from collections.abc import Iterator, Sequence

from esglean.export import parquet, xlsx
from esglean.export.answers import Answer, Key
from esglean.export.bundle import Record, report_row, table_names, warning_record
from esglean.export.columns import Column
from esglean.export.jsonl import record_of
from esglean.export.legend import add_about
from esglean.export.outputs import Output, folder_of
from esglean.export.overview import Owner, add_overview, latest_year
from esglean.export.schemas import PARTS
from esglean.export.table_rows import with_column_heads
from esglean.report import ReportWarning
from esglean.wording import counted as count_of
from esglean.workspace.exchange.findings.figures import answer_of
from esglean.workspace.exchange.findings.rows import Notes, rows_of
from esglean.workspace.exchange.findings.schemas import EXPORTED
from esglean.workspace.exchange.job import Job
from esglean.workspace.figures.facade import Figures
from esglean.workspace.records import Entry
from esglean.workspace.topics import all_topics

COMPANY = Column("company", "text", "A report without a company stands under its file's name.")


def write_parquet(job: Job, output: Output) -> None:
    is_whole = folder_of(output) is not None
    names = table_names(job.selection.only if is_whole else job.what)
    schemas = {name: parquet.with_boxes(name, EXPORTED[name]) for name in names}
    records = records_of(job, names, job.selection.only or ("reports" if is_whole else job.what))
    parquet.write_tables(output, schemas, job.what, records)


def write_workbook(job: Job, output: Output) -> None:
    names, years = table_names(job.selection.only), set[tuple[str | int, int | None]]()
    with xlsx.workbook_to(output, "figures" in names) as book:
        sheets = xlsx.Sheets(
            book, {name: EXPORTED[name] for name in names}, all_topics(job.view.db)
        )
        sheets.add(records_of(job, names, job.selection.only or "reports", years))
        if "figures" in names:
            owners = list(_owners(job, years))
            add_overview(
                book, COMPANY, job.selection.metrics_of().values(), owners, title_of(owners)
            )
        facts = xlsx.topics_note(job.topics) * job.topics_narrowed
        facts += [("Only these years", ", ".join(map(str, sorted(job.years))))] * bool(job.years)
        facts += [("Only these states", ", ".join(sorted(job.states)))] * job.states_narrowed
        add_about(book, facts, job.topics)


def title_of(owners: Sequence[Owner]) -> str:
    companies = count_of(len(owners), "company", "companies")
    return f"ESG key figures of {companies}, from their reports: latest and previous year"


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
            records: Iterator[Record] = (
                (part, record_of(row)) for row in rows_of(job, reviewed, notes, part)
            )
            if job.format == "xlsx":
                records = with_column_heads(records, reviewed.report.units)
            yield from job.counting(records) if counted == part else records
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


def _owners(job: Job, years: set[tuple[str | int, int | None]]) -> Iterator[Owner]:
    """The figures that the app and the comparison show, for the companies and years exported."""
    metrics = job.selection.metrics_of()
    entries: dict[str | int, list[Entry]] = {}
    for entry in (one for one in job.entries if one.reading):
        entries.setdefault(entry.company or entry.id, []).append(entry)
    answers = {owner: dict[Key, Answer]() for owner in entries}
    for key in Figures(job.view.store).standing():
        owner, is_wanted = key.company or key.report, not job.years or key.year in job.years
        if is_wanted and (owner, key.year) in years and key.metric in metrics:
            answers[owner][key.metric, key.year] = answer_of(job, key, metrics[key.metric])
    for owner, its in entries.items():
        files: dict[int, list[str]] = {}
        for entry in its:
            if entry.year:
                files.setdefault(entry.year, []).append(entry.name)
        yield Owner(
            name=its[0].company or its[0].name,
            sector=next((one.sector for one in its if one.sector), None),
            year=max(files, default=None) or latest_year(answers[owner].values()),
            reports=files,
            answers=answers[owner],
        )
