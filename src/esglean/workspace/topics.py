"""Topics are rows. Those that ship are kept in step with the taxonomy, and none is ever deleted."""

from collections.abc import Iterable

from esglean.taxonomy import TOPICS, Topic, select_topics
from esglean.workspace.database import Db, Store


def refresh_topics(store: Store) -> None:
    shipped = [
        (topic.id, topic.name, topic.description, topic.group, place)
        for place, topic in enumerate(TOPICS.values())
    ]
    with store.reading() as db:
        stored = db.execute(
            'SELECT id, name, description, "group", place FROM topics '
            "WHERE origin = 'shipped' AND NOT retired ORDER BY place"
        )
        if list(map(tuple, stored)) == shipped:
            return
    with store.writing() as db:
        db.execute("UPDATE topics SET retired = 1 WHERE origin = 'shipped'")
        db.executemany(
            """INSERT INTO topics (id, name, description, "group", place, origin)
            VALUES (?1, ?2, ?3, ?4, ?5, 'shipped') ON CONFLICT (id) DO UPDATE SET name = ?2,
            description = ?3, "group" = ?4, place = ?5, origin = 'shipped', retired = 0""",
            shipped,
        )


def all_topics(db: Db) -> dict[str, Topic]:
    """Own topics follow those that ship. Retired and imported ones come last.

    Their decisions still count.
    """
    rows = db.execute(
        'SELECT id, "group", name, description FROM topics '
        "ORDER BY retired OR origin = 'imported', origin = 'own', place, id"
    )
    return {row["id"]: Topic(*row) for row in rows}


def adopt_topics(db: Db, topics: Iterable[Topic]) -> None:
    """Add those that this workspace lacks, so that decisions made elsewhere can refer to them."""
    db.executemany(
        "INSERT OR IGNORE INTO topics VALUES (?, ?, ?, ?, 'imported', 0, 0)",
        [(topic.id, topic.name, topic.description, topic.group) for topic in topics],
    )


def chosen_topics(db: Db, wanted: str | Iterable[str] | None) -> tuple[str, ...]:
    """As people type them. Nothing named gives none."""
    typed = [wanted] if isinstance(wanted, str) else list(wanted or ())
    if not "".join(typed).strip(" ,"):
        return ()
    return select_topics(typed, all_topics(db))
