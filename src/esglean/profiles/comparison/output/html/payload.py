"""A comparison as compact JSON, which static/data.js unpacks."""

from collections.abc import Iterable, Sequence
from typing import Any

from esglean.profiles.comparison.records import FORMAT, Comparison, FigureCell, Row, TopicCell
from esglean.taxonomy import KINDS
from esglean.workspace.figures.records import STATE_NAMES
from esglean.workspace.records import KeyFigure

# Whole numbers are far shorter than floats, and quicker to write. Counts are whole already.
_SCALES = {
    **dict.fromkeys(("passages", "accepted", "rejected", "deeds", "reporting_peers"), 0),
    **dict.fromkeys(("reported", "gap"), 1),
    **dict.fromkeys(("coverage", "peer_median", "change", "percentile", "risk", "points"), 100),
    **dict.fromkeys(("shortfall", "talk"), 1000),
    "weight": 10_000,
}
# Those that are often missing come last, where they can be left off.
_SOURCE = ("state", "year", "report", "value", "printed", "page", "boundary", "reviewer")
_FIGURE = (*_SOURCE, "flags", "peer_count", "percentile", "change")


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
        "scales": _SCALES,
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
            fields = [*(getattr(one, name) for name in _SOURCE), [f.message for f in one.flags]]
            series.setdefault(one.metric, {}).setdefault(one.company, []).append(_cut(fields))
    # Pairs, since a company's name may be one that JavaScript's objects keep for themselves.
    return {"series": [(id, list(its.items())) for id, its in series.items()], "files": files}


def _row(row: Row) -> dict[str, Any]:
    columns = dict(zip(TopicCell._fields, zip(*row.topics.values(), strict=True), strict=True))
    trends = zip(*columns["trend"], strict=True)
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
        "cells": [_scaled(columns[name], scale) for name, scale in _SCALES.items()],
        "trend": [_scaled(year, _SCALES["coverage"]) for year in trends],
        "figures": list(map(_figure, row.figures.values())),
    }


def _scaled(values: Sequence[Any], scale: int) -> Sequence[int] | None:
    """What cannot be known of one topic of a company cannot be known of any."""
    if values[0] is None:
        return None
    return [round(value * scale) for value in values] if scale else values


def _figure(cell: FigureCell) -> list[Any]:
    fields = [getattr(cell, name) for name in _SOURCE] + [cell.flags]
    if cell.value is not None:
        percentile = None if cell.percentile is None else round(cell.percentile, 2)
        change = None if cell.change is None else round(cell.change, 5)
        fields += [cell.peer_count, percentile, change]
    return _cut(fields)


def _cut(fields: list[Any]) -> list[Any]:
    while fields[-1] in (None, (), []):
        fields.pop()
    return fields
