"""Saving and taking back decisions, for every page that offers to."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict

from esglean.errors import UsageError
from esglean.web.context import CurrentWorkspace, Reviewer
from esglean.web.shapes import Json, decision_json, reviewed_json
from esglean.workspace.deciding import MAX_INITIATIVE_UNITS
from esglean.workspace.facade import Workspace
from esglean.workspace.records import Decision

router = APIRouter()


class _Signed(BaseModel):
    """One that waited in a browser keeps the name under which it was made."""

    model_config = ConfigDict(extra="forbid")
    reviewer: str | None = None


class Answer(_Signed):
    """On a `topic`, or a `kind`, or else an initiative that runs from `passage` to `last`.

    Sending the same `id` again adds nothing. `document` is the SHA-256 of the passage's report.
    """

    id: str | None = None
    passage: int
    document: str | None = None
    answer: Literal["accept", "reject", "skip", "note"] = "accept"
    topic: str | None = None
    kind: str | None = None
    last: int | None = None
    sdgs: list[int] = []
    note: str = ""


class Undoing(_Signed):
    decision: str | None = None


@router.post("/api/decisions")
def decide(given: Answer, workspace: CurrentWorkspace, reviewer: Reviewer) -> Json:
    # A tab may outlive its server, and the next one may serve another workspace.
    if given.document and workspace.passage(given.passage).report.sha256 != given.document:
        raise UsageError("That passage belongs to another workspace. Serve that one, and retry.")
    return decision_json(_saved(workspace, given, given.reviewer or reviewer))


@router.post("/api/undo")
def undo(given: Undoing, workspace: CurrentWorkspace, reviewer: Reviewer) -> Json:
    return decision_json(workspace.undo(given.decision, reviewer=given.reviewer or reviewer))


@router.get("/api/passages/{passage}")
def passage_with_history(passage: int, workspace: CurrentWorkspace) -> Json:
    found = workspace.passage(passage)
    log = [one for one in workspace.decisions(passage) if not one.undone and one.answer != "undo"]
    return reviewed_json(found) | {"history": [decision_json(one) for one in log]}


def _saved(workspace: Workspace, given: Answer, reviewer: str) -> Decision:
    passage, answer, note, id = given.passage, given.answer, given.note, given.id
    match given.topic, given.kind, given.last, answer:
        case str(topic), None, None, _:
            return workspace.decide(passage, topic, answer, note=note, reviewer=reviewer, id=id)
        case None, str(kind), None, "accept":
            return workspace.decide_kind(passage, kind, note=note, reviewer=reviewer, id=id)
        case None, None, int(last), "accept" | "reject" as verdict:
            run = range(passage, last + 1)[: MAX_INITIATIVE_UNITS + 1]  # enough to be refused
            return workspace.decide_initiative(
                run, verdict, sdgs=given.sdgs, note=note, reviewer=reviewer, id=id
            )
    raise UsageError(
        "A decision answers one question. Give a topic, or a kind to accept, or the last passage "
        "of an initiative to accept or reject."
    )
