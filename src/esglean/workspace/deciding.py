"""Making a decision, and taking it back."""

import getpass
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from esglean.errors import UsageError
from esglean.taxonomy import ISSUES, KINDS, SDGS
from esglean.workspace import decisions, verdicts
from esglean.workspace.anchors import anchor_of
from esglean.workspace.database import Db, Store, listed, timestamp
from esglean.workspace.figures.answers import check_answer
from esglean.workspace.history import model_in_use
from esglean.workspace.passages import existing_entry, gone
from esglean.workspace.readings import place_of, reading_of
from esglean.workspace.records import Answer, Decision, Question
from esglean.workspace.scores import SCALE, viewing
from esglean.workspace.topics import chosen_topics
from esglean.workspace.words import encodable

MAX_NOTE_LENGTH = 10_000
MAX_NAME_LENGTH = 200
MAX_INITIATIVE_UNITS = 100

_ANSWERS = {
    "topic": ("accept", "reject", "skip", "note", "undo"),
    "kind": ("accept", "undo"),
    "initiative": ("accept", "reject", "undo"),
    "issue": ("accept", "reject", "skip", "note", "undo"),
    "figure": ("accept", "reject", "skip", "note", "undo"),
}


@dataclass(frozen=True)
class Draft:
    passages: tuple[int, ...]
    question: Question
    answer: Answer
    topic: str | None
    value: str | tuple[int, ...] | None
    note: str
    reviewer: str | None
    id: str | None


def name_of(reviewer: str | None) -> str:
    if name := " ".join(encodable(reviewer or "").split()):
        if len(name) > MAX_NAME_LENGTH:
            raise UsageError(
                f"A reviewer's name may have {MAX_NAME_LENGTH} characters. Shorten it."
            )
        return name
    try:
        return encodable(getpass.getuser())
    except (KeyError, OSError):  # a container's user may have no name
        return "analyst"


def check(decision: Decision) -> None:
    question, answer, value = decision.question, decision.answer, decision.value
    if question not in _ANSWERS:
        raise UsageError(f"Unknown question '{question}'. Use one of: {', '.join(_ANSWERS)}.")
    if answer not in _ANSWERS[question]:
        known = ", ".join(_ANSWERS[question])
        raise UsageError(f"'{answer}' is no answer on a {question}. Use one of: {known}.")
    if (question == "topic") != bool(decision.topic):
        raise UsageError("A decision on a topic names one topic, and no other decision does.")
    if (answer == "undo") != bool(decision.undoes):
        raise UsageError("An undo names the decision that it takes back, and nothing else does.")
    if question == "kind" and answer == "accept" and value not in KINDS:
        raise UsageError(f"Unknown kind '{value}'. The kinds are: {', '.join(KINDS)}.")
    if question == "initiative" and answer == "accept":
        if not isinstance(value, tuple) or not all(type(n) is int and n in SDGS for n in value):
            raise UsageError(f"{value!r} are no goals. Give numbers from 1 to {len(SDGS)}.")
    elif question == "issue" and answer != "undo":
        if value not in ISSUES:
            raise UsageError(f"Unknown issue '{value}'. Give its code, such as E01.")
    elif question == "figure" and answer != "undo":
        check_answer(answer, value)
    elif value is not None and (question, answer) != ("kind", "accept"):
        raise UsageError(f"The answer '{answer}' on a {question} takes no value. Leave it out.")
    if answer == "note" and not decision.note.strip():
        raise UsageError("The note is empty. Write something in it.")
    if len(decision.note) > MAX_NOTE_LENGTH:
        raise UsageError(f"A note may have {MAX_NOTE_LENGTH:,} characters. Shorten it.")
    for field, text in (("id", decision.id), ("reviewer", decision.reviewer)):
        if not text.strip() or len(text) > MAX_NAME_LENGTH:
            raise UsageError(f"A decision's {field} needs 1 to {MAX_NAME_LENGTH} characters.")


def save(store: Store, draft: Draft) -> Decision:
    passages = sorted(set(draft.passages))
    decision = _drawn_up(store, draft, passages)
    check(decision)
    reading = reading_of(passages[0])
    with store.writing() as db:
        if known := saved_before(db, decision):
            return known
        if not db.execute("SELECT 1 FROM reports WHERE reading = ?", (reading,)).fetchone():
            raise gone(passages[0])
        decision = replace(decision, made_at=_now(db, passages))
        anchor = decisions.insert(db, decision)
        verdicts.place(db, anchor, reading, dict.fromkeys(map(place_of, passages), True))
        verdicts.refresh(db, [anchor])
    return decision


def saved_before(db: Db, decision: Decision) -> Decision | None:
    known = decisions.by_id(db, decision.id)
    if known and known != replace(
        decision, made_at=known.made_at, model=known.model, score=known.score
    ):
        raise UsageError(f"Another decision has the id '{decision.id}'. Give a new one.")
    return known


def after(latest: str | None) -> str:
    """Now, or just after a decision from a clock that was ahead."""
    later = latest and timestamp(datetime.fromisoformat(latest) + timedelta(microseconds=1))
    return max(timestamp(), later or "")


def undo(store: Store, id: str | None, reviewer: str) -> Decision:
    with store.writing() as db:
        target = decisions.by_id(db, encodable(id) if id else _last_standing(db, reviewer))
        if target is None or target.answer == "undo":
            raise UsageError(f"There is no decision '{encodable(id or '')}' to take back.")
        if target.reviewer != reviewer:
            raise UsageError(
                f"That decision is {target.reviewer}'s. Give your own answer: the latest counts."
            )
        if not target.undone:
            model = model_in_use(store, db, "news" if target.question == "issue" else "reports")
            line = Decision(
                id=uuid.uuid4().hex,
                anchor=target.anchor,
                question=target.question,
                topic=target.topic,
                answer="undo",
                reviewer=reviewer,
                made_at=max(_now(db, target.passages), after(target.made_at)),
                model=model.label if model else "",
                undoes=target.id,
            )
            verdicts.refresh(db, [decisions.insert(db, line)])
    return replace(target, undone=True)


def _drawn_up(store: Store, draft: Draft, passages: list[int]) -> Decision:
    is_a_run = passages and passages[-1] - passages[0] + 1 == len(passages)
    if not is_a_run or len(passages) > MAX_INITIATIVE_UNITS:
        raise UsageError(
            f"An initiative is 1 to {MAX_INITIATIVE_UNITS} passages of one report that follow "
            "each other. Choose such a run."
        )
    with viewing(store) as view:
        entry = existing_entry(view, passages[0], passages[-1])
        topics = chosen_topics(view.db, draft.topic)
        topic = topics[0] if len(topics) == 1 else None
        column = dict(view.columns(topic or "", [reading_of(passages[0])]))
        scores = [int(one[place_of(passages[0])]) / SCALE for one in column.values()]
        value = draft.value
        return Decision(
            id=encodable(draft.id or uuid.uuid4().hex),
            anchor=anchor_of(view.db, entry.sha256, passages),
            question=draft.question,
            topic=topic,
            answer=draft.answer,
            value=tuple(dict.fromkeys(value)) if isinstance(value, tuple) else value,
            note=encodable(draft.note),
            reviewer=name_of(draft.reviewer),
            made_at="",
            model=view.model.label,
            score=scores[0] if scores else None,
            passages=tuple(passages),
        )


def _last_standing(db: Db, reviewer: str) -> str:
    row = db.execute(
        "SELECT id FROM decisions WHERE reviewer = ? AND answer != 'undo' AND NOT EXISTS "
        "(SELECT 1 FROM decisions undo WHERE undo.undoes = decisions.id) "
        "ORDER BY made_at DESC, number DESC LIMIT 1",
        (reviewer,),
    ).fetchone()
    if row is None:
        raise UsageError(f"{reviewer} has no decision to take back.")
    return str(row[0])


def _now(db: Db, passages: Sequence[int]) -> str:
    """After every earlier decision on these passages."""
    (latest,) = db.execute(
        "SELECT max(made_at) FROM placements JOIN decisions USING (anchor) "
        "WHERE unit IN (SELECT value FROM json_each(?))",
        (listed(passages),),
    ).fetchone()
    return after(latest)
