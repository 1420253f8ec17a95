"""What a destination holds. A part is a file in each table, and counts once it has its record.

units/part-000007-5c1e09ab.parquet             and so on, for each table
_esglean/parts/part-000007-5c1e09ab.jsonl      its record: a header, then a line for each file
_esglean/staged/                               what is on its way into the tables
_esglean/batch.json                            the format, the sources, and whether it is done
"""

import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from itertools import chain
from typing import Any

from esglean.batch.store import OWN, STAGED, Store
from esglean.errors import InputError

LAYOUT_FORMAT = 1
PART_NAME = re.compile(r"part-(\d+)-[0-9a-f]{8}")
_RECORDS, _STATE = f"{OWN}/parts", f"{OWN}/batch.json"


@dataclass(frozen=True)
class State:
    """`finished` is false while a run works, and after one was cut short."""

    sources: list[str]
    finished: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """One input file. `recipe` is a digest of the model and the settings.

    `reports` are the keys of its rows. `again` marks an outcome that another try may better.
    """

    url: str
    stamp: str
    sha256: str | None
    recipe: str
    details: list[str | int | None]  # company, year and sector
    reports: list[str]
    errors: list[str]
    again: bool
    vectors: bool  # false if they were not asked for, or have been deleted


@dataclass(frozen=True)
class Part:
    """`sizes` has the bytes of its file in each table. `replaces` names older parts."""

    name: str
    files: int
    sizes: dict[str, int]
    replaces: list[str]

    @property
    def record(self) -> str:
        return f"{_RECORDS}/{self.name}.jsonl"

    def published(self, table: str) -> str:
        return f"{table}/{self.name}.parquet"

    def staged(self, table: str) -> str:
        return f"{STAGED}/{self.name}.{table}"


def committed_files(store: Store) -> list[dict[str, str]]:
    """For each part that counts, its path in each table, also where a kill left it staged."""
    with store.place.explaining():
        staged, (parts, _) = store.sizes(STAGED), read_parts(store)
    return [
        {
            table: store.path(
                part.staged(table) if f"{part.name}.{table}" in staged else part.published(table)
            )
            for table in part.sizes
        }
        for part in parts
    ]


def read_state(store: Store) -> State | None:
    """None where no batch has written. Raises `InputError` for a batch of a later esglean."""
    with store.place.explaining():
        content = store.read(_STATE) if OWN in store.sizes("") else None
    if content is None:
        return None
    try:
        fields = json.loads(content)
        if fields["format"] > LAYOUT_FORMAT:
            raise InputError(str(store.place), "a later esglean wrote it. Upgrade esglean.")
        return State(fields["sources"], fields["finished"])
    except (ValueError, KeyError, TypeError):
        problem = "it is damaged. Delete it, and run the batch again: the results are kept."
        raise InputError(str(store.place / _STATE), problem) from None


def write_state(store: Store, state: State) -> None:
    store.put(_STATE, _lines([{"format": LAYOUT_FORMAT} | asdict(state)]))


def read_parts(store: Store) -> tuple[list[Part], list[Part]]:
    """Those that count, oldest first, and those that a later one has replaced."""
    names = sorted(name.removesuffix(".jsonl") for name in store.sizes(_RECORDS))
    parts = [part for name in filter(PART_NAME.fullmatch, names) for part in _header(store, name)]
    replaced = {name for part in parts for name in part.replaces}
    return (
        [part for part in parts if part.name not in replaced],
        [part for part in parts if part.name in replaced],
    )


def read_entries(store: Store, part: Part) -> Iterator[Entry]:
    lines = io.BytesIO(store.read(part.record) or b"")
    lines.readline()
    try:
        for line in lines:
            yield Entry(**json.loads(line))
    except (ValueError, TypeError):
        raise _damaged(store, part.record) from None


def write_record(store: Store, part: Part, entries: Iterable[Entry]) -> None:
    store.put(part.record, _lines(chain([asdict(part)], map(asdict, entries))))


def _header(store: Store, name: str) -> list[Part]:
    """Empty if a running batch has merged the part since it was listed."""
    record = f"{_RECORDS}/{name}.jsonl"
    content = store.read(record)
    try:
        return [] if content is None else [Part(**json.loads(content.partition(b"\n")[0]))]
    except (ValueError, TypeError):
        raise _damaged(store, record) from None


def _damaged(store: Store, record: str) -> InputError:
    problem = "it is damaged. Delete it and run the batch again, which redoes its reports."
    return InputError(str(store.place / record), problem)


def _lines(rows: Iterable[dict[str, Any]]) -> bytes:
    return "".join(f"{json.dumps(row)}\n" for row in rows).encode()
