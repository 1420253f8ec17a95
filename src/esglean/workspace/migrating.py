"""The database's format: its version, and the numbered steps that lead to it."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from esglean.errors import WorkspaceError

APPLICATION_ID = int.from_bytes(b"ESGL")
# A released step is never edited: a change of format is a new file.
STEPS = sorted(Path(__file__).with_name("migrations").glob("[0-9][0-9][0-9]_*.sql"))


def is_current(db: sqlite3.Connection, path: Path) -> bool:
    """False if it needs migrating. A database that must not be touched is refused."""
    version, application, has_tables = db.execute(
        "SELECT *, EXISTS (SELECT 1 FROM sqlite_master) "
        "FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if has_tables and application != APPLICATION_ID:
        raise WorkspaceError(f"{path}: not a database of esglean. Name another workspace.")
    if version > len(STEPS):
        raise WorkspaceError(
            f"{path.parent}: the workspace has format {version}, from a newer esglean. This one "
            f"knows formats up to {len(STEPS)}. Upgrade esglean. Nothing was changed."
        )
    return bool(version == len(STEPS))


def migrate(db: sqlite3.Connection) -> None:
    """Within the caller's transaction, so that all steps happen or none."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    for number, step in enumerate(STEPS[version:], start=version + 1):
        for statement in _statements(step):
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {number}")
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _statements(script: Path) -> Iterator[str]:
    """`executescript` would commit first."""
    statement = ""
    for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
