"""A task for each finding: one yes-or-no question, so that no answer implies another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, TextIO

import numpy as np

from esglean.export.jsonl import write_list
from esglean.report import Unit
from esglean.workspace import decisions
from esglean.workspace.anchors import anchor_of
from esglean.workspace.database import Db
from esglean.workspace.exchange.findings.selecting import ChosenFinding, chosen_findings
from esglean.workspace.exchange.job import Job
from esglean.workspace.exchange.label_studio.configuration import ANSWER, CHOICES, KIND, NOTE, TEXT
from esglean.workspace.exchange.log.records import (
    FORMAT_NAME,
    FORMAT_VERSION,
    ReportName,
    record_of,
)
from esglean.workspace.readings import boxes_json
from esglean.workspace.records import Decision, ReviewedReport

_Standing = dict[tuple[int, str | None], dict[str, Decision]]  # by passage and topic, then reviewer


def write(job: Job, stream: TextIO) -> None:
    standing = _standing(job.view.db)
    tasks = (
        _task(job, report, finding, standing)
        for report in job.reports()
        for finding in chosen_findings(job, report)
    )
    write_list(job.counting(tasks), stream)


def _standing(db: Db) -> _Standing:
    """Each reviewer's latest answers. Those on a kind have no topic."""
    latest: _Standing = defaultdict(dict)
    for one in sorted(decisions.logged(db), key=lambda one: (one.made_at, one.id)):
        if one.answer in CHOICES and not one.undone and one.question in ("topic", "kind"):
            for passage in one.passages:
                latest[passage, one.topic][one.reviewer] = one
    return dict(latest)


def _task(
    job: Job, report: ReviewedReport, finding: ChosenFinding, standing: _Standing
) -> dict[str, Any]:
    entry, passage, topic = report.entry, finding.passage, job.topics[finding.topic]
    unit, name = passage.unit, ReportName(entry.name, entry.company, entry.year)
    anchor, score = anchor_of(job.view.db, entry.sha256, [passage.id]), unit.scores.get(topic.id)
    kinds = standing.get((passage.id, None), {})
    answers = [
        [one, *([kinds[reviewer]] if reviewer in kinds else [])]
        for reviewer, one in standing.get((passage.id, topic.id), {}).items()
    ]
    place = entry.company, entry.year, entry.name, unit.page and f"page {unit.page}"
    data = {
        "text": anchor.text,
        "before": _neighbour(report.report.units, unit, -1),
        "after": _neighbour(report.report.units, unit, 1),
        "question": f"Is the passage in bold about this topic? {topic.name}",
        "place": ", ".join(map(str, filter(None, place))),
        "topic": topic.id,
        "topic_name": topic.name,
        "topic_group": topic.group,
        "topic_description": topic.description,
        **name._asdict(),
        "page": anchor.page,
        "esglean": {
            "format": f"{FORMAT_NAME}/{FORMAT_VERSION}",
            "sha256": anchor.document,
            "occurrence": anchor.occurrence,
            "boxes": boxes_json(anchor.boxes),
            "model": job.view.model.label,
            "score": score,
            **({"topic_definition": own.as_json()} if (own := job.view.own.get(topic.id)) else {}),
            # Label Studio gives what it imports a new author and time, but leaves `data` alone.
            "decisions": [record_of(one, ReportName(), None) for own in answers for one in own],
        },
    }
    return {
        "data": data,
        "predictions": [] if score is None else [_prediction(job, passage.id, topic.id, score)],
        "annotations": [{"result": list(_results(given))} for given in answers],
    }


def _prediction(job: Job, passage: int, topic: str, score: float) -> dict[str, Any]:
    """With no kind: an annotator who submits a prediction must have checked all of it."""
    answer = "accept" if job.view.flagging.flags(topic, np.array([passage]))[0] else "reject"
    result = _result(ANSWER, "choices", {"choices": [CHOICES[answer]]})
    return {"model_version": job.view.model.label, "score": score, "result": [result]}


def _results(own: Sequence[Decision]) -> Iterator[dict[str, Any]]:
    for one in own:
        name, choice = (ANSWER, CHOICES[one.answer]) if one.topic else (KIND, one.value)
        yield {"id": one.id} | _result(name, "choices", {"choices": [choice]})
        if one.topic and one.note:
            yield _result(NOTE, "textarea", {"text": [one.note]})


def _result(name: str, type: str, value: dict[str, Any]) -> dict[str, Any]:
    return {"from_name": name, "to_name": TEXT, "type": type, "value": value}


def _neighbour(units: Sequence[Unit], unit: Unit, step: int) -> str:
    place = unit.id + step
    return units[place].text if unit.page and 0 <= place < len(units) else ""
