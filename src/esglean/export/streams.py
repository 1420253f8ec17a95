"""Where results are written: a file, whole or not at all, or standard output."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from os import PathLike
from pathlib import Path
from typing import BinaryIO, TextIO

from esglean.errors import OutputError, UsageError
from esglean.storage import replacing, user_path


def destination(output: str | PathLike[str] | None) -> Path | None:
    """None is standard output."""
    if output is None or os.fspath(output) in ("-", "/dev/stdout"):
        return None
    path = user_path(output)
    if os.fspath(output).endswith(("/", os.sep)) or os.path.isdir(path):
        raise UsageError(
            f"{output}: a folder. Name a file, such as {path / 'findings.csv'}, "
            "or give --format pdf for highlighted copies, or --format parquet for every table."
        )
    return path


def stream_to(path: Path | None, format: str) -> AbstractContextManager[TextIO]:
    return _standard_output(format) if path is None else _file(path, format)


def check_binary(path: Path | None, format: str) -> None:
    """A file or a pipe can take a binary format. A terminal cannot."""
    if path is None and (sys.stdout.isatty() or not hasattr(sys.stdout, "buffer")):
        raise UsageError(
            f"{format} is a binary format, which a terminal cannot show. "
            f"Name a file, as in -o results.{format}."
        )


@contextmanager
def binary_to(path: Path | None, format: str) -> Iterator[BinaryIO]:
    check_binary(path, format)
    with stream_to(path, format) as stream:
        yield stream.buffer


@contextmanager
def _standard_output(name: str) -> Iterator[TextIO]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Data is UTF-8 everywhere; a table is in whatever the terminal can show.
        if name != "table":
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        sys.stdout.reconfigure(errors="replace")
    try:
        yield sys.stdout
        sys.stdout.flush()
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        raise OutputError("The results cannot be written: the disk is full. Make room.") from error


@contextmanager
def _file(path: Path, name: str) -> Iterator[TextIO]:
    # Excel takes a CSV for UTF-8 only if it starts with a byte-order mark.
    encoding = "utf-8-sig" if name == "csv" else "utf-8"
    try:
        is_special = path.exists() and not path.is_file()  # a pipe or a device is not replaced
        with (
            nullcontext(path) if is_special else replacing(path) as target,
            target.open("w", encoding=encoding, errors="replace", newline="") as stream,
        ):
            yield stream
    except OSError as error:
        raise OutputError(
            f"{path}: cannot be written ({error.strerror}). "
            "Close it if it is open elsewhere, or name another file."
        ) from error
