"""A decision as one flat record, which stands by itself however a file is sorted or joined."""

import hashlib
import json
import unicodedata
from typing import Any, NamedTuple

from esglean.taxonomy import Topic
from esglean.taxonomy.definitions import TopicDefinition
from esglean.workspace.decisions import value_json
from esglean.workspace.readings import boxes_json
from esglean.workspace.records import Decision

FORMAT_NAME, FORMAT_VERSION = "esglean-decisions", 2
COLUMNS = (
    *("report", "company", "year", "page", "text"),
    *("question", "topic", "answer", "value", "note", "reviewer", "made_at", "model", "score"),
    *("id", "undoes", "sha256", "occurrence", "boxes"),
    *("topic_name", "topic_group", "topic_description", "topic_definition", "check", "format"),
)


class ReportName(NamedTuple):
    """For people. Only the SHA-256 ties a decision to its file."""

    report: str | None = None
    company: str | None = None
    year: int | None = None


def record_of(
    decision: Decision,
    name: ReportName,
    topic: Topic | None,
    definition: TopicDefinition | None = None,
) -> dict[str, Any]:
    fields = _content(decision) | name._asdict()
    if topic:
        fields |= {"topic_name": topic.name, "topic_group": topic.group}
        fields |= {"topic_description": topic.description}
        fields |= {"topic_definition": definition and definition.as_json()}
    version = 2 if decision.question == "figure" else 1  # the earliest that can hold it
    fields |= {"check": check_of(decision), "format": f"{FORMAT_NAME}/{version}"}
    return {column: fields.get(column) for column in COLUMNS}


def check_of(decision: Decision) -> str:
    """The log is for ever, so what a program garbled on the way must not get into it."""
    written = json.dumps(_content(decision), sort_keys=True, ensure_ascii=False)
    written = unicodedata.normalize("NFC", written)  # some editors part accents from their letters
    return f"sum:{hashlib.sha256(written.encode()).hexdigest()[:8]}"


def _content(decision: Decision) -> dict[str, Any]:
    anchor = decision.anchor
    return {
        "id": decision.id,
        "sha256": anchor.document,
        "page": anchor.page,
        "text": anchor.text,
        "occurrence": anchor.occurrence,
        "boxes": boxes_json(anchor.boxes),
        "question": decision.question,
        "topic": decision.topic,
        "answer": decision.answer,
        "value": value_json(decision),
        "note": decision.note,
        "reviewer": decision.reviewer,
        "made_at": decision.made_at,
        "model": decision.model,
        "score": None if decision.score is None else decision.score + 0.0,
        "undoes": decision.undoes,
    }
