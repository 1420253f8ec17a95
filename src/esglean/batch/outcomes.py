"""What comes of analysing some files, as it travels from a worker to the driver."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import pyarrow as pa

from esglean.batch.items import Item
from esglean.batch.parts import Entry
from esglean.batch.tables.records import Analysed, Maker, Origin
from esglean.batch.tables.writing import tables_of
from esglean.report import Failure

Rows = tuple[Entry, Mapping[str, pa.Table]]  # of one file


@dataclass(frozen=True)
class Outcome:
    """The rows of all its files, as a stream of Arrow for each table, which any version reads."""

    entries: list[Entry]
    streams: dict[str, bytes]

    @classmethod
    def of(cls, files: Sequence[Rows]) -> Self:
        names = {name for _, tables in files for name, table in tables.items() if len(table)}
        streams = {name: _packed([tables[name] for _, tables in files]) for name in names}
        return cls([entry for entry, _ in files], streams)

    def tables(self) -> Iterator[tuple[str, pa.Table]]:
        return ((name, pa.ipc.open_stream(data).read_all()) for name, data in self.streams.items())


@dataclass(frozen=True)
class Recorder:
    """Turns the results of a file into its entry and its rows."""

    maker: Maker
    recipe: str
    vectors: bool

    def rows(
        self, item: Item, results: Sequence[Analysed | Failure], sha256: str | None, again: bool
    ) -> Rows:
        origin = Origin(item.url, item.details.company, item.details.year, item.details.sector)
        tables = tables_of(origin, results, self.maker, self.vectors)
        entry = Entry(
            url=item.url,
            stamp=item.stamp,
            sha256=sha256,
            recipe=self.recipe,
            details=item.row,
            reports=tables["reports"]["report"].to_pylist(),
            errors=tables["errors"]["message"].to_pylist(),
            again=again,
            vectors=self.vectors or not len(tables["reports"]),
        )
        return entry, tables

    def failure(
        self, item: Item, problem: str, sha256: str | None = None, again: bool = True
    ) -> Rows:
        failed = Failure(source=item.url, message=f"{item.url}: {problem}")
        return self.rows(item, [failed], sha256, again)


def _packed(tables: list[pa.Table]) -> bytes:
    table, sink = pa.concat_tables(tables).combine_chunks(), pa.BufferOutputStream()
    options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
    with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
        writer.write_table(table)
    return bytes(sink.getvalue().to_pybytes())
