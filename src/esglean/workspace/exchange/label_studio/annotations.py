"""Annotations as decisions, with ids that are the same at every import."""

import hashlib
import json
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace

from esglean.tables import Row
from esglean.taxonomy import TOPICS, Topic
from esglean.wording import counted
from esglean.workspace import deciding
from esglean.workspace.database import timestamp
from esglean.workspace.exchange import fields
from esglean.workspace.exchange.job import some_of
from esglean.workspace.exchange.label_studio.answers import Said, said_in
from esglean.workspace.exchange.label_studio.layouts import Annotation, annotations_of
from esglean.workspace.exchange.label_studio.matching import Matcher
from esglean.workspace.exchange.log.reading import (
    Incoming,
    check_format,
    checked,
    definition_of,
    name_of,
    read_decision,
    topic_of,
)
from esglean.workspace.exchange.log.records import ReportName
from esglean.workspace.records import Anchor, Decision


def read_annotations(
    rows: Sequence[Row],
    matcher: Matcher,
    known: Mapping[str, Topic],
    reviewer: str | None,
    warnings: list[str],
) -> list[Incoming]:
    every = [one for row in rows for one in annotations_of(row)]
    # Those that came with the task have the lowest ids, and so are the first to be recognised.
    given = sorted((one for one in every if not one.cancelled), key=_age)
    topics = {
        key: one for one in (TOPICS | dict(known)).values() for key in (one.name.lower(), one.id)
    }
    incoming, unread, returned, silent = list[Incoming](), list[str](), set[object](), 0
    unnamed = set[str]()
    for annotation in given:
        own = _own_data(annotation.data)
        asked = topic_of(own) if own else topics.get(fields.word(annotation.data, "topic"))
        answers = list(said_in(annotation, asked, topics, unread))
        silent += not answers
        anchor = fields.anchor(own) if own else matcher.anchor(annotation) if answers else None
        for said in answers if anchor else ():
            name, definition = (name_of(own), definition_of(own)) if own else (ReportName(), None)
            if own and (sent := _sent_as(annotation, own, said, returned)):
                incoming.append(replace(sent, name=name, topic=said.topic, definition=definition))
            elif anchor:
                who = _annotator(annotation, reviewer, unnamed)
                decision = checked(annotation.data, _decision(annotation, own, anchor, said, who))
                incoming.append(
                    Incoming(annotation.data, decision, name, said.topic, False, definition)
                )
    if reviewer and len(unnamed) > 1:  # one name would hide where they disagree
        warnings.append(f"Its {len(unnamed)} annotators are named by number, and not {reviewer}.")
        return read_annotations(rows, matcher, known, None, warnings)
    if cancelled := len(every) - len(given):
        warnings.append(f"Left out {counted(cancelled, 'cancelled annotation')}.")
    if silent:
        warnings.append(
            f"Left out {counted(silent, 'annotation')} with no answer on a topic or kind."
        )
    if unread:
        warnings.append(f"These choices mean nothing here: {some_of(sorted(set(unread)))}.")
    return incoming


def _age(annotation: Annotation) -> tuple[int, str]:
    id = fields.text(annotation.about, "id")
    return len(id), id


def _own_data(data: Row) -> Row | None:
    """The data of a task that esglean wrote, with its anchor beside the rest."""
    if not (own := fields.nested(data, "esglean")):
        return None
    if not isinstance(own, dict):
        raise fields.wrong(data, "esglean", "the object that was exported")
    row = replace(data, fields=data.fields | own)
    check_format(row)
    if row.fields.get("text") is None:
        raise fields.wrong(row, "text", "the passage")
    return row


def _sent_as(
    annotation: Annotation, own: Row, said: Said, returned: set[object]
) -> Incoming | None:
    """The decision that went out as this answer. Each comes back once for its task.

    One with a lead time has been worked on, and is the annotator's own even if it says the same.
    """
    records = own.fields.get("decisions") or []
    if not (isinstance(records, list) and all(isinstance(one, dict) for one in records)):
        raise fields.wrong(own, "decisions", "the list that was exported")
    if fields.number(annotation.about, "lead_time"):
        return None
    sent = [read_decision(replace(own, fields=record)) for record in records]
    marked = [one for one in sent if one.decision.id in annotation.result_ids]
    for one in marked or sent:  # JSON-MIN drops the ids of results
        key = annotation.task or id(annotation.data), one.decision.id
        if key not in returned and said.repeats(one.decision):
            returned.add(key)
            return one
    return None


def _annotator(annotation: Annotation, reviewer: str | None, unnamed: set[str]) -> str:
    """Whoever changed it last: an address if the export gives one, or else a user's number."""
    about = annotation.about
    author, editor = (_user(about, key) for key in ("completed_by", "updated_by"))
    number, address = editor if any(editor) and editor[0] != author[0] else author
    if not address:
        unnamed.add(number)
    return deciding.name_of(address or reviewer or f"label-studio-{number}".removesuffix("-"))


def _user(about: Row, key: str) -> tuple[str, str]:
    if isinstance(user := about.fields.get(key), dict):
        inner = replace(about, fields=user)
        return fields.text(inner, "id"), fields.text(inner, "email")
    written = fields.text(about, key).strip().removesuffix(".0")
    return (written, "") if written.isdigit() else ("", written)


def _decision(
    annotation: Annotation, own: Row | None, anchor: Anchor, said: Said, reviewer: str
) -> Decision:
    about, topic = annotation.about, said.topic.id if said.topic else None
    times = [
        fields.moment(about, key) for key in ("updated_at", "created_at") if about.fields.get(key)
    ]
    # Without the annotator where it can, since the layouts name one differently.
    source = fields.text(about, "id").removesuffix(".0") or _user(about, "completed_by")
    # Some editors part accents from their letters, which must not make it another decision.
    text, note = (unicodedata.normalize("NFC", one) for one in (anchor.text, said.note))
    place = anchor.document, anchor.page, text, anchor.occurrence
    identity = json.dumps([source, times[:1], place, topic, said.answer, said.kind, note.split()])
    is_scored = own is not None and topic == fields.word(own, "topic")
    return Decision(
        id=f"ls-{hashlib.sha256(identity.encode()).hexdigest()[:29]}",
        anchor=anchor,
        question="topic" if topic else "kind",
        topic=topic,
        answer=said.answer,
        value=said.kind,
        note=said.note,
        reviewer=reviewer,
        made_at=times[0] if times else timestamp(),
        model=fields.text(own, "model") if own else "",
        score=fields.number(own, "score") if own and is_scored else None,
    )
