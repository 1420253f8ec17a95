"""A comparison as compact JSON, which static/data.js unpacks."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

import numpy as np

from esglean.profiles.comparison.notes import ROUGH_TOPIC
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
        "topics": [
            vars(topic) | {"name": comparison.label_of(id), "rough": id in comparison.rough}
            for id, topic in comparison.topics.items()
        ],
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
        "sector_notes": list(comparison.sector_notes.items()),
        "rough_topic": ROUGH_TOPIC,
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
        "risk": _short(row.risk, 2),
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
    exact, digits = np.array(values, dtype=float), len(str(scale)) - 1
    numbers = np.rint(exact * scale)
    halves = np.flatnonzero(_is_half(np.nan_to_num(numbers).astype(int), digits))
    # As `_whole` does, which is needed only where the value itself is all but a half.
    sides = np.sign(np.round(exact[halves] * scale - numbers[halves], 6))
    numbers[halves] += sides
    ties, places = np.unique(exact[halves[sides == 0]], return_inverse=True)
    numbers[halves[sides == 0]] = np.array([_whole(one, digits) for one in ties.tolist()])[places]
    largest = np.abs(np.nan_to_num(numbers)).max(initial=0)
    bits = next(bits for bits in (8, 16, 32) if largest < 2 ** (bits - 1))
    whole = np.nan_to_num(numbers, nan=-(2 ** (bits - 1))).astype(f"<i{bits // 8}")
    return {"scale": scale, "bits": bits, "base64": b64encode(whole.tobytes()).decode()}


def _is_half(whole: np.ndarray, digits: int) -> np.ndarray:
    halves = [np.abs(whole) % 10**cut == 10**cut // 2 for cut in range(1, digits + 1)]
    return np.asarray(np.any([np.zeros(len(whole), bool), *halves], axis=0))


def _whole(value: float, digits: int) -> int:
    """`value` in steps of its last digit, such that the page rounds it as the terminal does.

    8.549 would become 8.55 and then 8.6. So what lands on a half is moved a step, to its own side.
    """
    whole: int = round(value * 10**digits)
    for cut in () if whole % 5 else range(1, digits + 1):
        if abs(whole) % 10**cut == 10**cut // 2:
            return whole + (1 if round(value, digits - cut) * 10**digits > whole else -1)
    return whole


def _short(value: float | None, digits: int) -> float | None:
    return None if value is None else _whole(value, digits) / 10**digits


def _figure(cell: ComparedFigure) -> list[Any]:
    fields = [*_source_of(cell), cell.flags]
    if cell.value is not None:
        fields += [cell.peer_count, _short(cell.percentile, 2), _short(cell.change, 5)]
    return _cut(fields)


def _cut(fields: list[Any]) -> list[Any]:
    while not fields[-1] and fields[-1] != 0:
        fields.pop()
    return fields
