"""From a row of an exported log to a decision."""

import json
import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import cast

from esglean.errors import UsageError
from esglean.tables import Row
from esglean.taxonomy import TOPICS, Topic
from esglean.taxonomy.definitions import TopicDefinition, definition_from
from esglean.workspace import deciding
from esglean.workspace.exchange import fields
from esglean.workspace.exchange.log.cells import text_of
from esglean.workspace.exchange.log.records import (
    FORMAT_NAME,
    FORMAT_VERSION,
    ReportName,
    check_of,
)
from esglean.workspace.figures.answers import answer_from, faulty_field
from esglean.workspace.own import definitions
from esglean.workspace.records import Answer, Decision, FigureAnswer, Question

_FORMAT = re.compile(rf"{FORMAT_NAME}/([0-9]{{1,9}})")
_TOPIC_ID = re.compile(r"[\w.:-]{1,64}")


@dataclass(frozen=True)
class Incoming:
    """A decision in a file. It is `altered` if it no longer fits the check sum beside it."""

    row: Row
    decision: Decision
    name: ReportName
    topic: Topic | None
    altered: bool = False
    definition: TopicDefinition | None = None


def check_format(row: Row) -> None:
    found = _FORMAT.fullmatch(fields.word(row, "format", required=True))
    if not found:
        raise fields.wrong(row, "format", f'"{FORMAT_NAME}/{FORMAT_VERSION}"')
    if int(found[1]) > FORMAT_VERSION:
        raise row.error(
            f"format {found[1]} is from a later esglean, and this one reads up to "
            f"{FORMAT_VERSION}. Upgrade esglean."
        )


def read_decision(row: Row) -> Incoming:
    if isinstance(row.fields.get("boxes"), str):  # JSON has a list there
        cells = {key: text_of(one) for key, one in row.fields.items() if isinstance(one, str)}
        row = replace(row, fields=row.fields | cells)
    check_format(row)
    topic = topic_of(row)
    decision = Decision(
        id=fields.text(row, "id", required=True),
        anchor=fields.anchor(row),
        question=cast(Question, fields.word(row, "question", required=True)),
        topic=topic.id if topic else None,
        answer=cast(Answer, fields.word(row, "answer", required=True)),
        value=_value(row),
        note=fields.text(row, "note"),
        reviewer=fields.text(row, "reviewer", required=True),
        made_at=fields.moment(row, "made_at"),
        model=fields.text(row, "model"),
        score=fields.number(row, "score"),
        undoes=fields.text(row, "undoes") or None,
    )
    check = fields.word(row, "check")
    # With a check, a passage that really is blank can be told from a lost text.
    if not check and decision.question != "figure":  # which may be tied to no words
        fields.text(row, "text", required=True)
    altered = check not in ("", check_of(decision))
    return Incoming(row, checked(row, decision), name_of(row), topic, altered, definition_of(row))


def checked(row: Row, decision: Decision) -> Decision:
    try:
        deciding.check(decision)
    except UsageError as error:
        raise row.error(str(error)) from None
    return decision


def name_of(row: Row) -> ReportName:
    name, company = fields.text(row, "report"), fields.text(row, "company")
    return ReportName(name or None, company or None, fields.whole_number(row, "year"))


def topic_of(row: Row) -> Topic | None:
    if not (id := fields.word(row, "topic")):
        return None
    if not _TOPIC_ID.fullmatch(id):
        raise fields.wrong(row, "topic", "a topic's id, such as water")
    return TOPICS.get(id) or Topic(
        id=id,
        group=fields.text(row, "topic_group"),
        name=fields.text(row, "topic_name") or id,
        description=fields.text(row, "topic_description"),
    )


def definition_of(row: Row) -> TopicDefinition | None:
    if not (written := row.fields.get("topic_definition")):
        return None
    try:
        definition = _definition(written if isinstance(written, str) else json.dumps(written))
    except (UsageError, ValueError, RecursionError) as error:
        raise row.error(f'"topic_definition" cannot be used. {error} Or empty it.') from None
    return definition if definition.id == fields.word(row, "topic") else None


@lru_cache(maxsize=256)  # every decision on a topic repeats it
def _definition(written: str) -> TopicDefinition:
    return definitions.checked(definition_from(json.loads(written)))


def _value(row: Row) -> str | tuple[int, ...] | FigureAnswer | None:
    value = fields.nested(row, "value")
    if isinstance(value, dict) and fields.word(row, "question") == "figure":
        if (key := faulty_field(value)) is not None:
            raise row.error(f'"value" has a wrong or unknown {key[:40]!r}. Export the file again.')
        return answer_from(value)
    if not isinstance(value, list):
        word = fields.word(row, "value")
        return (word.upper() if fields.word(row, "question") == "issue" else word) or None
    if not all(type(goal) in (int, float) and goal % 1 == 0 for goal in value):
        raise fields.wrong(row, "value", "a list of goals, such as [6, 13]")
    return tuple(map(int, value))
