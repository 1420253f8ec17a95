"""`export`: choosing a writer, and saying what is missing from its output."""

from esglean.export.outputs import Output, chosen_format, destination, folder_of
from esglean.export.streams import BINARY_FORMATS, stream_to
from esglean.progress import Progress
from esglean.wording import counted
from esglean.workspace import library
from esglean.workspace.companies import find_company
from esglean.workspace.database import Store
from esglean.workspace.details import checked_details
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
    filters = asked.company, asked.year, asked.sector, asked.report
    return Job(
        view=view,
        what=what,
        format=name,
        entries=_entries(view, asked),
        reports_narrowed=any(one not in (None, "") for one in filters),
        topics={id: topics[id] for id in chosen} or topics,
        topics_narrowed=bool(chosen),
        states=states,
        states_narrowed=bool(asked.states) and len(states) < len(STATES),
        year=checked_details(None, asked.year, None).year,
        progress=progress,
    )


def _entries(view: View, asked: Request) -> list[Entry]:
    """Unlike a `Scope`, with those that are not read yet: they may have decisions."""
    wanted = checked_details(asked.company, asked.year, asked.sector)
    if wanted.company:
        find_company(view.db, wanted.company)  # which suggests a near name
    is_one = asked.report not in (None, "")
    entries = [library.find_entry(view, asked.report or 0)] if is_one else library.entries(view)
    return [
        entry
        for entry in entries
        if all(
            letters_of(str(getattr(entry, detail) or "")) == letters_of(str(value))
            for detail, value in vars(wanted).items()
            if value
        )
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
    for entry in job.entries:
        for warning in entry.warnings:
            job.warn(f"{entry.name}: {warning}")
    card = job.view.card
    if job.what == "initiatives" and not card.finds_initiatives:
        job.warn(f"The {card.name} model cannot find initiatives, so these are reviewers' alone.")
    lacking = [topic for topic in job.topics if job.topics_narrowed and topic not in card.topics]
    if lacking and job.what != "figures":
        job.warn(f"The {card.name} model lacks {', '.join(lacking)}, so it flags nothing there.")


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
