"""A batch's destination, as a reader sees it: its parts, each a file of every table."""

import io
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from os import PathLike

from esglean.batch.parts import committed_files, read_state
from esglean.batch.places import Place
from esglean.batch.store import STAGED, Store
from esglean.batch.tables.parts import LaterFormatError, Part, TableFile
from esglean.errors import InputError
from esglean.report import Failure

_Paths = dict[str, str]


class Output:
    def __init__(self, destination: str | PathLike[str]) -> None:
        self.place = Place.of(destination)
        self._store = Store(self.place)
        if (state := read_state(self._store)) is None:
            raise InputError(
                str(self.place),
                "there is no output of `esglean batch` here. Name the whole folder or URL that "
                "its -o named.",
            )
        self.is_finished = state.finished

    def visit(self, work: Callable[[Part], None]) -> list[Failure]:
        """A damaged part stops no other. A running batch may make a report come up twice."""
        left, done, failures = deque(self._listed()), list[_Paths](), []
        while left:
            done.append(paths := left.popleft())
            try:
                work({name: self._file(name, path) for name, path in paths.items()})
            except LaterFormatError:
                raise
            except InputError as error:
                if paths in (listed := self._listed()):
                    failures.append(Failure(source=error.source, message=str(error)))
                else:  # it was merged into a new part
                    left = deque(one for one in listed if one not in done)
        return failures

    def _listed(self) -> list[_Paths]:
        parts = committed_files(self._store)
        with self.place.explaining():
            kept = {
                self._store.path(f"{folder}/{name}")
                for folder in (STAGED, "vectors")  # in the order in which a file passes them
                for name in self._store.sizes(folder)
            }
        for paths in parts:
            if paths.get("vectors") not in kept:  # users may delete them, to make room
                paths.pop("vectors", None)
        return parts

    def _file(self, name: str, path: str) -> TableFile:
        place = self.place / path.removeprefix(self._store.path("")).lstrip("/")
        return TableFile(name, str(place), partial(_Stream, place))


class _Stream(io.RawIOBase):
    """It explains its own errors, so that a broken connection is never taken for damage."""

    def __init__(self, place: Place) -> None:
        self._place, self._file = place, io.BytesIO()
        with self._explained():
            fs, path = place.opened()
            self._file = fs.open(path, "rb", cache_type="none")  # pyarrow reads ahead itself

    def readable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        with self._explained():
            return self._file.read(size)

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._file.seek(offset, whence)

    def close(self) -> None:
        self._file.close()
        super().close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        with self._place.reading():
            try:
                yield
            except FileNotFoundError:
                raise InputError(str(self._place), "it is missing. Run the batch again.") from None
