"""A workspace's folder and the connections to its database.

SQLite has one writer at a time. So all bulk work is cut into transactions of a few milliseconds,
with a pause after each in which a reviewer's decision gets its turn.
"""

import errno
import json
import logging
import os
import sqlite3
import time
import weakref
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from esglean.errors import WorkspaceError
from esglean.storage import DATABASE_FILE, cure_for
from esglean.workspace.connections import (
    NO_LEAVE,
    check_sqlite,
    connect,
    connect_to_read,
    cure_of,
    patiently,
)
from esglean.workspace.connections import Db as Db
from esglean.workspace.migrating import is_current, migrate

log = logging.getLogger(__name__)

_CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep", ".gitignore"}
_PAUSE_SECONDS = 0.002


class Store:
    """Each use gets a connection of its own, so threads and processes can share a workspace."""

    def __init__(self, folder: Path, create: bool = False) -> None:
        self.folder = folder.absolute()
        self.path = self.folder / DATABASE_FILE
        self._busy = FileLock(self.folder / ".busy")
        check_sqlite()
        with self.explained():
            if not self.path.is_file():
                _found(folder, create)
            with self.reading() as db:
                is_ready = is_current(db, self.path)
                has_wal = db.execute("PRAGMA journal_mode").fetchone()[0] == "wal"
            if not has_wal:
                self._try_wal()
            if not is_ready:
                with self.writing() as db:
                    if not is_current(db, self.path):
                        migrate(db)
            # Closing the last connection folds the log into the file, which is slow. This stays.
            self._keeper = connect_to_read(self.path)
            weakref.finalize(self, self._keeper.close)

    def close(self) -> None:
        self._keeper.close()

    def _try_wal(self) -> None:
        """A restored dump is not in that mode. Where it cannot be changed, it is still read."""
        with suppress(WorkspaceError), self.explained(), closing(connect(self.path)) as db:
            patiently(db, "PRAGMA journal_mode = WAL")

    @contextmanager
    def reading(self) -> Iterator[Db]:
        with self.explained(), closing(connect_to_read(self.path)) as db:
            yield db

    @contextmanager
    def writing(self, bulk: bool = False) -> Iterator[Db]:
        """One transaction, on the disk when the block ends. Keep it short.

        A `bulk` one is a step of work that can be done again, so it need not outlive a power cut.
        """
        with self.explained(), closing(connect(self.path)) as db:
            db.execute(f"PRAGMA synchronous = {'NORMAL' if bulk else 'FULL'}")
            # On macOS, a plain sync gets no further than the drive's cache.
            db.execute(f"PRAGMA {'checkpoint_fullfsync' if bulk else 'fullfsync'} = ON")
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
        with self.explained():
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
    def explained(self) -> Iterator[None]:
        """Around whatever touches the folder."""
        try:
            yield
        except sqlite3.DatabaseError as error:
            if not (cure := cure_of(error, self.folder)):
                raise
            raise WorkspaceError(f"{self.path}: {error}. {cure}") from error
        except BrokenPipeError:
            raise
        except OSError as error:
            place = error.filename2 or error.filename or self.folder
            if isinstance(place, str) and f"{os.sep}." in place.removeprefix(str(self.folder)):
                place = self.folder  # a lock or a scratch file means nothing to a user
            cure = cure_for(error)
            if error.errno in (errno.EACCES, errno.EROFS) and os.path.exists(self.path):
                cure = NO_LEAVE
            raise WorkspaceError(f"{place}: {error.strerror or error}. {cure}") from error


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
