"""Keeping each article's companies in step with the names that the workspace knows.

A change of names marks the articles that may be concerned. Those are then matched in short steps.
"""

import time
from collections.abc import Iterable

from esglean.progress import Progress, silent
from esglean.workspace.database import Db, Store
from esglean.workspace.library import SETTLED, company_id, forget_unused_companies
from esglean.workspace.news.names import Finder, bare_key, bare_tokens
from esglean.workspace.news.records import Way, joined
from esglean.workspace.news.storing import STEP_SECONDS
from esglean.workspace.news.tokens import phrase
from esglean.workspace.words import letters_of

_QUICK_SECONDS, _QUICK_ARTICLES = 1.0, 1000
_NAMES = f"""SELECT id, name, {SETTLED} FROM companies UNION SELECT company, name, 1 FROM aliases"""

_Names = frozenset[tuple[int, str, int]]  # a company, a name, and whether the company is settled


class Directory:
    """Which company a name stands for, as a column or a user gives it."""

    def __init__(self, names: _Names) -> None:
        self.names = names
        # For settled companies and then for others: by the whole name, and without its legal form.
        self._ways: list[dict[str, set[int]]] = [{}, {}, {}, {}]
        for company, name, is_settled in names:
            self.note(company, name, bool(is_settled))

    @classmethod
    def of(cls, db: Db) -> "Directory":
        return cls(_names(db))

    def note(self, company: int, name: str, is_settled: bool) -> None:
        ways = self._ways[:2] if is_settled else self._ways[2:]
        for way, key in zip(ways, (letters_of(name), bare_key(name)), strict=True):
            way.setdefault(key, set()).add(company)

    def company(self, name: str) -> int | None:
        for way, key in zip(self._ways, (letters_of(name), bare_key(name)) * 2, strict=True):
            if key and len(found := way.get(key, ())) == 1:
                return next(iter(found))
        return None


def is_matched(db: Db) -> bool:
    if not db.execute("SELECT 1 FROM articles").fetchone():
        return True
    return not db.execute("SELECT 1 FROM unmatched").fetchone() and _names(db) == _sought(db)


def match_if_quick(store: Store) -> None:
    """What this leaves, `update` does."""
    with store.reading() as db:
        waiting = unmatched_count(db)
    if waiting <= _QUICK_ARTICLES:
        match(store, silent, time.monotonic() + _QUICK_SECONDS)


def unmatched_count(db: Db) -> int:
    return int(db.execute("SELECT count(*) FROM unmatched").fetchone()[0])


def match(store: Store, progress: Progress = silent, deadline: float = float("inf")) -> None:
    with store.reading() as db:
        if is_matched(db):
            return
    directory, finder, done = Directory(frozenset()), Finder(()), 0
    while time.monotonic() < deadline:
        with store.writing(bulk=True) as db:
            if (names := _names(db)) != directory.names:
                directory, finder = Directory(names), Finder(one[:2] for one in sorted(names))
            _mark_concerned(db, names)
            due = time.monotonic() + STEP_SECONDS
            while row := db.execute("SELECT article FROM unmatched LIMIT 1").fetchone():
                _match_one(db, row[0], directory, finder)
                done += 1
                if time.monotonic() > due:
                    break
            if not (left := unmatched_count(db)):
                forget_unused_companies(db)
            is_done = is_matched(db)
        progress("Finding companies", done, done + left)
        if is_done:
            return


def _names(db: Db) -> _Names:
    return frozenset(map(tuple, db.execute(_NAMES)))


def _sought(db: Db) -> _Names:
    return frozenset(map(tuple, db.execute("SELECT * FROM sought")))


def _mark_concerned(db: Db, names: _Names) -> None:
    mark, sought = "INSERT OR IGNORE INTO unmatched SELECT article FROM", _sought(db)
    for company, name, _ in names ^ sought:
        db.execute(f"{mark} mentions WHERE company = ? AND way = 'found'", (company,))
        if keys := [token.key for token in bare_tokens(name)]:
            holding = "SELECT rowid FROM copy_words WHERE copy_words MATCH ?"
            db.execute(f"{mark} copies WHERE id IN ({holding})", (phrase(keys),))
    if changed := {bare_key(name) for _, name, _ in names ^ sought}:
        for (name,) in db.execute("SELECT DISTINCT name FROM namings").fetchall():
            if bare_key(name) in changed:
                db.execute(f"{mark} namings JOIN copies ON id = copy WHERE name = ?", (name,))
    db.executemany("DELETE FROM sought WHERE (company, name, settled) = (?, ?, ?)", sought - names)
    db.executemany("INSERT INTO sought VALUES (?, ?, ?)", names - sought)


def _match_one(db: Db, article: int, directory: Directory, finder: Finder) -> None:
    found: dict[int, tuple[Way, str]] = {}
    query = "SELECT name FROM namings JOIN copies ON id = copy WHERE article = ? ORDER BY name"
    for (name,) in db.execute(query, (article,)).fetchall():
        if not (company := directory.company(name)):
            directory.note(company := company_id(db, name) or 0, name, is_settled=False)
        found.setdefault(company, ("given", name))
    for text in () if found else _texts(db, article):
        found = {one: ("found", words) for one, words in finder.find(text).items()} | found
    for company, is_linked in db.execute(
        "SELECT company, linked FROM links WHERE article = ?", (article,)
    ).fetchall():
        if is_linked:
            found.setdefault(company, ("linked", ""))
        else:
            found.pop(company, None)
    for table in ("mentions", "unmatched"):
        db.execute(f"DELETE FROM {table} WHERE article = ?", (article,))
    rows = [(article, company, *how) for company, how in found.items()]
    db.executemany("INSERT INTO mentions VALUES (?, ?, ?, ?)", rows)


def _texts(db: Db, article: int) -> Iterable[str]:
    query = "SELECT title, body FROM copies WHERE article = ? GROUP BY digest"
    return [joined(*row) for row in db.execute(query, (article,))]
