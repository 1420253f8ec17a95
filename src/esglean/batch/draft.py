"""A part in the making: a Parquet file for each table, in temporary files that no kill leaves."""

from collections.abc import Collection
from contextlib import ExitStack, suppress
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from esglean.batch.parts import Entry
from esglean.batch.tables.schemas import TABLE_NAMES
from esglean.batch.tables.writing import open_writer
from esglean.storage import scratch_file, setting_aside

# A group of rows waits in memory until it is this large, or is made of this many pieces.
_GROUP_BYTES, _GROUP_PIECES = 2**21, 16


class Draft:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._open = ExitStack()
        self._files = {name: self._open.enter_context(scratch_file()) for name in TABLE_NAMES}
        with setting_aside():
            self._writers = {name: open_writer(file, name) for name, file in self._files.items()}
        self._waiting: dict[str, list[pa.Table]] = {name: [] for name in TABLE_NAMES}
        self._bytes = dict.fromkeys(TABLE_NAMES, 0)

    @property
    def size(self) -> int:
        return sum(file.tell() for file in self._files.values())

    def add(self, name: str, table: pa.Table, without: Collection[Entry] = ()) -> None:
        """Add rows to the table `name`, less those of some files."""
        if without:
            column = "url" if name == "errors" else "report"
            keys = [
                key for one in without for key in ([one.url] if column == "url" else one.reports)
            ]
            table = table.filter(pc.invert(pc.is_in(table[column], pa.array(keys, pa.string()))))
        self._waiting[name].append(table)
        self._bytes[name] += table.nbytes
        if self._bytes[name] >= _GROUP_BYTES or len(self._waiting[name]) >= _GROUP_PIECES:
            self._write(name)

    def copy(self, name: str, stream: IO[bytes], without: Collection[Entry]) -> None:
        """Add the rows of an older part's file, a group at a time."""
        file = pq.ParquetFile(stream, pre_buffer=False)
        for group in range(file.num_row_groups):
            rows = file.read_row_group(group, use_threads=False)
            self.add(name, rows.cast(self._writers[name].schema), without)

    def finished(self) -> dict[str, IO[bytes]]:
        """Each table's file, whole and at its end."""
        for name, writer in self._writers.items():
            self._write(name)
            with setting_aside():
                writer.close()
                self._files[name].flush()
        return dict(self._files)

    def close(self) -> None:
        for writer in self._writers.values():
            with suppress(OSError):  # what a full disk refused is not needed
                writer.close()
            writer.is_open = False
        self._open.close()

    def _write(self, name: str) -> None:
        if any(map(len, self._waiting[name])):
            with setting_aside():
                self._writers[name].write_table(pa.concat_tables(self._waiting[name]))
        self._waiting[name], self._bytes[name] = [], 0
