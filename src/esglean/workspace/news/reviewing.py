"""The queue of doubtful labels, and deciding on one."""

import uuid
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Literal, get_args

from esglean.errors import UsageError
from esglean.workspace import deciding, decisions
from esglean.workspace.database import Db, Store
from esglean.workspace.news.articles import articles_by_id, gone, one_article
from esglean.workspace.news.records import NewsItem
from esglean.workspace.news.selecting import Selection, checked_issues, selected
from esglean.workspace.news.tagging import NewsView, viewing_news
from esglean.workspace.news.verdicts import Key, Opinions, opinions_on
from esglean.workspace.records import Anchor, Answer, Decision
from esglean.workspace.words import encodable

NewsShow = Literal["new", "skipped", "others", "disputed"]

_WIDEST_MISS = 3.0  # in logits. Asking about what is further below its threshold wastes time


def next_items(
    view: NewsView, asked: Selection, show: NewsShow, reviewer: str, limit: int
) -> list[NewsItem]:
    if show not in get_args(NewsShow):
        raise UsageError(f"Unknown show '{show}'. Use one of: {', '.join(get_args(NewsShow))}.")
    opinions, in_scope = opinions_on(view.db), set(selected(view, asked))
    fitting = (
        (article, issue)
        for article, issue in (_by_doubt(view) if show == "new" else opinions)
        if article in in_scope
        and (issue in asked.issues or not asked.issues)
        and _is_shown(opinions.get((article, issue), Opinions()), show, reviewer)
    )
    keys = list(islice(fitting, max(limit, 0)))
    articles = {one.id: one for one in articles_by_id(view, [article for article, _ in keys])}
    return [NewsItem(article=articles[article], issue=issue) for article, issue in keys]


def decide(
    store: Store, article: int, issue: str, answer: Answer, note: str, reviewer: str, id: str | None
) -> Decision:
    if len(codes := checked_issues(issue)) != 1:
        raise UsageError("A decision on an article names one issue. Give its code, such as E01.")
    with viewing_news(store) as view:
        found = one_article(view, article)
        query = "SELECT digest FROM articles JOIN copies ON copies.id = copy WHERE articles.id = ?"
        (digest,) = view.db.execute(query, (article,)).fetchone()
    decision = Decision(
        id=encodable(id or uuid.uuid4().hex),
        anchor=Anchor(document=digest, page=None, text=found.headline),
        question="issue",
        answer=answer,
        value=codes[0],
        note=encodable(note),
        reviewer=reviewer,
        made_at="",
        model=view.model.label if view.model else "",
        score=found.scores.get(codes[0]),
    )
    deciding.check(decision)
    with store.writing() as db:
        if known := deciding.saved_before(db, decision):
            return known
        if not db.execute("SELECT 1 FROM copies WHERE digest = ?", (digest,)).fetchone():
            raise gone(article)
        latest = max((one.made_at for one in logged_on(db, article)), default=None)
        decision = replace(decision, made_at=deciding.after(latest))
        decisions.insert(db, decision)
    return decision


def logged_on(db: Db, article: int | None) -> Iterator[Decision]:
    if article is None:
        return decisions.where(db, "question = 'issue'")
    return decisions.where(db, "document IN (SELECT digest FROM copies WHERE article = ?)", article)


def _by_doubt(view: NewsView) -> Iterator[Key]:
    rows = view.db.execute(
        "SELECT id, issue FROM cache.labels CROSS JOIN articles USING (wording) "
        "WHERE model = ? AND (flagged OR margin < ?) ORDER BY margin",
        (view.key, _WIDEST_MISS),
    )
    return ((article, issue) for article, issue in rows)


def _is_shown(opinions: Opinions, show: NewsShow, reviewer: str) -> bool:
    verdict, mine = opinions.verdict, opinions.rows.get(reviewer)
    match show:
        case "new":
            return not verdict and not mine
        case "skipped":
            return not verdict and bool(mine)
        case "others":
            return bool(verdict) and not mine
    return bool(verdict and verdict.disputed)
