"""Opening users' files, where esglean keeps its own, and writing one whole or not at all."""

import errno
import hashlib
import os
import shutil
import stat
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from os import PathLike
from pathlib import Path
from typing import IO, BinaryIO, TypeGuard

from platformdirs import user_cache_path

from esglean.errors import InputError, OutputError

DATABASE_FILE = "workspace.db"  # what makes a folder a workspace

SCRATCH = ".esglean-"  # starts the name of a folder for work in progress

_PAUSE_SECONDS = (0.02, 0.08, 0.3, 0.6)
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_NO_LEAVE = (errno.EACCES, errno.EPERM, errno.EROFS)
_NO_TEMPORARY = "No usable temporary directory"  # how tempfile says that all are full
_CURES = {
    **dict.fromkeys(_NO_ROOM, "Make room on its disk, and try again."),
    **dict.fromkeys(_NO_LEAVE, "Get permission to write there, or choose another place."),
    **dict.fromkeys((errno.EEXIST, errno.ENOTDIR), "A file has a folder's name. Choose another."),
    errno.EFBIG: "Choose a disk that takes larger files.",
    errno.EROFS: "Choose a disk that can be written to.",
    errno.ENAMETOOLONG: "Choose a shorter name.",
}


def user_path(name: str | PathLike[str]) -> Path:
    """With ~ filled in. `Path.expanduser` would refuse a file named like ~report.pdf."""
    return Path(os.path.expanduser(name))


def identity_of(path: Path) -> tuple[int, int] | str:
    """The same for every spelling of a name, as macOS has them, and through links."""
    with suppress(OSError):
        if (status := os.stat(path)).st_ino:
            return status.st_dev, status.st_ino
    return os.path.realpath(path)


def open_input(path: Path) -> BinaryIO:
    """Open a user's file, or say why it cannot be."""
    try:
        if path.is_dir():
            raise InputError(path, "a folder, where a file is needed. Name the file itself.")
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError(path, "a pipe or a device. Save its content to a file first.")
        if path.stat().st_size == 0:
            raise InputError(path, "the file is empty. Download or save it again.")
        return path.open("rb")
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(path, "no such file. Check the name and the folder.") from None
    except OSError as error:
        raise InputError(
            path, f"cannot be opened ({error.strerror}). Check that you may read it."
        ) from error


def cache_folder() -> Path:
    named = os.environ.get("ESGLEAN_CACHE")
    return user_path(named) if named else user_cache_path("esglean", appauthor=False)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds."""
    path = Path(os.path.realpath(path))  # write through a link, not over it
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{os.urandom(6).hex()}.part{path.suffix}")
    try:
        yield scratch
        sync(scratch)  # or a power cut could leave an empty file in place of the old one
        if sys.platform != "win32":  # there, the only mode is one that forbids deleting it
            with suppress(OSError):  # the file is new, or its disk knows no permissions
                shutil.copymode(path, scratch)
        move(scratch, path)
    except OSError as error:
        if error.filename in (scratch, str(scratch)) or (not error.filename and is_refusal(error)):
            error.filename = str(path)
        raise
    finally:
        discard(scratch)


def move(source: str | Path, target: str | Path) -> None:
    """Windows refuses while either is open, as a virus scanner or an indexer has it briefly."""
    for pause in _PAUSE_SECONDS if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(pause)
    os.replace(source, target)


def discard(path: Path) -> bool:
    """Delete a file that does no harm if it stays, as an open or mapped one does on Windows."""
    try:
        path.unlink(missing_ok=True)
    except OSError:
        return False
    return True


def sync(path: str | Path) -> None:
    """Make a file's content, or a folder's names, outlast a power cut, where the disk can."""
    try:
        # Windows flushes only what is open for writing, and opens no folder.
        descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
    except PermissionError:
        return
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EBADF):
            raise
    finally:
        os.close(descriptor)


def sync_tree(folder: Path) -> None:
    for path in (*folder.rglob("*"), folder):
        sync(path)


@contextmanager
def scratch_folder(within: Path | None = None) -> Iterator[Path]:
    """Gone after the block. It is hidden `within` a folder, and else in the temporary one."""
    prefix = SCRATCH if within else "esglean-"
    with ExitStack() as stack:
        with nullcontext() if within else setting_aside():
            made = tempfile.TemporaryDirectory(None, prefix, within, ignore_cleanup_errors=True)
            folder = Path(stack.enter_context(made))
        yield folder


@contextmanager
def scratch_file() -> Iterator[IO[bytes]]:
    """One that not even a kill leaves behind."""
    with setting_aside():
        file = tempfile.TemporaryFile()  # noqa: SIM115
    try:
        yield file
    finally:
        with suppress(OSError):  # what a full disk refused is not needed
            file.close()


@contextmanager
def setting_aside() -> Iterator[None]:
    """Around writes to the temporary folder, which is often on another disk than the output."""
    try:
        yield
    except OSError as error:
        if error.errno not in _NO_ROOM and _NO_TEMPORARY not in str(error):
            raise
        raise OutputError(
            f"{tempfile.tempdir or 'The temporary folder'}: temporary files cannot be written "
            f"({error.strerror}). Make room, or set TMPDIR to another folder."
        ) from error


def is_refusal(error: BaseException) -> TypeGuard[OSError]:
    """Whether a disk or its permissions are to blame, and not a mistake in esglean."""
    if not isinstance(error, OSError):
        return False
    return error.errno in (*_NO_ROOM, *_NO_LEAVE, errno.EIO) or _NO_TEMPORARY in str(error)


def refusal(place: str | PathLike[str] | None, error: OSError) -> str:
    """For a user: that `place` cannot be written, the cause and the cure.

    Without a `place`, nothing is known but the error, which may have come of reading too.
    """
    cause = error.strerror or error
    if place:
        return f"{place}: cannot be written ({cause}). {cure_for(error)}"
    return (
        f"{error.filename or 'A file'}: cannot be used ({cause}). Check its permissions, and that "
        "its disk and the temporary folder have room."
    )


def cure_for(error: OSError) -> str:
    if error.errno == errno.EACCES and sys.platform == "win32":
        return "Close it if it is open, as in Excel, and check that you may write there."
    if error.errno == errno.EINVAL and sys.platform == "win32":
        return 'Choose a name without any of < > : " | ? *'
    return _CURES.get(error.errno or 0, "Check the name and the disk, and try again.")
