"""`export`: choosing a writer, and saying what is missing from its output."""

from collections.abc import Collection, Iterable

from esglean.export.outputs import Output, chosen_format, destination, folder_of
from esglean.export.streams import BINARY_FORMATS, stream_to
from esglean.progress import Progress
from esglean.wording import counted
from esglean.workspace import library
from esglean.workspace.companies import company_name
from esglean.workspace.database import Store
from esglean.workspace.details import checked_details, checked_year
from esglean.workspace.exchange import training
from esglean.workspace.exchange.findings import documents, lists
from esglean.workspace.exchange.job import Job, some_of
from esglean.workspace.exchange.label_studio import configuration, tasks
from esglean.workspace.exchange.log import writing
from esglean.workspace.exchange.outcomes import Exported
from esglean.workspace.exchange.request import (
    FORMATS,
    STATES,
    Request,
    checked_states,
    checked_what,
)
from esglean.workspace.records import Entry
from esglean.workspace.scores import View, viewing
from esglean.workspace.topics import all_topics, chosen_topics
from esglean.workspace.words import letters_of

_WRITERS = {
    "findings": (lists.write, "finding"),
    "initiatives": (lists.write, "initiative"),
    "figures": (lists.write, "figure"),
    "targets": (lists.write, "target"),
    "decisions": (writing.write, "decision"),
    "training": (training.write, "labelled passage"),
    "label-studio": (tasks.write, "task"),
}


def export(store: Store, output: Output, asked: Request, progress: Progress) -> Exported:
    with viewing(store, asked.mode) as view:
        job = _job(view, output, asked, progress)
        if job.format == "xml":
            with stream_to(destination(output), job.format) as stream:
                stream.write(configuration.XML)
            return Exported(count=1, noun="labelling configuration", format=job.format)
        write, noun = _WRITERS[job.what]
        if job.what != "decisions":
            _warn_of_gaps(job)
        if job.format in ("html", "pdf"):
            documents.write(job, output, asked.password)
        elif job.format in BINARY_FORMATS:
            noun = _write_tables(job, output) or noun
        else:
            with stream_to(destination(output), job.format) as stream:
                write(job, stream)
    if not job.count:
        job.warn(f"There are no {noun}s to export. {_why_none(job)}")
    return Exported(count=job.count, noun=noun, format=job.format, warnings=tuple(job.warnings))


def _write_tables(job: Job, output: Output) -> str | None:
    """An export of every table is counted in reports."""
    from esglean.workspace.exchange.findings import books  # XlsxWriter is slow to import

    if job.format == "xlsx":
        books.write_workbook(job, output)
        return "report" if job.what == "findings" else None
    books.write_parquet(job, output)
    return "report" if job.what == "findings" and folder_of(output) else None


def _job(view: View, output: Output, asked: Request, progress: Progress) -> Job:
    what = checked_what(asked.what)
    name = chosen_format(output, asked.format, FORMATS[what])
    states = checked_states(what, asked.states)
    topics, chosen = all_topics(view.db), chosen_topics(view.db, asked.topics)
    named = (checked_details(one).company for one in _listed(asked.companies))
    companies = [one for one in named if one]
    years = frozenset(filter(None, map(checked_year, _listed(asked.years))))
    filters = *companies, *years, asked.sector, asked.report
    return Job(
        view=view,
        what=what,
        format=name,
        entries=_entries(view, asked, companies, years),
        reports_narrowed=any(one not in (None, "") for one in filters),
        topics={id: topics[id] for id in chosen} or topics,
        topics_narrowed=bool(chosen),
        states=states,
        states_narrowed=bool(asked.states) and len(states) < len(STATES),
        years=years,
        progress=progress,
    )


def _listed(given: object) -> Iterable[object]:
    return given if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _entries(
    view: View, asked: Request, companies: Collection[str], years: Collection[int]
) -> list[Entry]:
    """Unlike a `Scope`, with those that are not read yet: they may have decisions."""
    names = {company_name(view.db, company) for company in companies}
    sector = checked_details(sector=asked.sector).sector
    is_one = asked.report not in (None, "")
    entries = [library.find_entry(view, asked.report or 0)] if is_one else library.entries(view)
    return [
        entry
        for entry in entries
        if (not names or entry.company in names)
        and (not years or entry.year in years)
        and (not sector or letters_of(entry.sector or "") == letters_of(sector))
    ]


def _warn_of_gaps(job: Job) -> None:
    if unread := [entry.name for entry in job.entries if not entry.reading]:
        job.warn(
            f"Left out {counted(len(unread), 'report')} not read yet, or unreadable: "
            f"{some_of(unread)}. `esglean update` reads those that wait."
        )
    if job.what == "training":  # it holds nothing of the model's
        return
    if unscored := [entry.name for entry in job.entries if entry.reading and not entry.scored]:
        result = "Left out" if job.format in ("html", "pdf") else "Only decisions are given for"
        job.warn(
            f"{result} {counted(len(unscored), 'report')} not scored yet: {some_of(unscored)}. "
            "`esglean update` scores them."
        )
    _warn_of_reading(job)
    card = job.view.card
    if job.what == "initiatives" and not card.finds_initiatives:
        job.warn(f"The {card.name} model cannot find initiatives, so these are reviewers' alone.")
    lacking = [topic for topic in job.topics if job.topics_narrowed and topic not in card.topics]
    if lacking and job.what != "figures":
        job.warn(f"The {card.name} model lacks {', '.join(lacking)}, so it flags nothing there.")


def _warn_of_reading(job: Job) -> None:
    """They were all shown when the reports were added, so those of several are only counted."""
    warned = [entry for entry in job.entries if entry.warnings]
    if len(warned) == 1:
        for warning in warned[0].warnings:
            job.warn(f"{warned[0].name}: {warning}")
    elif warned:
        total = sum(len(entry.warnings) for entry in warned)
        where = "`esglean list` counts each report's, and with `--format json` gives them"
        job.warn(
            f"Reading {len(warned):,} reports gave {total:,} warnings: results may be missing. "
            + ("The sheet 'warnings' has them." if job.format == "xlsx" else f"{where}.")
        )


def _why_none(job: Job) -> str:
    if job.reports_narrowed and not job.entries:
        return "No report fits the filters."
    if job.reports_narrowed or job.topics_narrowed:
        return "Try fewer filters."
    if job.what in ("decisions", "training"):
        return "Review some passages with `esglean serve`."
    if not job.entries:
        return "The library is empty: add reports with `esglean add`."
    if job.what in ("figures", "targets") and not job.states_narrowed:
        return "None was found."
    return "Nothing is in those states." if len(job.states) < 4 else "Nothing was flagged."
