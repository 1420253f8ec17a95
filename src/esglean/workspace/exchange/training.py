"""A labelled file for `train` and `evaluate`: whole pages, on which only the decided is known."""

from collections import Counter
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any, TextIO

from esglean.export.jsonl import write_lines
from esglean.labelled import company_of
from esglean.pages import by_page
from esglean.reading.language import GARBLED, UNKNOWN
from esglean.taxonomy import TOPICS
from esglean.wording import counted
from esglean.workspace import decisions
from esglean.workspace.exchange.job import Job
from esglean.workspace.records import Passage, ReviewedReport

_UNKNOWN: dict[str, Any] = {
    **{"topics": [], "not_topics": [], "kind": None},
    **{"initiative": None, "initiative_known": False, "sdgs": []},
}


def write(job: Job, stream: TextIO) -> None:
    decided = {one.anchor.document for one in decisions.where(job.view.db, "question != 'figure'")}
    entries = [entry for entry in job.entries if entry.sha256 in decided]
    stems = Counter(PurePath(entry.name).stem.strip() for entry in entries)
    companies, left_out = set(), Counter[str]()
    for report in job.reports(entries):
        entry, stem = report.entry, PurePath(report.entry.name).stem.strip()
        name = stem if stem and stems[stem] == 1 else f"{stem} {entry.sha256[:8]}".strip()
        language = report.report.language
        head = {
            "report": name,
            "company": entry.company or company_of(stem),
            "language": "" if language in (UNKNOWN, GARBLED) else language,
        }
        if lines := list(_lines(job, report, left_out)):
            companies.add(head["company"].lower())
            write_lines((head | line for line in lines), stream)
    for reason, count in left_out.items():
        job.warn(f"Left unknown: {counted(count, 'decision')} {reason}.")
    if len(companies) == 1:
        job.warn("All labels are from one company. `evaluate` takes that, but `train` needs two.")


def _lines(job: Job, report: ReviewedReport, left_out: Counter[str]) -> Iterator[dict[str, Any]]:
    initiatives = {} if job.topics_narrowed else _initiative_labels(report, left_out)
    labels = {
        one.unit.id: _UNKNOWN | _labels(job, one, left_out) | initiatives.get(one.id, {})
        for one in report.passages
    }
    for page in by_page(report.report.units):
        if labelled := sum(labels[unit.id] != _UNKNOWN for unit in page):
            job.count += labelled
            yield from ({"page": one.page, "text": one.text} | labels[one.id] for one in page)


def _labels(job: Job, passage: Passage, left_out: Counter[str]) -> dict[str, Any]:
    labels: dict[str, Any] = {"topics": [], "not_topics": []}
    for topic, verdict in sorted(passage.verdicts.items()):
        if topic in job.topics and topic not in TOPICS:
            left_out[f"on {topic}, which labelled files cannot name"] += 1
        elif topic in job.topics:
            labels["topics" if verdict.accepted else "not_topics"].append(topic)
    kind = passage.kind_verdict
    if kind and kind.accepted and (not job.topics_narrowed or any(labels.values())):
        labels["kind"] = kind.value
    return labels


def _initiative_labels(report: ReviewedReport, left_out: Counter[str]) -> dict[int, dict[str, Any]]:
    pageless = {one.id for one in report.passages if one.unit.page is None}
    labels: dict[int, dict[str, Any]] = {}
    for number, one in enumerate(report.initiatives, start=1):
        if one.verdict is None:
            continue
        known: dict[str, Any] = {"initiative_known": True}
        if not one.verdict.accepted:
            labels = dict.fromkeys(one.passages, known) | labels
        elif len(one.passages) > 1 and not pageless.isdisjoint(one.passages):
            left_out["on initiatives of several passages with no page, which are read alone"] += 1
        else:
            known |= {"initiative": str(number), "sdgs": list(one.sdgs)}
            labels |= dict.fromkeys(one.passages, known)
    return labels
