"""Choosing articles by company, issue, date and words."""

import re
from calendar import monthrange
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from esglean.errors import UsageError
from esglean.taxonomy import ISSUES
from esglean.wording import counted, did_you_mean
from esglean.workspace.news.articles import articles_by_id, issues_by_article
from esglean.workspace.news.companies import find_company
from esglean.workspace.news.dates import readings
from esglean.workspace.news.matching import unmatched_count
from esglean.workspace.news.records import Articles
from esglean.workspace.news.tagging import NewsView
from esglean.workspace.news.tokens import keys_of, phrase
from esglean.workspace.words import encodable, letters_of

Day = date | str | None

_MOST_WORDS = 50
_NAMES = {
    letters_of(name): code
    for code, issue in ISSUES.items()
    for name in (code, issue.name, *issue.names.values())
}


@dataclass(frozen=True)
class Selection:
    company: str | None = None
    issues: tuple[str, ...] = ()
    since: Day = None
    until: Day = None
    words: str | None = None
    file: str | None = None
    unmatched: bool = False


def checked_issues(typed: str | Iterable[str] | None) -> tuple[str, ...]:
    """Codes, or names in any of the three languages."""
    codes = []
    for entry in filter(str.strip, [typed] if isinstance(typed, str) else typed or ()):
        for word in [entry] if letters_of(entry) in _NAMES else filter(str.strip, entry.split(",")):
            if (key := letters_of(word)) not in _NAMES:
                shown = {one: f"{code} ({ISSUES[code].name})" for one, code in _NAMES.items()}
                hint = did_you_mean(key, shown) or " Give a code: E01."
                raise UsageError(f"Unknown issue '{encodable(word).strip()}'.{hint}")
            codes.append(_NAMES[key])
    return tuple(dict.fromkeys(codes))


def selected(view: NewsView, asked: Selection) -> list[int]:
    """Latest first. By all but the issues."""
    words = [keys for word in (asked.words or "").split()[:_MOST_WORDS] if (keys := keys_of(word))]
    if (asked.words or "").strip() and not words:
        raise UsageError("There is nothing to search for in those words. Type a word or a number.")
    wanted = {
        "id IN (SELECT article FROM mentions WHERE company = ?)": (
            asked.company and find_company(view.db, asked.company)
        ),
        "id NOT IN (SELECT article FROM mentions) AND ?": asked.unmatched,
        "date >= ?": _edge(asked.since, is_end=False),
        "date <= ?": _edge(asked.until, is_end=True),
        "id IN (SELECT article FROM copies WHERE file = ?)": (
            re.split(r"[/\\]", encodable(asked.file or ""))[-1]
        ),
        "id IN (SELECT article FROM copies WHERE id IN "
        "(SELECT rowid FROM copy_words WHERE copy_words MATCH ?))": " ".join(map(phrase, words)),
    }
    given = {condition: value for condition, value in wanted.items() if value}
    rows = view.db.execute(
        f"SELECT id FROM articles WHERE {' AND '.join(given) or 'true'} ORDER BY date DESC, id",
        list(given.values()),
    )
    return [id for (id,) in rows]


def list_articles(view: NewsView, asked: Selection, limit: int | None, offset: int) -> Articles:
    if offset < 0 or (limit is not None and limit < 0):
        raise UsageError("A limit or an offset cannot be negative.")
    ids = selected(view, asked)
    if asked.issues:
        issues = issues_by_article(view, ids)
        ids = [id for id in ids if not issues[id].isdisjoint(asked.issues)]
    remarks = []
    if not view.db.execute("SELECT 1 FROM articles").fetchone():
        remarks.append("The workspace has no news. `esglean add --news` adds some.")
    elif not ids:
        remarks.append("No article fits. Try fewer filters.")
    if waiting := view.unscored_count():
        remarks.append(
            f"Not labelled yet: {counted(waiting, 'article')}. The app or `esglean update` will."
        )
    if waiting := unmatched_count(view.db):
        remarks.append(f"Companies are still to be sought in {counted(waiting, 'article')}.")
    found = articles_by_id(view, ids[offset:][:limit])
    return Articles(articles=tuple(found), total=len(ids), remark=" ".join(remarks))


def _edge(typed: Day, is_end: bool) -> str | None:
    """A year or a month stands for its first day, or its last."""
    if not typed:
        return None
    if period := re.fullmatch(r"([12]\d{3})(?:-(0?[1-9]|1[0-2]))?", str(typed).strip()):
        year, month = int(period[1]), int(period[2] or (12 if is_end else 1))
        return date(year, month, monthrange(year, month)[1] if is_end else 1).isoformat()
    if len(days := set(readings(typed).values())) != 1:
        shown = encodable(str(typed))[:40]
        raise UsageError(f"The date '{shown}' is not clear. Write 2024-03-05, 2024-03 or 2024.")
    return days.pop().isoformat()
