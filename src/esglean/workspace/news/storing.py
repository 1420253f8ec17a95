"""Articles as rows: adding a copy to the article that it belongs to, and removing articles."""

import hashlib
import json
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from esglean.progress import Progress
from esglean.workspace.database import Db, Store, timestamp
from esglean.workspace.news import duplicates
from esglean.workspace.news.names import bare_key
from esglean.workspace.news.records import joined
from esglean.workspace.news.rows import NewsRow
from esglean.workspace.news.tokens import keys_of

Outcome = Literal["new", "merged", "known"]

STEP_SECONDS = 0.01
_MOST_COMPARED, _MOST_IN_A_BAND = 5, 20  # thousands of articles may share a template
_RECURRING_DAYS = 300  # a bare headline that comes again so much later is another year's


class Stored(NamedTuple):
    outcomes: Counter[Outcome]
    copies: list[int]


def store_rows(store: Store, rows: Sequence[NewsRow], file: str, progress: Progress) -> Stored:
    stored = Stored(Counter(), [])
    while len(stored.copies) < len(rows):
        with store.writing(bulk=True) as db:
            due = time.monotonic() + STEP_SECONDS
            while True:
                outcome, copy = _add(db, rows[len(stored.copies)], file)
                stored.outcomes[outcome] += 1
                stored.copies.append(copy)
                if len(stored.copies) == len(rows) or time.monotonic() > due:
                    break
        progress(f"Adding {file}", len(stored.copies), len(rows))
    return stored


def remove_articles(store: Store, articles: Iterable[int]) -> None:
    for article in articles:
        with store.writing(bulk=True) as db:
            query = "SELECT id, title, body FROM copies WHERE article = ?"
            db.executemany(
                "INSERT INTO copy_words (copy_words, rowid, words) VALUES ('delete', ?, ?)",
                [(id, _indexed(*text)) for id, *text in db.execute(query, (article,)).fetchall()],
            )
            db.execute("DELETE FROM articles WHERE id = ?", (article,))


def _add(db: Db, row: NewsRow, file: str) -> tuple[Outcome, int]:
    digest = duplicates.digest_of(row.title, row.body, row.source)
    day = row.date and row.date.isoformat()
    key = _hash(json.dumps([digest, row.url, row.source, day]))
    outcome: Outcome = "known"
    if known := db.execute("SELECT id, article FROM copies WHERE key = ?", (key,)).fetchone():
        copy, article = known
    else:
        bands = duplicates.bands_of(row.title, row.body)
        same = _same_story(db, row, digest, bands)
        outcome, article = "merged" if same else "new", _one_of(db, same)
        (copy,) = db.execute(
            "INSERT INTO copies VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (
                *(article, key, digest, _hash(joined(row.title, row.body)), row.address, row.url),
                *(row.source, day, file, timestamp(), row.title, row.body),
            ),
        ).fetchall()[0]
        words = _indexed(row.title, row.body)
        db.execute("INSERT INTO copy_words (rowid, words) VALUES (?, ?)", (copy, words))
        db.executemany("INSERT OR IGNORE INTO bands VALUES (?, ?)", [(one, copy) for one in bands])
        db.execute(
            """UPDATE articles SET date = (SELECT min(date) FROM copies WHERE article = ?1),
            (copy, wording) = (SELECT id, wording FROM copies WHERE article = ?1
                ORDER BY length(body) DESC, date NULLS LAST, wording LIMIT 1) WHERE id = ?1""",
            (article,),
        )
    named = [(copy, name) for name in row.companies]
    if (
        db.executemany("INSERT OR IGNORE INTO namings VALUES (?, ?)", named).rowcount > 0
        or not known
    ):
        db.execute("INSERT OR IGNORE INTO unmatched VALUES (?)", (article,))
    return outcome, copy


def _same_story(db: Db, row: NewsRow, digest: str, bands: list[int]) -> set[int]:
    rows = db.execute(
        "SELECT DISTINCT article FROM copies WHERE address = ?1 OR (digest = ?2 "
        "AND (?3 OR coalesce(abs(julianday(date) - julianday(?4)), 0) < ?5))",
        (row.address, digest, bool(bands), row.date and row.date.isoformat(), _RECURRING_DAYS),
    )
    same = {article for (article,) in rows}
    query = f"SELECT copy FROM bands WHERE band = ? ORDER BY copy DESC LIMIT {_MOST_IN_A_BAND}"
    alike = Counter(copy for band in bands for (copy,) in db.execute(query, (band,)))
    for copy, _ in alike.most_common(_MOST_COMPARED):
        query = "SELECT article, title, body FROM copies WHERE id = ?"
        article, title, body = db.execute(query, (copy,)).fetchone()
        if article not in same and duplicates.are_copies((row.title, row.body), (title, body)):
            names = db.execute("SELECT name FROM namings WHERE copy = ?", (copy,))
            theirs, ours = {bare_key(name) for (name,) in names}, set(map(bare_key, row.companies))
            if theirs & ours or not (theirs and ours):
                same.add(article)
    return same


def _one_of(db: Db, articles: set[int]) -> int:
    """A new article, or the first of these. A copy may show that several were one all along."""
    if not articles:
        return int(db.execute("INSERT INTO articles DEFAULT VALUES RETURNING id").fetchall()[0][0])
    first, *others = sorted(articles)
    for other in others:
        for table in ("copies", "links"):
            db.execute(
                f"UPDATE OR IGNORE {table} SET article = ? WHERE article = ?", (first, other)
            )
        db.execute("DELETE FROM articles WHERE id = ?", (other,))
    return first


def _indexed(title: str, body: str) -> str:
    return " ".join(keys_of(joined(title, body)))


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
