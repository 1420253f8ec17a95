"""The two long tables, `units` and `vectors`, built column by column for speed."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from esglean.batch.tables.schemas import schema_of
from esglean.export.arrow import storable
from esglean.models.protocol import PageScores
from esglean.report import Box, Report


def table_of(name: str, columns: dict[str, Any]) -> pa.Table:
    """A column is an Arrow array, or a list in which a tuple stands for a struct."""
    schema = schema_of(name)
    return pa.table([_array(columns[field.name], field.type) for field in schema], schema=schema)


def units_table(key: str, report: Report) -> pa.Table:
    units = report.units
    columns = {
        name: [getattr(unit, name) for unit in units]
        for name in ("page", "page_label", "text", "topics", "kind", "role", "lead_in")
    }
    columns |= {
        "report": [key] * len(units),
        "source": [report.source] * len(units),
        "unit_id": [unit.id for unit in units],
        "scores": [unit.scores for unit in units],
        "headings": [unit.section for unit in units],
        "table_id": [unit.table for unit in units],
        "boxes": [_boxes(unit.boxes) for unit in units],
        "cells": [
            [(one.text, one.column, one.headers, _boxes(one.boxes)) for one in unit.cells]
            for unit in units
        ],
        "numbers": [
            [(one.text, one.column, _boxes(one.boxes)) for one in unit.numbers] for unit in units
        ],
    }
    return table_of("units", columns)


def vectors_table(key: str, report: Report, pages: Sequence[PageScores]) -> pa.Table:
    """The base model's output, in the precision in which a workspace keeps it."""
    if not pages or pages[0].vectors is None:
        return schema_of("vectors").empty_table()
    pages = [page.uncorrected or page for page in pages]
    columns = {
        "report": [key] * len(report.units),
        "unit_id": [unit.id for unit in report.units],
        "vector": _lists([np.asarray(page.vectors) for page in pages], np.float16),
        "topics": _lists([page.topics for page in pages], np.float32),
        "kinds": _lists([page.kinds for page in pages], np.float32),
    }
    return table_of("vectors", columns)


def _lists(blocks: Sequence[np.ndarray], dtype: type) -> pa.Array:
    rows: np.ndarray = np.concatenate(blocks, dtype=dtype)
    starts = np.arange(len(rows) + 1, dtype=np.int32) * rows.shape[1]
    return pa.ListArray.from_arrays(starts, rows.ravel())


def _boxes(boxes: Iterable[Box]) -> list[tuple[int, tuple[float, ...]]]:
    return [(one.page, one.box) for one in boxes]


def _array(values: Any, type: pa.DataType) -> pa.Array:
    if isinstance(values, pa.Array):
        return values
    try:
        return pa.array(values, type)
    except UnicodeEncodeError:  # too rare to look for beforehand
        return pa.array(storable(values), type)
