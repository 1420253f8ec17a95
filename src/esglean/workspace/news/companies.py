"""The workspace's companies, their other names, and correcting whom an article concerns."""

import json
from collections.abc import Iterable
from dataclasses import replace

from esglean.errors import UsageError
from esglean.workspace.companies import find_company as find_any
from esglean.workspace.database import Db, timestamp
from esglean.workspace.details import checked_details
from esglean.workspace.library import SETTLED, company_id, forget_unused_companies
from esglean.workspace.news.matching import Directory
from esglean.workspace.news.names import bare_key
from esglean.workspace.news.records import Company
from esglean.workspace.words import letters_of

_COMPANIES = """
SELECT name, (SELECT json_group_array(name) FROM aliases WHERE company = companies.id) AS aliases,
    (SELECT sector FROM reports WHERE company = companies.id AND sector NOTNULL
        ORDER BY year DESC) AS sector,
    (SELECT count(*) FROM reports WHERE company = companies.id) AS report_count,
    (SELECT count(*) FROM mentions WHERE company = companies.id) AS article_count
FROM companies WHERE ?1 IS NULL OR id = ?1 ORDER BY key
"""


def companies(db: Db, only: int | None = None) -> list[Company]:
    return [
        replace(Company(**row), aliases=tuple(sorted(json.loads(row["aliases"]))))
        for row in db.execute(_COMPANIES, (only,))
    ]


def find_company(db: Db, typed: str) -> int:
    """With reports or without."""
    return find_any(db, _checked(typed), with_reports=False)


def add_aliases(db: Db, typed: str, aliases: Iterable[str], create: bool) -> None:
    """With `create`, the company may be new. Its own name, as an alias, then keeps it."""
    names = list(map(_checked, aliases))
    if create and not Directory.of(db).company(_checked(typed)):
        company_id(db, _checked(typed))
        names = names or [_checked(typed)]
    company = find_company(db, typed)
    for name in names:
        if len(bare_key(name)) < 2:
            raise UsageError(f"The alias '{name}' would fit too much. Give two letters or more.")
        owner = db.execute(
            f"SELECT name FROM companies WHERE id != ?1 AND (key = ?2 AND {SETTLED} "
            "OR id IN (SELECT company FROM aliases WHERE key = ?2))",
            (company, letters_of(name)),
        ).fetchone()
        if owner:
            raise UsageError(
                f"'{name}' is a name of {owner[0]} already. Remove that alias, or correct the "
                "company of its reports with `esglean edit`."
            )
        row = letters_of(name), company, name
        db.execute("INSERT OR REPLACE INTO aliases VALUES (?, ?, ?)", row)


def remove_aliases(db: Db, typed: str, aliases: Iterable[str]) -> None:
    company = find_company(db, typed)
    (before,) = companies(db, company)
    for name in map(_checked, aliases):
        query = "DELETE FROM aliases WHERE company = ? AND key = ?"
        if not db.execute(query, (company, letters_of(name))).rowcount:
            known = ", ".join(before.aliases) or "none"
            raise UsageError(f"'{name}' is no alias of {before.name}. It has: {known}.")
    forget_unused_companies(db)


def set_link(db: Db, article: int, typed: str, is_linked: bool, reviewer: str) -> None:
    row = article, find_company(db, typed), is_linked, reviewer, timestamp()
    db.execute("INSERT OR REPLACE INTO links VALUES (?, ?, ?, ?, ?)", row)
    db.execute("INSERT OR IGNORE INTO unmatched VALUES (?)", (article,))


def _checked(typed: str) -> str:
    if not (name := checked_details(typed).company):
        raise UsageError("A company's name is empty. Type one.")
    return name
