"""The Disagreements page: the passages on which reviewers' answers differ."""

from contextlib import suppress

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from esglean.errors import InputError
from esglean.web.context import CurrentWorkspace, Reviewer
from esglean.web.rendering import render
from esglean.web.shapes import Json, decision_json, sourced_json, vocabulary

router = APIRouter()

SHOWN = 200


@router.get("/disagreements")
def disagreements_page(
    request: Request, workspace: CurrentWorkspace, reviewer: Reviewer
) -> HTMLResponse:
    disputed = 0
    with suppress(InputError):  # a faulty file of metrics, which the Figures page explains
        disputed = workspace.figures.queue(limit=0).disputed
    return render(
        request,
        "disagreements.html",
        found=disagreements(workspace),
        figures=disputed,
        vocabulary=vocabulary(workspace, reviewer),
    )


@router.get("/api/disagreements")
def disagreements(workspace: CurrentWorkspace) -> Json:
    found = workspace.disagreements(SHOWN + 1)
    disputes = [
        {
            "passage": sourced_json(one.passage),
            "question": one.question,
            "topic": one.topic,
            "decisions": [decision_json(decision) for decision in one.decisions],
        }
        for one in found[:SHOWN]
    ]
    return {"disputes": disputes, "more": len(found) > SHOWN}
