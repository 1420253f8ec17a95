"""Long sequences that take little memory."""

import os
import pickle
import tempfile
import threading
import weakref
from abc import abstractmethod
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import IO, Any, TypeVar, overload

from esglean.errors import OutputError

_Item = TypeVar("_Item")

_IN_MEMORY_BYTES = 2**20


class _Lazy(Sequence[_Item]):
    """Acts as a list that is not to be changed. Each look at an item makes it anew."""

    @abstractmethod
    def _item(self, index: int) -> _Item: ...

    @overload
    def __getitem__(self, index: int) -> _Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[_Item]: ...
    def __getitem__(self, index: int | slice) -> _Item | list[_Item]:
        places = range(len(self))
        if isinstance(index, slice):
            return list(map(self._item, places[index]))
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no row {index} among {len(self)}")
        return self._item(places[index])

    def __iter__(self) -> Iterator[_Item]:
        return map(self._item, range(len(self)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence) or len(self) != len(other):
            return False
        return all(mine == theirs for mine, theirs in zip(self, other, strict=True))

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class Computed(_Lazy[_Item]):
    def __init__(self, length: int, item: Callable[[int], _Item]) -> None:
        self._length, self._make = length, item

    def __len__(self) -> int:
        return self._length

    def _item(self, index: int) -> _Item:
        return self._make(index)


class Spool(_Lazy[_Item]):
    """Past a megabyte, its items are in a nameless temporary file that only it reads."""

    def __init__(self, items: Iterable[_Item] = ()) -> None:
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES)  # noqa: SIM115
        weakref.finalize(self, _discard, self._file)
        self._ends, self._lock = array("q", [0]), threading.Lock()
        for item in items:
            self.append(item)

    def __len__(self) -> int:
        return len(self._ends) - 1

    def append(self, item: _Item) -> None:
        data = pickle.dumps(item, pickle.HIGHEST_PROTOCOL)
        try:
            self._file.seek(0, os.SEEK_END)
            self._file.write(data)
            self._file.flush()  # so that a full disk shows here
        except OSError as error:
            raise OutputError(
                f"{tempfile.gettempdir()}: rows cannot be set aside there ({error.strerror}). "
                "Make room, or set TMPDIR to another folder."
            ) from error
        self._ends.append(self._ends[-1] + len(data))

    def _item(self, index: int) -> _Item:
        with self._lock:
            self._file.seek(self._ends[index])
            data = self._file.read(self._ends[index + 1] - self._ends[index])
        item: _Item = pickle.loads(data)
        return item


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # what a full disk refused is not needed
        file.close()
