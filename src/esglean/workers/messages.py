"""What a caller and its worker say to each other, and how it crosses a pipe."""

import io
import pickle
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import fields
from itertools import chain, islice, repeat
from operator import attrgetter
from typing import IO, Any, Literal

from esglean.report import Box, Cell, Report, Unit
from esglean.workers.task import Task

# A worker's first line. Whatever Python printed while it started comes before it.
GREETING = b"esglean worker ready\n"
OUT_OF_MEMORY = 77  # a worker's exit code

Kind = Literal["started", "progress", "log", "returned", "raised", "ended"]
Message = tuple[Kind, Any]
Request = tuple[Task, tuple[Any, ...]] | str  # with its arguments, or a module to import early

_LENGTH_BYTES = 8
# The fields that hold a tuple of the many records of a report.
_HELD: dict[str, type] = {"units": Unit, "cells": Cell, "numbers": Cell, "boxes": Box}

_Columns = dict[str, Any]  # by field: its values, or the tuples' sizes and their records' columns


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
    pickler.dispatch_table = {Report: lambda report: (_report, (_columns(Report, [report]),))}
    pickler.dump(value)
    return packed.getvalue()


def _read(pipe: IO[bytes], size: int) -> bytearray:
    data = bytearray()
    while len(data) < size:
        if not (part := pipe.read(min(size - len(data), 2**16))):
            raise EOFError
        data += part
    return data


def _columns(record: type, instances: Sequence[object]) -> _Columns:
    """Pickle would call Python for each record, both ways. Columns are taken and filled in C."""
    columns: _Columns = {}
    for name in (field.name for field in fields(record)):
        columns[name] = values = list(map(attrgetter(name), instances))
        if name in _HELD:
            held = list(chain.from_iterable(values))
            columns[name] = list(map(len, values)), _columns(_HELD[name], held)
    return columns


def _report(columns: _Columns) -> object:
    return _instances(Report, 1, columns)[0]


def _instances(record: type, count: int, columns: _Columns) -> list[object]:
    instances: list[object] = list(map(object.__new__, repeat(record, count)))
    for name, column in columns.items():
        values = _tuples(_HELD[name], *column) if name in _HELD else column
        deque(map(getattr(record, name).__set__, instances, values), maxlen=0)
    return instances


def _tuples(record: type, sizes: list[int], columns: _Columns) -> Iterable[tuple[object, ...]]:
    held = iter(_instances(record, sum(sizes), columns))
    return map(tuple, map(islice, repeat(held), sizes))
