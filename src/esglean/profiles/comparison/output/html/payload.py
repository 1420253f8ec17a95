"""A comparison as compact JSON, which static/data.js unpacks."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

import numpy as np

from esglean.profiles.comparison.records import (
    FORMAT,
    ComparedCompany,
    ComparedFigure,
    ComparedTopic,
    Comparison,
)
from esglean.taxonomy import KINDS
from esglean.workspace.figures.records import STATE_NAMES
from esglean.workspace.records import KeyFigure

# The fields of a topic's cell, and what each is multiplied by to make it a whole number.
_SCALES = {
    **dict.fromkeys(("passages", "accepted", "rejected", "deeds", "reporting_peers"), 1),
    **dict.fromkeys(("reported", "gap"), 1),
    **dict.fromkeys(("coverage", "peer_median", "change", "percentile", "risk", "points"), 100),
    **dict.fromkeys(("shortfall", "talk"), 1000),
    "weight": 10_000,
}
# Those that are often missing come last, where they can be left off.
_SOURCE = ("state", "year", "report", "value", "printed", "page", "boundary", "reviewer")
_FIGURE = (*_SOURCE, "flags", "peer_count", "percentile", "change")
_source_of = attrgetter(*_SOURCE)


def payload(comparison: Comparison) -> dict[str, Any]:
    rows = comparison.rows
    files = {one.report: one.source for row in rows for one in row.figures.values() if one.report}
    return {
        "format": FORMAT,
        "topics": [vars(topic) for topic in comparison.topics.values()],
        "metrics": [
            {"id": one.id, "name": one.name, "unit": one.unit}
            for one in comparison.metrics.values()
        ],
        "kinds": {id: kind.name for id, kind in KINDS.items()},
        "states": STATE_NAMES,
        "cells": _cells([cell for row in rows for cell in row.topics.values()]),
        "figure_fields": _FIGURE,
        "files": files | {one.id: one.name for row in rows for one in row.reports},
        "rows": [_row(row) for row in rows],
        "peers": comparison.peers,
        "formula": comparison.method.formula,
        "terms": dict(comparison.method.terms),
        "materiality": comparison.materiality,
        "notes": comparison.notes,
        "left_out": [(one.name, one.reason) for one in comparison.left_out],
    }


def series_json(figures: Iterable[KeyFigure]) -> dict[str, Any]:
    """Every year's figure with its source, by metric and company."""
    series: dict[str, dict[str, list[list[Any]]]] = {}
    files = {}
    for one in figures:
        if one.company and one.year:
            files[one.report] = one.source
            fields = [*_source_of(one), [flag.message for flag in one.flags]]
            series.setdefault(one.metric, {}).setdefault(one.company, []).append(_cut(fields))
    # Pairs, since a company's name may be one that JavaScript's objects keep for themselves.
    return {"series": [(id, list(its.items())) for id, its in series.items()], "files": files}


def _row(row: ComparedCompany) -> dict[str, Any]:
    return {
        "company": row.company,
        "sector": row.sector,
        "year": row.year,
        "years": row.years,
        "reports": [one.id for one in row.reports],
        "length": row.length,
        "peer_count": row.peer_count,
        "too_few_peers": row.too_few_peers,
        "risk": None if row.risk is None else round(row.risk, 2),
        "notes": row.notes,
        "figures": list(map(_figure, row.figures.values())),
    }


def _cells(cells: Sequence[ComparedTopic]) -> dict[str, dict[str, Any]]:
    """Each field as one column, row after row. A cell's `trend` has a number for each year."""
    trends = [value for cell in cells for value in cell.trend]
    return {
        name: _packed(list(map(attrgetter(name), cells)), scale) for name, scale in _SCALES.items()
    } | {"trend": _packed(trends, _SCALES["coverage"])}


def _packed(values: Sequence[float | None], scale: int) -> dict[str, Any]:
    """The narrowest integers that hold them, in base64: far quicker than JSON's numbers.

    The lowest integer of that width stands for None.
    """
    numbers = np.rint(np.array(values, dtype=float) * scale)
    largest = np.abs(np.nan_to_num(numbers)).max(initial=0)
    bits = next(bits for bits in (8, 16, 32) if largest < 2 ** (bits - 1))
    whole = np.nan_to_num(numbers, nan=-(2 ** (bits - 1))).astype(f"<i{bits // 8}")
    return {"scale": scale, "bits": bits, "base64": b64encode(whole.tobytes()).decode()}


def _figure(cell: ComparedFigure) -> list[Any]:
    fields = [*_source_of(cell), cell.flags]
    if cell.value is not None:
        percentile = None if cell.percentile is None else round(cell.percentile, 2)
        change = None if cell.change is None else round(cell.change, 5)
        fields += [cell.peer_count, percentile, change]
    return _cut(fields)


def _cut(fields: list[Any]) -> list[Any]:
    while not fields[-1] and fields[-1] != 0:
        fields.pop()
    return fields
