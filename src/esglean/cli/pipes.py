"""Standard output and error that may be closed, full, or short of letters.

Every library prints through them, so their failures are dealt with here, once.
"""

import errno
import io
import os
import stat
import sys
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

RESULTS = "Standard output"  # the file that its errors name
CLOSED_PIPE = 128 + 13  # the exit code of a program that SIGPIPE has ended


def guard_streams() -> None:
    """Streams that a caller has put in place of the process's own are left alone."""
    if sys.stdout is sys.__stdout__:
        sys.stdout = _guarded(sys.stdout, _Results, "replace")
    if sys.stderr is sys.__stderr__:
        sys.stderr = _guarded(sys.stderr, _Messages, "backslashreplace")


class _Messages(io.FileIO):
    """Work goes on though nobody can read about it."""

    _has_failed = False

    def write(self, content: "ReadableBuffer") -> int:
        if not self._has_failed:
            try:
                return super().write(content)
            except OSError as error:
                self._has_failed = True  # so that Python's last flush succeeds
                self._fail(error)
        return memoryview(content).nbytes

    def _fail(self, error: OSError) -> None:
        pass


class _Results(_Messages):
    def _fail(self, error: OSError) -> None:
        # Windows calls a pipe without a reader an invalid argument.
        if error.errno == errno.EPIPE or (error.errno == errno.EINVAL and sys.platform == "win32"):
            sys.exit(CLOSED_PIPE)
        error.filename = RESULTS
        raise error


def _guarded(stream: TextIO | None, kind: type[_Messages], errors: str) -> TextIO:
    if stream is None:  # closed before the start, or pythonw.exe
        return open(os.devnull, "w", encoding="utf-8", errors=errors)
    assert isinstance(stream, io.TextIOWrapper)
    if stream.isatty():  # a console on Windows is no plain file
        stream.reconfigure(errors=errors)
        return stream
    # A file gets what -o would write, and not a code page that lacks most letters.
    is_file = stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    encoding = "utf-8" if is_file and not os.getenv("PYTHONIOENCODING") else stream.encoding
    buffer = io.BufferedWriter(kind(stream.fileno(), "w", closefd=False))
    at_once = bool(stream.line_buffering or stream.write_through)
    return io.TextIOWrapper(buffer, encoding, errors, line_buffering=at_once)
