"""Opening a database: where it may be written and where it may not, and what SQLite must offer."""

import os
import shutil
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from esglean.errors import WorkspaceError

Db = sqlite3.Connection

_OLDEST = (3, 35)  # for RETURNING
_PATIENCE_SECONDS, _POLL_SECONDS = 60, 0.001
_LITTLE_BYTES = 2**24
_CANNOT_WRITE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR)
NO_LEAVE = "Get permission to write to the workspace, or work on a copy of its folder."
_CURES = {
    sqlite3.SQLITE_FULL: "Make room on its disk and in the temporary folder, and try again.",
    sqlite3.SQLITE_READONLY: NO_LEAVE,
    sqlite3.SQLITE_PERM: NO_LEAVE,
    sqlite3.SQLITE_CANTOPEN: "Check that the folder is there, and that you may write to it.",
    sqlite3.SQLITE_IOERR: "Check the disk and your quota. A workspace belongs on a local disk.",
    sqlite3.SQLITE_PROTOCOL: "Its locks do not work. Move the workspace to a local disk.",
    sqlite3.SQLITE_BUSY: "Another program is changing it. Close that, and try again.",
    sqlite3.SQLITE_CORRUPT: "It is damaged. Restore the folder from a backup.",
    sqlite3.SQLITE_NOTADB: "It is damaged. Restore the folder from a backup.",
}


@cache
def check_sqlite() -> None:
    """Python uses the system's SQLite, which may be older than itself."""
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(":memory:")) as db:
        db.executescript("CREATE VIRTUAL TABLE t USING fts5 (words); SELECT json('[]');")
        if sqlite3.sqlite_version_info >= _OLDEST:
            return
    raise WorkspaceError(
        f"A workspace needs SQLite {_OLDEST[0]}.{_OLDEST[1]} or later, with FTS5 and JSON. This "
        f"Python's ({sqlite3.sqlite_version}) falls short. Use one from python.org, uv or conda."
    )


def connect(path: Path) -> Db:
    """To a file that exists: a deleted workspace must not come back as an empty database."""
    if path.exists() and not os.access(path, os.W_OK):
        # SQLite would open it, and leave files beside it that lock its owner out.
        raise WorkspaceError(f"{path}: it is read-only. {NO_LEAVE}")
    return _connected(uri_of(path))


def connect_to_read(path: Path) -> Db:
    return _readable(path, _connected)


def attach(db: Db, path: Path, name: str) -> None:
    _readable(path, lambda uri: db.execute(f"ATTACH ? AS {name}", (uri,)).connection)


def uri_of(path: Path, options: str = "mode=rw") -> str:
    """SQLite refuses a host, so the server of a Windows share goes into the path."""
    place = path.as_uri().removeprefix("file://")
    return f"file://{'' if place.startswith('/') else '//'}{place}?{options}"


def patiently(db: Db, statement: str) -> None:
    """SQLite's own waiting backs off to 100 ms, and would keep missing the pauses of bulk work."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    db.execute("PRAGMA busy_timeout = 0")
    while True:
        try:
            db.execute(statement).fetchall()
            break
        except sqlite3.OperationalError as error:
            if code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(_POLL_SECONDS)
    db.execute(f"PRAGMA busy_timeout = {_PATIENCE_SECONDS * 1000}")


def code_of(error: sqlite3.Error) -> int:
    """Without its subcode. What Python raises itself has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def cure_of(error: sqlite3.Error, folder: Path) -> str | None:
    """None for a mistake in esglean."""
    # SQLite calls a disk full only if a page finds no room, and not if its index or lock does.
    if code_of(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
        with suppress(OSError):
            if os.access(folder, os.W_OK) and shutil.disk_usage(folder).free < _LITTLE_BYTES:
                is_said = code_of(error) == sqlite3.SQLITE_FULL
                return f"{'' if is_said else 'The disk is full. '}Make room, and try again."
    return _CURES.get(code_of(error))


def _readable(path: Path, opened: Callable[[str], Db]) -> Db:
    """Even a reader makes two files beside a database in WAL mode.

    Where it cannot, on a read-only or a full disk, and no log holds later changes, the file is
    read as one that does not change.
    """
    try:
        if os.access(path, os.W_OK) or _has_log(path):
            return opened(uri_of(path))
    except sqlite3.OperationalError as error:
        if code_of(error) not in _CANNOT_WRITE or _has_log(path):
            raise
    return opened(uri_of(path, "mode=ro&immutable=1"))


def _has_log(path: Path) -> bool:
    try:
        return os.path.getsize(f"{os.path.realpath(path)}-wal") > 0
    except OSError:
        return False


def _connected(uri: str) -> Db:
    db = sqlite3.connect(
        uri, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    try:
        db.execute("PRAGMA user_version").fetchall()  # SQLite opens nothing until it must
    except BaseException:
        db.close()
        raise
    db.row_factory = sqlite3.Row
    return db
