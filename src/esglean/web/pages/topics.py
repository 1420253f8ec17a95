"""The Topics page: the user's own topics, and the form that defines one."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request
from fastapi.responses import HTMLResponse, Response

from esglean.errors import UsageError
from esglean.taxonomy import TOPICS
from esglean.taxonomy.definitions import as_toml, definition_from, ready_topics
from esglean.web.context import CurrentBackground, CurrentWorkspace
from esglean.web.downloads import download
from esglean.web.rendering import render
from esglean.web.shapes import Json

router = APIRouter()


@router.get("/topics")
def topics_page(request: Request, workspace: CurrentWorkspace) -> HTMLResponse:
    own, ready = workspace.own_topics(), ready_topics()
    return render(
        request,
        "topics.html",
        own=own,
        tallies=workspace.tally(list(own)) if own else {},
        parents=TOPICS,
        ready={id: one.topic for id, one in ready.items() if id not in own},
        definitions={id: asdict(one) for id, one in ({**ready} | own).items()},
    )


@router.get("/topics.toml")
def definitions(workspace: CurrentWorkspace) -> Response:
    return download(as_toml(workspace.own_topics().values()), "topics.toml", "application/toml")


@router.post("/api/topics")
def save(
    definition: Annotated[dict[str, Any], Body()],
    workspace: CurrentWorkspace,
    background: CurrentBackground,
    replaces: Annotated[bool, Body()] = False,
) -> Json:
    """`scored` is false while that goes on in the background."""
    given = definition_from(definition)
    if not replaces and (other := workspace.own_topics().get(given.id)):
        raise UsageError(f"There is a topic '{other.name}' already. Edit it, or use another name.")
    workspace.add_topics(given, wait=False)
    if not (is_scored := workspace.is_up_to_date()):
        background.update()
    return {"id": given.id, "scored": is_scored}


@router.delete("/api/topics/{topic}")
def remove(topic: str, workspace: CurrentWorkspace) -> Json:
    (removed,) = workspace.remove_topics(topic)
    return {"id": removed.id}
