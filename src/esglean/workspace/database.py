"""A workspace's folder and the connections to its database.

SQLite has one writer at a time. So all bulk work is cut into transactions of a few milliseconds,
with a pause after each in which a reviewer's decision gets its turn.
"""

import json
import logging
import sqlite3
import time
import weakref
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from esglean.errors import WorkspaceError
from esglean.workspace.migrating import is_current, migrate

log = logging.getLogger(__name__)

DATABASE_FILE = "workspace.db"
_CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep", ".gitignore"}
_PATIENCE_SECONDS = 60
_POLL_SECONDS, _PAUSE_SECONDS = 0.001, 0.002
_CURES = {
    sqlite3.SQLITE_FULL: "The disk is full. Make room, and try again.",
    sqlite3.SQLITE_READONLY: "Check that you may write to the folder.",
    sqlite3.SQLITE_CANTOPEN: "Check that the folder is there, and that you may write to it.",
    sqlite3.SQLITE_IOERR: "Check the disk. A workspace belongs on a local one.",
    sqlite3.SQLITE_BUSY: "Another program is changing it. Close that, and try again.",
    sqlite3.SQLITE_CORRUPT: "It is damaged. Restore the folder from a backup.",
    sqlite3.SQLITE_NOTADB: "It is damaged. Restore the folder from a backup.",
}

Db = sqlite3.Connection


class Store:
    """Each use gets a connection of its own, so threads and processes can share a workspace."""

    def __init__(self, folder: Path, create: bool = False) -> None:
        self.folder = folder.absolute()
        self.path = self.folder / DATABASE_FILE
        self._busy = FileLock(self.folder / ".busy")
        with self._explained():
            if not self.path.is_file():
                _found(folder, create)
            # Closing the last connection folds the log into the file, which is slow. This stays.
            self._keeper = connect(self.path)
            weakref.finalize(self, self._keeper.close)
            if not is_current(self._keeper, self.path):
                patiently(self._keeper, "PRAGMA journal_mode = WAL")
                with self.writing() as db:
                    if not is_current(db, self.path):
                        migrate(db)
            patiently(self._keeper, "PRAGMA journal_mode = WAL")  # a restored dump has none
            self._keeper.execute("SELECT 1 FROM topics").fetchall()

    def close(self) -> None:
        self._keeper.close()

    @contextmanager
    def reading(self) -> Iterator[Db]:
        with self._explained(), closing(connect(self.path)) as db:
            yield db

    @contextmanager
    def writing(self, bulk: bool = False) -> Iterator[Db]:
        """One transaction, on the disk when the block ends. Keep it short.

        A `bulk` one is a step of work that can be done again, so it need not outlive a power cut.
        """
        with self.reading() as db:
            db.execute(f"PRAGMA synchronous = {'NORMAL' if bulk else 'FULL'}")
            db.execute(f"PRAGMA wal_autocheckpoint = {1000 if bulk else 4000}")
            db.execute("PRAGMA foreign_keys = ON")
            patiently(db, "BEGIN IMMEDIATE")
            yield db
            db.execute("COMMIT")  # otherwise closing rolls it back
        if bulk:
            time.sleep(_PAUSE_SECONDS)

    @contextmanager
    def busy(self, wait: bool = True) -> Iterator[bool]:
        """Held for long work: reading, scoring, retraining, sweeping. Decisions never need it."""
        with self._explained():
            try:
                self._busy.acquire(blocking=False)
            except Timeout:
                if wait:
                    log.info("Waiting for another esglean that is working on %s.", self.folder)
                    self._busy.acquire()
            try:
                yield self._busy.is_locked
            finally:
                self._busy.release()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if not (cure := _CURES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)):
                raise
            raise WorkspaceError(f"{self.path}: {error}. {cure}") from error
        except BrokenPipeError:
            raise
        except OSError as error:
            raise WorkspaceError(
                f"{error.filename or self.folder}: {error.strerror or error}. Check that the disk "
                "has room, and that you may write to the workspace."
            ) from error


def connect(path: Path) -> Db:
    """To a file that exists: a deleted workspace must not come back as an empty database."""
    db = sqlite3.connect(
        existing(path), _PATIENCE_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    db.row_factory = sqlite3.Row
    return db


def existing(path: Path) -> str:
    return f"{path.as_uri()}?mode=rw"


def patiently(db: Db, statement: str) -> None:
    """SQLite's own waiting backs off to 100 ms, and would keep missing the pauses of bulk work."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    db.execute("PRAGMA busy_timeout = 0")
    while True:
        try:
            db.execute(statement).fetchall()
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(_POLL_SECONDS)
    db.execute(f"PRAGMA busy_timeout = {_PATIENCE_SECONDS * 1000}")


def listed(values: Iterable[object]) -> str:
    """For `IN (SELECT value FROM json_each(?))`, which takes any number of values."""
    return json.dumps(list(values))


def timestamp(moment: datetime | None = None) -> str:
    return (moment or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="microseconds")


def _found(folder: Path, create: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise WorkspaceError(f"{folder}: a file. A workspace is a folder: name one.")
    if not create:
        raise WorkspaceError(
            f"{folder}: there is no workspace here. Check the name, or start one with "
            "`esglean add` or `esglean serve`."
        )
    folder.mkdir(parents=True, exist_ok=True)
    names = {path.name for path in folder.iterdir()} - _CLUTTER
    if names and DATABASE_FILE not in names:  # another process may just have made it
        raise WorkspaceError(
            f"{folder}: the folder holds other files, and no {DATABASE_FILE}. Name a new or empty "
            f"folder, such as {folder / 'workspace'}."
        )
    sqlite3.connect(folder / DATABASE_FILE).close()
