"""The Review page: where to start, the queue, and what helps to judge a passage."""

import re
import threading
from dataclasses import asdict, dataclass
from typing import Annotated, Any, get_args
from weakref import WeakKeyDictionary

from anyio import from_thread
from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import HTMLResponse, JSONResponse

from esglean.errors import UsageError
from esglean.web.context import CurrentWorkspace, Reviewer
from esglean.web.leases import Leases
from esglean.web.rendering import render
from esglean.web.shapes import Json, sourced_json, verdict_json, vocabulary
from esglean.web.stopping import advice_on, share_found, total_of
from esglean.workspace.facade import Workspace
from esglean.workspace.queue import copies_among
from esglean.workspace.records import Order, QueueItem, Show

router = APIRouter()

MAX_ITEMS = 500
MOST_COPIES = 50
_WORDS_SOUGHT = 20  # of a passage, to find its copies
_EXPLAINING = threading.Lock()
_LEASES: WeakKeyDictionary[Workspace, dict[Show, Leases]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Choice:
    """What to review, as an address gives it."""

    topic: str
    company: str
    year: str
    report: str

    def scope(self) -> dict[str, Any]:
        is_id = self.report.isascii() and self.report.isdigit() and len(self.report) < 16
        return {
            "topics": self.topic or None,
            "company": self.company or None,
            "year": self.year or None,
            "report": int(self.report) if is_id else self.report or None,
        }


async def _choice(topic: str = "", company: str = "", year: str = "", report: str = "") -> Choice:
    return Choice(topic, company, year, report)


Chosen = Annotated[Choice, Depends(_choice)]


@router.get("/review")
def review_page(
    request: Request,
    workspace: CurrentWorkspace,
    reviewer: Reviewer,
    choice: Chosen,
    order: str = "",
    show: str = "",
) -> HTMLResponse:
    entries = workspace.reports()
    scored = [entry for entry in entries if entry.scored]
    if not scored:
        return render(request, "review_empty.html", entries=entries)
    shared = {
        "topics": workspace.topics(),
        "companies": list(dict.fromkeys(entry.company for entry in scored if entry.company)),
        "years": sorted({entry.year for entry in scored if entry.year}, reverse=True),
    }
    if not (any(asdict(choice).values()) or order or show):
        tallies = workspace.tally()
        rows = {topic: (one, share_found(one), advice_on(one)) for topic, one in tallies.items()}
        total = total_of(tallies.values())
        return render(
            request, "review_start.html", entries=scored, rows=rows, total=total, **shared
        )
    scope, ordered, shown = choice.scope(), _order(order), _show(show)
    workspace.queue(**scope, limit=1)  # a misspelt scope gets its message now, as a page
    return render(
        request,
        "review.html",
        query=asdict(choice) | {"order": ordered, "show": shown},
        entry=workspace.entry(scope["report"]) if choice.report else None,
        vocabulary=vocabulary(workspace, reviewer),
        **shared,
    )


@router.get("/api/queue")
def queue(
    workspace: CurrentWorkspace,
    reviewer: Reviewer,
    choice: Chosen,
    order: str = "",
    show: str = "",
    limit: Annotated[int, Query(ge=1, le=MAX_ITEMS)] = 20,
    passage: int | None = None,
    on: str = "",
) -> JSONResponse:
    """`passage` is on the reviewer's screen, with the topic `on`. `held` are with others."""
    ordered, shown = _order(order), _show(show)

    def next_items(count: int) -> list[QueueItem]:
        scope = choice.scope()
        return workspace.queue(**scope, order=ordered, show=shown, reviewer=reviewer, limit=count)

    if shown == "disputed":  # each of those concerned must see them
        items, held = next_items(limit), 0
    else:
        # One that is to get a second opinion is still leased to whoever gave the first.
        leases = _LEASES.setdefault(workspace, {}).setdefault(shown, Leases())
        on_screen = [(passage, on)] if passage is not None else []
        items, held = leases.hand_out(reviewer, choice, limit, next_items, on_screen)
    return JSONResponse({"items": [_item_json(item) for item in items], "held": held})


@router.get("/api/tally")
def tally(workspace: CurrentWorkspace, choice: Chosen) -> Json:
    total = total_of(workspace.tally(**choice.scope()).values())
    stage, advice = advice_on(total)
    return asdict(total) | {"found": share_found(total), "stage": stage, "advice": advice}


@router.get("/api/passages/{passage}/drivers")
def drivers(request: Request, passage: int, topic: str, workspace: CurrentWorkspace) -> Json:
    with _EXPLAINING:  # a quick reviewer has often moved on while this one waited for its turn
        is_wanted = not from_thread.run(request.is_disconnected)
        return {"words": workspace.driving_words(passage, topic) if is_wanted else ()}


@router.get("/api/passages/{passage}/neighbours")
def neighbours(passage: int, topic: str, workspace: CurrentWorkspace) -> list[Json]:
    return [
        {
            "passage": sourced_json(one.passage),
            "verdict": verdict_json(one.verdict),
            "similarity": one.similarity,
        }
        for one in workspace.nearest_decided(passage, topic)
    ]


@router.get("/api/passages/{passage}/copies")
def copies(passage: int, workspace: CurrentWorkspace, choice: Chosen) -> list[Json]:
    """In the same company's reports, as far as the queue covers them."""
    found, scope = workspace.passage(passage), choice.scope()
    if not (words := re.findall(r"[^\W_]+", found.unit.text)[:_WORDS_SOUGHT]):
        return []
    company = found.report.company
    hits = workspace.search(
        f'"{" ".join(words)}"',
        company=company,
        year=scope["year"],
        report=scope["report"] if company else found.report.id,
        limit=MOST_COPIES,
    ).hits
    same = copies_among((hit.passage for hit in hits), found, choice.topic)
    return [sourced_json(one) for one in sorted(same, key=lambda one: one.id)]


def _item_json(item: QueueItem) -> Json:
    shown = {"passage": sourced_json(item.passage), "topic": item.topic, "score": item.score}
    shown |= {"has_keyword": item.has_keyword, "rough": item.rough}
    return shown | ({"doubt": asdict(item.doubt)} if item.doubt else {})


def _order(typed: str) -> Order:
    return _one_of(Order, "order", typed)  # type: ignore[no-any-return]


def _show(typed: str) -> Show:
    return _one_of(Show, "show", typed)  # type: ignore[no-any-return]


def _one_of(literal: object, name: str, typed: str) -> Any:
    """The first is the default."""
    known = get_args(literal)
    if typed and typed not in known:
        raise UsageError(f"Unknown {name} '{typed}'. Use one of: {', '.join(known)}.")
    return typed or known[0]
