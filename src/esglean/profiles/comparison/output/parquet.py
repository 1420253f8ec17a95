"""A comparison as Parquet: the rows of its CSV, typed."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from esglean.export import parquet
from esglean.export.bundle import Record, warning_record
from esglean.export.columns import Column, Type
from esglean.export.outputs import Output
from esglean.export.schemas import WARNINGS
from esglean.profiles.comparison.output.rows import COLUMNS, rows_of
from esglean.profiles.comparison.records import Comparison
from esglean.report import ReportWarning

_TYPES: dict[Type, str] = {
    "integer": "year peer_count page passages accepted rejected deeds reporting_peers report "
    "passage",
    "number": "value percentile change peer_median shortfall talk risk weight points company_risk",
    "boolean": "too_few_peers reported gap",
    "texts": "flags notes",
    "trend": "trend",
}
_TYPE_OF = {name: type for type, names in _TYPES.items() for name in names.split()}

COMPARISON = tuple(Column(name, _TYPE_OF.get(name, "text")) for name in COLUMNS)


def check(output: Output) -> None:
    parquet.check(output, "comparison")


def write(comparison: Comparison, output: Output) -> None:
    schemas = {"comparison": COMPARISON, "warnings": WARNINGS}
    notes = {"method": asdict(comparison.method)}
    parquet.write_tables(output, schemas, "comparison", _records(comparison), notes)


def warnings_of(comparison: Comparison) -> Iterator[Record]:
    for note in comparison.notes:
        yield warning_record(None, ReportWarning(message=note))
    for one in comparison.left_out:
        yield warning_record(one.name, ReportWarning(message=f"Left out: {one.reason}"), "error")


def typed_rows(comparison: Comparison) -> Iterator[dict[str, Any]]:
    for row in rows_of(comparison):
        trend = [{"year": year, "value": value} for year, value in row["trend"].items()]
        yield row | {"trend": trend}


def _records(comparison: Comparison) -> Iterator[Record]:
    yield from warnings_of(comparison)
    yield from (("comparison", row) for row in typed_rows(comparison))
