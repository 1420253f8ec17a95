"""Articles as users see them: the model's labels, with the decisions laid over them."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

import numpy as np

from esglean.errors import UsageError
from esglean.workspace.database import Db, listed
from esglean.workspace.news.records import Article, Copy, Mention, joined
from esglean.workspace.news.tagging import NewsView
from esglean.workspace.news.verdicts import verdicts_on
from esglean.workspace.records import Verdict

_AMONG = "IN (SELECT value FROM json_each(:ids))"


def gone(article: int) -> UsageError:
    return UsageError(
        f"There is no article {article}. It may have been removed, or merged with a copy. "
        "`esglean news list` shows their ids."
    )


def one_article(view: NewsView, article: int) -> Article:
    if not (found := articles_by_id(view, [article])):
        raise gone(article)
    return found[0]


def issues_by_article(view: NewsView, ids: Sequence[int]) -> dict[int, set[str]]:
    issues = _flagged(view, ids)
    for (article, issue), verdict in verdicts_on(view.db, ids).items():
        (issues[article].add if verdict.accepted else issues[article].discard)(issue)
    return issues


def _flagged(view: NewsView, ids: Sequence[int]) -> dict[int, set[str]]:
    rows = view.db.execute(
        f"SELECT id, issue FROM articles CROSS JOIN cache.labels USING (wording) "
        f"WHERE id {_AMONG} AND model = :model AND flagged",
        {"ids": listed(ids), "model": view.key},
    )
    issues = defaultdict(set)
    for article, issue in rows:
        issues[article].add(issue)
    return issues


def articles_by_id(view: NewsView, ids: Sequence[int]) -> list[Article]:
    """In the order given, without those that are gone."""
    db, issues, flagged = view.db, issues_by_article(view, ids), _flagged(view, ids)
    copies = _grouped(db, "* FROM copies", ids, "date NULLS LAST, id")
    mentions = _grouped(
        db,
        "article, companies.name AS company, way, mentions.name AS written "
        "FROM mentions JOIN companies ON id = mentions.company",
        ids,
        "key",
    )
    verdicts: dict[int, dict[str, Verdict]] = defaultdict(dict)
    for (article, issue), verdict in verdicts_on(db, ids).items():
        verdicts[article][issue] = verdict
    rows = db.execute(
        f"""SELECT id, copy, date, scored.scores, evidence FROM articles
        LEFT JOIN cache.scored ON model = :model AND scored.wording = articles.wording
        LEFT JOIN cache.tags ON tags.wording = scored.wording WHERE id {_AMONG}""",
        {"ids": listed(ids), "model": view.key},
    )
    codes, found = view.codes, {}
    for row in rows:
        id, (scores, evidence) = row["id"], _labels(row, codes)
        main = next(copy for copy in copies[id] if copy["id"] == row["copy"])
        found[id] = Article(
            id=id,
            title=main["title"],
            body=main["body"],
            date=day_of(row["date"]),
            copies=tuple(_copy(copy, main) for copy in copies[id]),
            mentions=tuple(
                Mention(company=one["company"], way=one["way"], written=one["written"])
                for one in mentions[id]
            ),
            issues=_best_first(issues[id], scores),
            flagged=_best_first(flagged[id], scores),
            scores=scores,
            evidence=evidence,
            verdicts=verdicts[id],
        )
    return [found[id] for id in ids if id in found]


def day_of(written: str | None) -> date | None:
    return date.fromisoformat(written) if written else None


def _grouped(db: Db, source: str, ids: Sequence[int], order: str) -> dict[int, list[sqlite3.Row]]:
    groups = defaultdict(list)
    query = f"SELECT {source} WHERE article {_AMONG} ORDER BY {order}"
    for row in db.execute(query, {"ids": listed(ids)}):
        groups[row["article"]].append(row)
    return groups


def _labels(
    row: sqlite3.Row, codes: Sequence[str]
) -> tuple[dict[str, float], dict[str, tuple[int, int]]]:
    if row["scores"] is None:
        return {}, {}
    scores = np.frombuffer(row["scores"], "<f4").astype(float).round(4).tolist()
    spans = map(tuple, np.frombuffer(row["evidence"], "<u4").reshape(-1, 2).tolist())
    return dict(zip(codes, scores, strict=True)), dict(zip(codes, spans, strict=True))


def _best_first(issues: Iterable[str], scores: Mapping[str, float]) -> tuple[str, ...]:
    return tuple(sorted(issues, key=lambda issue: (-scores.get(issue, 0), issue)))


def _copy(row: sqlite3.Row, main: sqlite3.Row) -> Copy:
    text = None if row["digest"] == main["digest"] else joined(row["title"], row["body"])
    return Copy(
        source=row["source"], url=row["url"], date=day_of(row["date"]), file=row["file"], text=text
    )
