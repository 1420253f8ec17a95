"""Where esglean keeps files, and how it writes them: whole or not at all."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from platformdirs import user_cache_path


def user_path(name: str | PathLike[str]) -> Path:
    """With ~ filled in. `Path.expanduser` would refuse a file named like ~report.pdf."""
    return Path(os.path.expanduser(name))


def cache_folder() -> Path:
    named = os.environ.get("ESGLEAN_CACHE")
    return user_path(named) if named else user_cache_path("esglean", appauthor=False)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds."""
    path = path.resolve()  # write through a link, not over it
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{uuid.uuid4().hex[:12]}.part{path.suffix}")
    try:
        yield scratch
        if path.exists():
            shutil.copymode(path, scratch)
        os.replace(scratch, path)
    finally:
        scratch.unlink(missing_ok=True)
