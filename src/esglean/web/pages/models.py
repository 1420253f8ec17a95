"""The models: their history and scores, retraining, and going back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body, Request
from fastapi.responses import HTMLResponse

from esglean.web.background import Status
from esglean.web.context import CurrentBackground, CurrentWorkspace, Reviewer
from esglean.web.rendering import render
from esglean.workspace.records import Activation, ModelVersion

router = APIRouter()

# The key, the name, what it tells, and whether more is better.
_MEASURES = (
    ("f1", "Agreement (F1)", "How well its findings match your decisions. 1 is best.", True),
    (
        "log_loss",
        "Error (log loss)",
        "How far its scores are from your decisions. 0 is best.",
        False,
    ),
    (
        "kind_accuracy",
        "Kinds right",
        "The share of your kinds that it gets right. 1 is best.",
        True,
    ),
)


@dataclass(frozen=True)
class Change:
    name: str
    meaning: str
    old: float
    new: float
    verdict: str


@router.get("/models")
def models(request: Request, workspace: CurrentWorkspace) -> HTMLResponse:
    versions, activations = workspace.models(), workspace.activations()
    of_news, news_activations = workspace.news.models(), workspace.news.activations()
    active = next(one for one in versions if one.active)
    versions = sorted(versions + of_news, key=lambda one: one.version)
    return render(
        request,
        "models.html",
        versions=versions[::-1],
        active=active,
        active_for_news=next((one for one in of_news if one.active), None),
        previous=_previous(activations),
        previous_for_news=_previous(news_activations),
        latest_use={one.version: one for one in activations + news_activations},
        changes={one.version: list(_changes(one)) for one in versions},
        readiness=workspace.readiness(),
        news_readiness=workspace.news.readiness(),
        topics=workspace.topics(),
    )


@router.post("/api/models/retrain", status_code=202)
async def retrain(
    background: CurrentBackground, reviewer: Reviewer, drop_doubted: bool = False
) -> Status:
    background.retrain(reviewer, drop_doubted)
    return background.status()


@router.post("/api/models/use", status_code=202)
async def use(
    version: Annotated[int, Body(embed=True)], background: CurrentBackground, reviewer: Reviewer
) -> Status:
    background.rollback(version, reviewer)
    return background.status()


def _previous(activations: Sequence[Activation]) -> int | None:
    """Where `rollback` goes by default: the one in use before the present one first was."""
    used = [one.version for one in activations]
    first = used.index(used[-1]) if used else 0
    return used[first - 1] if first else None


def _changes(model: ModelVersion) -> Iterator[Change]:
    before, after = (model.training.get(side) or {} for side in ("old", "new"))
    for key, name, meaning, is_more_better in _MEASURES:
        old, new = before.get(key), after.get(key)
        if old is not None and new is not None:
            verdict = "better" if (new > old) == is_more_better else "worse"
            yield Change(name, meaning, old, new, "the same" if new == old else verdict)
