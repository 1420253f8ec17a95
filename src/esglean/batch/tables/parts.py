"""A batch's Parquet files, checked and read a few rows at a time."""

import io
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import groupby
from operator import itemgetter

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from esglean.batch.tables.schemas import BATCH_FORMAT, FORMAT_KEY, TABLE_KEY, schema_of
from esglean.errors import InputError

REPAIR = "Delete it, and run the batch again."
_ROWS_AT_ONCE = 2_000
_BUFFER_BYTES = 2**20


class LaterFormatError(InputError):
    """Nothing more of such a batch can be trusted."""


class TableFile:
    """One file of the table `name`. `shown` is what messages call it."""

    def __init__(self, name: str, shown: str, open: Callable[[], io.IOBase]) -> None:
        self.name, self.shown, self._open = name, shown, open

    def batches(self, columns: Sequence[str]) -> Generator[pa.RecordBatch, None, None]:
        with self._open() as stream, self.explained():
            file = pq.ParquetFile(
                stream, buffer_size=_BUFFER_BYTES, pre_buffer=False, page_checksum_verification=True
            )
            self._check(file.schema_arrow, columns)
            for batch in file.iter_batches(_ROWS_AT_ONCE, columns=columns, use_threads=False):
                batch.validate(full=True)
                yield batch

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, pa.ArrowException, ValueError, TypeError) as error:
            cause = str(error).strip().partition("\n")[0].rstrip(".")
            raise InputError(self.shown, f"it cannot be read ({cause}). {REPAIR}") from error

    def _check(self, schema: pa.Schema, columns: Sequence[str]) -> None:
        facts = schema.metadata or {}
        format = facts.get(FORMAT_KEY, b"")
        if format.isdigit() and int(format) > BATCH_FORMAT:
            problem = f"format {int(format)} is from a later esglean. Upgrade esglean."
            raise LaterFormatError(self.shown, problem)
        if not format.isdigit() or facts.get(TABLE_KEY) != self.name.encode():
            problem = f"`esglean batch` did not write it as the table {self.name}. {REPAIR}"
            raise InputError(self.shown, problem)
        for column in map(schema_of(self.name).field, columns):
            if column.name not in schema.names or schema.field(column.name).type != column.type:
                raise ValueError(f"its column {column.name} is missing or was changed")


Part = dict[str, TableFile]  # a file of each table, on the same reports


class Runs:
    """The rows of one report after another. Every table of a part has them in the same order."""

    def __init__(self, file: TableFile, columns: Sequence[str]) -> None:
        self.file = file
        self._runs = self._all(["report", *columns])

    def take(self, key: str, count: int) -> pa.Table:
        """The `count` rows of a report. It passes over the reports before it."""
        if not count:
            return schema_of(self.file.name).empty_table()
        rows = next((run for found, run in self._runs if found == key), ())
        if len(rows) != count:
            problem = f"it has {len(rows):,} of the {count:,} rows of the report {key}. {REPAIR}"
            raise InputError(self.file.shown, problem)
        return rows

    def close(self) -> None:
        self._runs.close()

    def _all(self, columns: list[str]) -> Generator[tuple[str, pa.Table], None, None]:
        with closing(self.file.batches(columns)) as batches:
            pieces = (piece for batch in batches for piece in _by_report(batch))
            for key, run in groupby(pieces, itemgetter(0)):
                yield key, pa.Table.from_batches(rows for _, rows in run)


def _by_report(batch: pa.RecordBatch) -> Iterator[tuple[str, pa.RecordBatch]]:
    runs, start = pc.run_end_encode(batch["report"]), 0
    for key, end in zip(runs.values.to_pylist(), runs.run_ends.to_pylist(), strict=True):
        yield key, batch[start:end]
        start = end
