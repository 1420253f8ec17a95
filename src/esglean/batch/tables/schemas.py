"""The columns of a batch's tables. Those that `analyse` also writes keep all of theirs."""

from functools import cache

import pyarrow as pa

from esglean.export import schemas as shared
from esglean.export.arrow import arrow_schema
from esglean.export.columns import Column
from esglean.export.parquet import with_boxes
from esglean.taxonomy import TOPICS

BATCH_FORMAT = 1
FORMAT_KEY, TABLE_KEY = b"esglean.batch", b"esglean.table"

TABLE_NAMES = (
    *("reports", "units", "findings", "initiatives", "figures", "targets"),
    *("warnings", "errors", "readings", "vectors"),
)

_TEXT, _INTEGER = pa.string(), pa.int64()
_TEXTS, _INTEGERS = pa.list_(_TEXT), pa.list_(_INTEGER)
_BOXES = arrow_schema("", [shared.BOXES]).field(0).type


def _records(**fields: pa.DataType) -> pa.DataType:
    return pa.list_(pa.struct(fields))


_ORIGIN = {"url": _TEXT, "company": _TEXT, "year": _INTEGER, "sector": _TEXT}
_CELLS = _records(text=_TEXT, column=_INTEGER, headers=_TEXTS, boxes=_BOXES)
_OWN: dict[str, dict[str, pa.DataType]] = {
    "reports": _ORIGIN | {"encoder": _TEXT, "is_part": pa.bool_()},
    "units": {
        "source": _TEXT,
        "unit_id": _INTEGER,
        "page": _INTEGER,
        "page_label": _TEXT,
        "text": _TEXT,
        "topics": _TEXTS,
        "scores": pa.struct(dict.fromkeys(TOPICS, pa.float64())),
        "kind": _TEXT,
        "role": _TEXT,
        "headings": _TEXTS,
        "lead_in": _INTEGER,
        "table_id": _INTEGER,
        "boxes": _BOXES,
        "cells": _CELLS,
        "numbers": _records(text=_TEXT, start=_INTEGER, boxes=_BOXES),
    },
    "figures": {"candidate": _INTEGER},
    "errors": {"source": _TEXT, "message": _TEXT} | _ORIGIN,
    "readings": {
        "warnings": _records(message=_TEXT, pages=_INTEGERS),
        "languages": _records(page=_INTEGER, language=_TEXT),
        "tables": _records(id=_INTEGER, caption=_TEXT, footnotes=_TEXTS),
        "initiatives": _records(
            units=_INTEGERS, score=pa.float64(), sdgs=_INTEGERS, doubtful=pa.bool_()
        ),
        "figure_rules": _TEXT,
        "figure_year": _INTEGER,
        "figure_count": _INTEGER,
    },
    "vectors": {
        "unit_id": _INTEGER,
        "vector": pa.list_(pa.float16()),
        "topics": pa.list_(pa.float32()),
        "kinds": pa.list_(pa.float32()),
    },
}


@cache
def schema_of(name: str) -> pa.Schema:
    """First the key, which a failed file lacks; then the columns of `analyse`; then its own."""
    key = () if name == "errors" else (Column("report"),)
    inherited = with_boxes(name, shared.TABLES[name]) if name in shared.TABLES else ()
    schema = arrow_schema(name, (*key, *inherited))
    facts = schema.metadata | {FORMAT_KEY: str(BATCH_FORMAT)}
    return pa.schema([*schema, *_OWN.get(name, {}).items()], metadata=facts)
