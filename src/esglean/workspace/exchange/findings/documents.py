"""The HTML page and the highlighted PDFs of `analyse`, with the decisions applied."""

from collections import Counter, defaultdict
from dataclasses import replace

from esglean.errors import InputError, OutputError, UsageError
from esglean.export import html
from esglean.export.outputs import Output, destination
from esglean.export.pdf.copies import write_copies
from esglean.export.pdf.places import Places
from esglean.export.selection import checked
from esglean.export.streams import stream_to
from esglean.progress import silent
from esglean.report import Initiative, Report, ReportWarning
from esglean.workspace.exchange.findings.figures import answered
from esglean.workspace.exchange.findings.selecting import chosen_findings, chosen_initiatives
from esglean.workspace.exchange.job import Job, some_of
from esglean.workspace.exchange.request import state_of
from esglean.workspace.records import Entry, ReviewedReport
from esglean.workspace.sources import NO_COPY


def write(job: Job, output: Output, password: str | None) -> None:
    is_mixed = not job.states.isdisjoint({"rejected", "disputed"}) and len(job.states) > 1
    if is_mixed and job.what != "figures":  # a figure has its state beside it
        raise UsageError(
            f"In {job.format}, rejected findings would look like the others. Export --state "
            "rejected or --state disputed by itself, or use csv."
        )
    if job.format == "pdf":
        _write_copies(job, output, password)
        return
    scored = [entry for entry in job.entries if entry.scored]
    reports = (_as_analysed(job, report) for report in job.reports(scored))
    with stream_to(destination(output), "html") as stream:
        html.write(checked(reports, job.selection, warn=True), stream, job.selection)


def _write_copies(job: Job, output: Output, password: str | None) -> None:
    """One at a time, so that each is named after its report and not after its stored file."""
    pdfs, others = list[Entry](), list[Entry]()
    for entry in (entry for entry in job.entries if entry.scored):
        (pdfs if entry.file.suffix.lower() == ".pdf" else others).append(entry)
    if others:
        job.warn(f"Left out, as not PDFs: {some_of([one.name for one in others])}. Use html.")
    if not pdfs:
        raise UsageError("There is no PDF here to highlight. Use --format html, or fewer filters.")
    places, errors = Places(output), []
    targets = [places.take(entry.name) for entry in pdfs]
    for target, reviewed in zip(targets, job.reports(pdfs), strict=True):
        report = replace(_as_analysed(job, reviewed), source=str(reviewed.entry.file))
        try:
            if not reviewed.entry.file.is_file():
                raise InputError(reviewed.entry.name, NO_COPY)
            results = checked([report], job.selection, warn=True)
            write_copies(results, target, job.selection, password, silent)
        except (InputError, OutputError) as error:
            errors.append(str(error).replace(report.source, reviewed.entry.name))
    if errors:
        raise OutputError("\n".join(errors))


def _as_analysed(job: Job, reviewed: ReviewedReport) -> Report:
    """These formats need a score for all that they show. Where the model gave none, it is 1."""
    if job.what in ("figures", "targets"):
        report = answered(job, reviewed, replace(reviewed.report, source=reviewed.entry.name))
        marked = [one for one in report.answers if job.format == "html" or one.figure]
        job.count += len(marked) + len(job.selection.targets(report))
        return report
    found, initiatives = chosen_findings(job, reviewed), chosen_initiatives(job, reviewed)
    shown = defaultdict(list)
    for one in found:
        shown[one.passage.unit.id].append(one.topic)
    units = []
    for unit in reviewed.report.units:
        topics = shown[unit.id] if job.what == "findings" else unit.topics
        scores = dict.fromkeys(topics, 1.0) | dict(unit.scores)
        best_first = sorted(topics, key=lambda one: -scores[one])
        units.append(replace(unit, topics=tuple(best_first), scores=scores))
    verdicts = (
        [one.verdict for one in found]
        if job.what == "findings"
        else [one.reviewed.verdict for one in initiatives]
    )
    job.count += len(verdicts)
    return replace(
        answered(job, reviewed, reviewed.report),
        source=reviewed.entry.name,
        units=tuple(units),
        initiatives=tuple(
            Initiative(units=tuple(unit.id for unit in one.units), score=one.score, sdgs=one.sdgs)
            for _, one in initiatives
        ),
        model_finds_initiatives=bool(
            reviewed.report.model_finds_initiatives or initiatives or job.what != "findings"
        ),
        warnings=(*reviewed.report.warnings, *_review_note(job, Counter(map(state_of, verdicts)))),
    )


def _review_note(job: Job, states: Counter[str]) -> list[ReportWarning]:
    """The page has no place for a state, so its top says what it holds."""
    if states.keys() <= {"unreviewed"}:
        return []
    counts = ", ".join(f"{count:,} {state}" for state, count in sorted(states.items()))
    message = f"The {job.what} here follow the review, whatever their scores: {counts}."
    return [ReportWarning(message=message)]
