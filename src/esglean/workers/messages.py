"""What a caller and its worker say to each other, and how it crosses a pipe."""

import io
import pickle
from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter
from typing import IO, Any, Literal

from esglean.report import Box, Cell, Unit
from esglean.workers.task import Task

# A worker's first line. Whatever Python printed while it started comes before it.
GREETING = b"esglean worker ready\n"
OUT_OF_MEMORY = 77  # a worker's exit code

Kind = Literal["started", "progress", "log", "returned", "raised", "ended"]
Message = tuple[Kind, Any]
Request = tuple[Task, tuple[Any, ...]]  # with the arguments

_LENGTH_BYTES = 8


def send(pipe: IO[bytes], message: object) -> None:
    packed = pack(message)
    rest = memoryview(len(packed).to_bytes(_LENGTH_BYTES) + packed)
    while rest:  # an unbuffered pipe may take only a part
        rest = rest[pipe.write(rest) :]


def receive(pipe: IO[bytes]) -> Any:
    """Raises `EOFError` once the other side is gone."""
    return pickle.loads(_read(pipe, int.from_bytes(_read(pipe, _LENGTH_BYTES))))


def pack(value: object) -> bytes:
    packed = io.BytesIO()
    pickler = pickle.Pickler(packed, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = _REDUCERS
    pickler.dump(value)
    return packed.getvalue()


def _read(pipe: IO[bytes], size: int) -> bytearray:
    data = bytearray()
    while len(data) < size:
        if not (part := pipe.read(min(size - len(data), 2**16))):
            raise EOFError
        data += part
    return data


def _reducer(record: type) -> Callable[[Any], tuple[Any, ...]]:
    """A frozen dataclass with slots would list its fields anew for each instance, both ways."""
    values = attrgetter(*_FIELDS[record])
    return lambda instance: (_rebuild, (record, *values(instance)))


def _rebuild(record: type, *values: object) -> object:
    instance: object = object.__new__(record)
    for fill, value in zip(_SETTERS[record], values):  # noqa: B905 (strict costs a third more)
        fill(instance, value)
    return instance


_FIELDS: dict[type, list[str]] = {
    record: [field.name for field in fields(record)] for record in (Box, Cell, Unit)
}
_SETTERS = {
    record: [getattr(record, name).__set__ for name in names] for record, names in _FIELDS.items()
}
_REDUCERS = {record: _reducer(record) for record in _FIELDS}
