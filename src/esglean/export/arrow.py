"""Parquet files of typed columns, written in groups of rows. pyarrow is optional."""

import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any, BinaryIO

from esglean.errors import UsageError
from esglean.export.columns import Column
from esglean.extras import cure_for
from esglean.storage import scratch_file, setting_aside
from esglean.version import __version__

PARQUET_FORMAT = 1

_ROWS_IN_A_GROUP = 10_000


def require_pyarrow(otherwise: str = " (.xlsx and .csv need no extra)") -> None:
    """Call it before long work, so that the cure comes first."""
    try:
        import pyarrow.parquet  # noqa: F401
    except ImportError as error:
        raise UsageError(
            f"Parquet needs pyarrow, which cannot be loaded{otherwise}. {cure_for('data')}"
        ) from error


class ParquetTable:
    """`notes` are stored as JSON in the file's metadata, each under esglean.NAME."""

    def __init__(self, writer: Any, columns: Sequence[Column]) -> None:
        self.notes: dict[str, Any] = {}
        self._writer, self._columns = writer, columns
        self._waiting: list[list[Any]] = []

    def add(self, values: Mapping[str, Any] | Sequence[Any]) -> None:
        """By the columns' names, where a missing one is null, or in their order."""
        if isinstance(values, Mapping):
            values = [values.get(column.name) for column in self._columns]
        self._waiting.append([storable(value) for value in values])
        if len(self._waiting) == _ROWS_IN_A_GROUP:
            self.flush()

    def flush(self) -> None:
        import pyarrow

        if self._waiting:
            arrays = list(zip(*self._waiting, strict=True))
            self._writer.write_table(pyarrow.table(arrays, schema=self._writer.schema))
            self._waiting.clear()


@contextmanager
def parquet_table(stream: BinaryIO, name: str, columns: Sequence[Column]) -> Iterator[ParquetTable]:
    """Rows wait on disk, and reach `stream` only if the block succeeds."""
    require_pyarrow()
    from pyarrow.parquet import ParquetWriter

    with scratch_file() as packed:
        with setting_aside():
            schema = arrow_schema(name, columns)
            with closing(ParquetWriter(packed, schema, compression="zstd")) as writer:
                table = ParquetTable(writer, columns)
                yield table
                table.flush()
                writer.add_key_value_metadata(
                    {f"esglean.{key}": json.dumps(note) for key, note in table.notes.items()}
                )
            packed.seek(0)
        shutil.copyfileobj(packed, stream)


def arrow_schema(name: str, columns: Sequence[Column]) -> Any:
    import pyarrow as pa

    types = {
        "text": pa.string(),
        "integer": pa.int64(),
        "number": pa.float64(),
        "boolean": pa.bool_(),
        "texts": pa.list_(pa.string()),
        "integers": pa.list_(pa.int64()),
        "boxes": pa.list_(pa.struct([("page", pa.int64()), ("box", pa.list_(pa.float64()))])),
        "trend": pa.list_(pa.struct([("year", pa.int64()), ("value", pa.float64())])),
    }
    facts = {"format": str(PARQUET_FORMAT), "table": name, "version": __version__}
    return pa.schema(
        [(column.name, types[column.type]) for column in columns],
        metadata={f"esglean.{key}": fact for key, fact in facts.items()},
    )


def storable(value: Any) -> Any:
    """A file's name can hold bytes that are not UTF-8."""
    if isinstance(value, str) and not value.isascii():
        return value.encode(errors="replace").decode()
    if isinstance(value, tuple | list):
        return tuple(map(storable, value))
    return value
