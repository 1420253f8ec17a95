"""Where results are written: a file, whole or not at all, or standard output."""

import io
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, TextIO

from esglean.errors import OutputError, UsageError
from esglean.storage import refusal, replacing

BINARY_FORMATS = ("xlsx", "parquet")


def stream_to(path: Path | None, format: str) -> AbstractContextManager[TextIO]:
    return _standard_output(format) if path is None else _file(path, format)


def check_binary(path: Path | None, format: str) -> None:
    """A file or a pipe can take a binary format. A terminal cannot."""
    if format not in BINARY_FORMATS or path:
        return
    if sys.stdout.isatty() or not hasattr(sys.stdout, "buffer"):
        raise UsageError(
            f"{format} is a binary format, which a terminal cannot show. "
            f"Name a file, as in -o results.{format}."
        )


@contextmanager
def binary_to(path: Path | None, format: str) -> Iterator[BinaryIO]:
    check_binary(path, format)
    with stream_to(path, format) as stream:
        yield stream.buffer


class _Borrowed(io.TextIOWrapper):
    """Writes to another stream's buffer, and leaves it open."""

    def close(self) -> None:
        pass


@contextmanager
def _standard_output(name: str) -> Iterator[TextIO]:
    """Data is UTF-8 everywhere; a table is in whatever the terminal can show.

    A Python caller's own stream is left as it was.
    """
    stream = sys.stdout
    with _explained("Standard output"), ExitStack() as stack:
        if isinstance(stream, io.TextIOWrapper):
            stream.flush()
            if name != "table":
                stream = _Borrowed(stream.buffer, "utf-8", "replace", newline="")
                stack.callback(stream.flush)
            elif stream.errors != "replace":
                stack.callback(stream.reconfigure, errors=stream.errors)
                stream.reconfigure(errors="replace")
        yield stream
        stream.flush()


@contextmanager
def _file(path: Path, name: str) -> Iterator[TextIO]:
    # Excel takes a CSV for UTF-8 only if it starts with a byte-order mark.
    encoding = "utf-8-sig" if name == "csv" else "utf-8"
    with _explained(path):
        is_special = path.exists() and not path.is_file()  # a pipe or a device is not replaced
        with (
            nullcontext(path) if is_special else replacing(path) as target,
            target.open("w", encoding=encoding, errors="replace", newline="") as stream,
        ):
            yield stream


@contextmanager
def _explained(place: Path | str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # its reader has had enough, which needs no message
        raise
    except OSError as error:
        raise OutputError(refusal(place, error)) from error
