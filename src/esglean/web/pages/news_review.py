"""One article with its labels, and the queue of the most doubtful ones."""

import hashlib
import re
from dataclasses import asdict
from typing import Annotated, Literal
from weakref import WeakKeyDictionary

from fastapi import APIRouter, Body, HTTPException, Query, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from esglean.errors import UsageError
from esglean.taxonomy import ISSUES
from esglean.web.context import CurrentWorkspace, Reviewer
from esglean.web.leases import Leases
from esglean.web.rendering import day, render
from esglean.web.shapes import Json, decision_json
from esglean.workspace.facade import Workspace
from esglean.workspace.news.records import Article, Copy, NewsItem
from esglean.workspace.news.reviewing import NewsShow

router = APIRouter()

_LEASES: WeakKeyDictionary[Workspace, dict[NewsShow, Leases]] = WeakKeyDictionary()


class Answer(BaseModel, extra="forbid"):
    """`document` tells the article's text, since a tab may outlive its workspace."""

    id: str | None = None
    reviewer: str | None = None
    article: int
    document: str | None = None
    issue: str
    answer: Literal["accept", "reject", "skip", "note"]
    note: str = ""


@router.get("/news/review")
def queue_page(
    request: Request,
    workspace: CurrentWorkspace,
    reviewer: Reviewer,
    issue: str = "",
    company: str = "",
    show: NewsShow = "new",
) -> HTMLResponse:
    workspace.news.queue(issue, company=company, limit=0)  # a misspelt scope gets its message now
    query = {"issue": issue, "company": company, "show": show}
    return _desk(request, workspace, reviewer, query=query, article=None)


@router.get("/news/{article}")
def article_page(
    request: Request, article: int, workspace: CurrentWorkspace, reviewer: Reviewer
) -> HTMLResponse:
    try:
        found = one_article(article, workspace)
    except UsageError as error:
        raise HTTPException(404, str(error)) from error
    return _desk(request, workspace, reviewer, query=None, article=found)


@router.get("/api/news/queue")
def queue(
    workspace: CurrentWorkspace,
    reviewer: Reviewer,
    issue: str = "",
    company: str = "",
    show: NewsShow = "new",
    limit: Annotated[int, Query(ge=1, le=200)] = 20,
) -> Json:
    def next_items(count: int) -> list[NewsItem]:
        news = workspace.news
        return news.queue(issue, company=company, show=show, reviewer=reviewer, limit=count)

    if show == "disputed":  # each of those concerned must see them
        items, held = next_items(limit), 0
    else:
        leases = _LEASES.setdefault(workspace, {}).setdefault(show, Leases())
        items, held = leases.hand_out(reviewer, (issue, company), limit, next_items)
    shown = [_item_json(workspace, item, reviewer if show == "others" else None) for item in items]
    return {"items": shown, "held": held, "remark": workspace.news.articles(limit=0).remark}


@router.post("/api/news/decisions")
def decide(given: Answer, workspace: CurrentWorkspace, reviewer: Reviewer) -> Json:
    if given.document and _document(workspace.news.article(given.article)) != given.document:
        raise UsageError("That article has changed, or is another workspace's. Open it again.")
    decision = workspace.news.decide(
        given.article,
        given.issue,
        given.answer,
        note=given.note,
        reviewer=given.reviewer or reviewer,
        id=given.id,
    )
    return decision_json(decision)


@router.get("/api/news/{article}")
def one_article(article: int, workspace: CurrentWorkspace) -> Json:
    return _article_json(workspace, workspace.news.article(article))


@router.put("/api/news/{article}/companies")
def link(
    article: int,
    company: Annotated[str, Body()],
    linked: Annotated[bool, Body()],
    workspace: CurrentWorkspace,
    reviewer: Reviewer,
) -> list[Json]:
    found = workspace.news.link(article, company, linked, reviewer=reviewer)
    return [asdict(mention) for mention in found.mentions]


@router.delete("/api/news/{article}")
def remove(article: int, workspace: CurrentWorkspace) -> Json:
    workspace.news.remove(article)
    return {"id": article}


def _desk(request: Request, workspace: Workspace, reviewer: str, **values: object) -> HTMLResponse:
    issues = [asdict(issue) | {"id": code} for code, issue in ISSUES.items()]
    return render(
        request,
        "news_desk.html",
        vocabulary={"reviewer": reviewer, "topics": issues, "kinds": [], "goals": []},
        companies=[company.name for company in workspace.news.companies()],
        **values,
    )


def _item_json(workspace: Workspace, item: NewsItem, only_of: str | None) -> Json:
    """A second opinion sees `only_of` that reviewer's answers."""
    article = _article_json(workspace, item.article)
    if only_of:
        article["history"] = [one for one in article["history"] if one["reviewer"] == only_of]
    return {"article": article, "issue": item.issue}


def _article_json(workspace: Workspace, article: Article) -> Json:
    log = workspace.news.decisions(article.id)
    return {
        "id": article.id,
        "document": _document(article),
        "headline": article.headline,
        "title": article.title,
        "text": article.text,
        "date": day(article.date),
        "copies": list(map(_copy_json, article.copies)),
        "mentions": [asdict(mention) for mention in article.mentions],
        "flagged": article.flagged,
        "scores": dict(article.scores),
        "evidence": dict(article.evidence),
        "history": [decision_json(one) for one in log if not one.undone and one.answer != "undo"],
    }


def _copy_json(copy: Copy) -> Json:
    """A file may hold any address, and only those of web pages become links."""
    href = copy.url if re.match("https?://", copy.url or "", re.I) else None
    return asdict(copy) | {"date": day(copy.date), "href": href}


def _document(article: Article) -> str:
    return hashlib.sha256(article.text.encode()).hexdigest()[:16]
