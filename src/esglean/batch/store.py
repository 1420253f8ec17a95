"""The few things that a batch does to its destination, alike on a disk and in an object store."""

import io
import os
import shutil
import uuid
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO

from esglean.batch.places import Place
from esglean.storage import move, sync

OWN = "_esglean"  # readers of Parquet folders pass over names that start like this
STAGED = f"{OWN}/staged"
_BLOCK_BYTES = 2**23
_REQUESTS_AT_ONCE = 10


class Store:
    """Names are relative to the destination. No call here takes a name for a pattern."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.fs, root = place.opened()
        self._root = root.rstrip("/")

    def path(self, name: str) -> str:
        return f"{self._root}/{name}" if name else self._root or "/"

    def sizes(self, folder: str) -> dict[str, int]:
        """Of what is in a folder now, by name. A missing folder is empty."""
        self.fs.invalidate_cache()
        try:
            found = self.fs.ls(self.path(folder), detail=True)
        except FileNotFoundError:
            return {}
        # Some tools stand an empty object in for a folder.
        inside = (one for one in found if one["name"].rstrip("/") != self.path(folder))
        return {one["name"].rstrip("/").rpartition("/")[2]: one["size"] for one in inside}

    def read(self, name: str) -> bytes | None:
        try:
            return bytes(self.fs.cat_file(self.path(name)))
        except FileNotFoundError:
            return None

    def open(self, name: str, size: int) -> IO[bytes]:
        if size <= _BLOCK_BYTES:  # one request in place of three
            return io.BytesIO(self.fs.cat_file(self.path(name)))
        self.fs.invalidate_cache()
        stream: IO[bytes] = self.fs.open(self.path(name), "rb", block_size=_BLOCK_BYTES)
        return stream

    def fill(self, name: str, content: IO[bytes]) -> None:
        """Once this returns, the file outlasts a power cut. Until then it may be partial."""
        self._make_folder_of(name)
        content.seek(0)
        with self.fs.open(self.path(name), "wb", block_size=_BLOCK_BYTES) as stream:
            shutil.copyfileobj(content, stream, 2**20)
            if self.place.is_local:
                stream.flush()
                os.fsync(stream.fileno())

    def put(self, name: str, content: bytes) -> None:
        """Whole or not at all."""
        if self._has_objects:
            self.fs.pipe_file(self.path(name), content)
            return
        scratch = f"{STAGED}/{uuid.uuid4().hex}"
        try:
            self.fill(scratch, io.BytesIO(content))
            self.move(scratch, name)
        except OSError:
            with suppress(Exception):
                self.remove(scratch)
            raise
        if self.place.is_local:  # what follows may delete what this replaces
            sync(self.path(STAGED))
            sync(os.path.dirname(self.path(name)))

    def move(self, name: str, target: str) -> None:
        """The target appears whole. In an object store, a kill may leave both."""
        self._make_folder_of(target)
        if self.place.is_local:
            move(self.path(name), self.path(target))
        elif self._has_objects:
            self.fs.cp_file(self.path(name), self.path(target))
            self.remove(name)
        else:
            self.fs.mv(self.path(name), self.path(target))

    def remove(self, name: str) -> None:
        with suppress(FileNotFoundError):
            self.fs.rm_file(self.path(name))

    def for_each(self, act: Callable[[str], None], names: Iterable[str]) -> None:
        """All at once in an object store, where each request is mostly waiting."""
        with ThreadPoolExecutor(_REQUESTS_AT_ONCE if self._has_objects else 1) as pool:
            list(pool.map(act, names))

    @property
    def _has_objects(self) -> bool:
        """fsspec's asynchronous file systems are the stores that have no folders and no rename."""
        return bool(self.fs.async_impl)

    def _make_folder_of(self, name: str) -> None:
        if not self._has_objects:  # there, it would create a bucket whose name was mistyped
            self.fs.makedirs(self.path(name).rpartition("/")[0], exist_ok=True)
