"""What follows from the log for articles. Nothing is stored: a digest ties a decision to copies."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field

from esglean.workspace.database import Db, listed
from esglean.workspace.records import Verdict

Key = tuple[int, str]  # an article and an issue

DECIDED = """
SELECT DISTINCT decisions.id, article, json_extract(value, '$') AS issue, answer, reviewer,
    made_at, note
FROM decisions JOIN anchors ON anchors.id = anchor JOIN copies ON digest = document
WHERE question = 'issue'
"""
_STANDING = """AND answer IN ('accept', 'reject', 'skip')
AND NOT EXISTS (SELECT 1 FROM decisions undo WHERE undo.undoes = decisions.id)"""


@dataclass
class Opinions:
    """Each reviewer's standing answer, the latest last."""

    rows: dict[str, sqlite3.Row] = field(default_factory=dict)

    @property
    def answers(self) -> list[sqlite3.Row]:
        return [row for row in self.rows.values() if row["answer"] != "skip"]

    @property
    def verdict(self) -> Verdict | None:
        if not (answers := self.answers):
            return None
        last = answers[-1]
        return Verdict(
            accepted=last["answer"] == "accept",
            value=last["issue"],
            disputed=len({row["answer"] for row in answers}) > 1,
            reviewer=last["reviewer"],
            made_at=last["made_at"],
            note=last["note"],
            decision=last["id"],
        )


def opinions_on(db: Db, articles: Iterable[int] | None = None) -> dict[Key, Opinions]:
    among = "" if articles is None else "AND article IN (SELECT value FROM json_each(:articles))"
    rows = db.execute(
        f"{DECIDED} {_STANDING} {among} ORDER BY answer != 'skip', made_at, decisions.id",
        {"articles": listed(articles or ())},
    )
    found: dict[Key, Opinions] = {}
    for row in rows:
        theirs = found.setdefault((row["article"], row["issue"]), Opinions()).rows
        theirs.pop(row["reviewer"], None)
        theirs[row["reviewer"]] = row
    return found


def verdicts_on(db: Db, articles: Iterable[int] | None = None) -> dict[Key, Verdict]:
    every = ((key, one.verdict) for key, one in opinions_on(db, articles).items())
    return {key: verdict for key, verdict in every if verdict}
