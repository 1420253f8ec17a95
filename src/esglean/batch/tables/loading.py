"""Rows back into reports, as a workspace takes them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from esglean.batch.tables.listing import Listed
from esglean.batch.tables.parts import Part, Runs
from esglean.batch.tables.schemas import schema_of
from esglean.models.card import Card
from esglean.report import Box, Cell, Figure, Flag, Initiative, Report, ReportWarning, Table, Unit
from esglean.workspace.arrivals import Arrival
from esglean.workspace.vectors import Encoded

_Row = dict[str, Any]
_AS_IN_UNITS = "text", "page", "page_label", "role", "lead_in"
_AS_IN_FIGURES = (
    *("metric", "year", "value", "unit", "printed", "page", "boundary", "method", "score"),
    *("chosen", "unit_id"),
)
_COLUMNS = {
    "readings": schema_of("readings").names[1:],
    "units": [*_AS_IN_UNITS, "unit_id", "headings", "table_id", "boxes", "cells", "numbers"],
    "figures": [*_AS_IN_FIGURES, "candidate", "span", "boxes", "flags", "flag_messages"],
    "vectors": ["vector", "topics", "kinds"],
}


class Loader:
    """Gives the reports of one part, in their order. A table is opened when it is first needed."""

    def __init__(self, files: Part) -> None:
        self._runs = {name: Runs(files[name], _COLUMNS[name]) for name in _COLUMNS if name in files}

    def arrival(self, listed: Listed, card: Card | None) -> Arrival:
        """With the scores and vectors, if the `card` of their model is given."""
        runs, key, count = self._runs, listed.key, listed.unit_count
        with runs["units"].file.explained():
            units = _units(runs["units"].take(key, count))
        with runs["readings"].file.explained():
            (row,) = runs["readings"].take(key, 1).to_pylist()
            tables = (one | {"footnotes": tuple(one["footnotes"])} for one in row["tables"])
            warnings = (one | {"pages": tuple(one["pages"])} for one in row["warnings"])
            report = Report(
                source=listed.source,
                sha256=listed.sha256,
                language=listed.language,
                page_count=listed.page_count,
                units=units,
                tables=tuple(Table(**one) for one in tables),
                warnings=tuple(ReportWarning(**one) for one in warnings),
            )
            languages = [(one["page"], one["language"]) for one in row["languages"]]
            initiatives = tuple(map(_initiative, row["initiatives"]))
        with runs["figures"].file.explained():
            rows = runs["figures"].take(key, row["figure_count"]).to_pylist()
            figures = tuple(map(_figure, sorted(rows, key=lambda one: one["candidate"])))
        encoded = None
        if card and count:
            with runs["vectors"].file.explained():
                encoded = _encoded(runs["vectors"].take(key, count), card, initiatives)
        elif card:
            encoded = Encoded.of_nothing(card)
        report = replace(report, figures=figures)
        return Arrival(report, languages, encoded, row["figure_rules"], row["figure_year"])

    def close(self) -> None:
        for runs in self._runs.values():
            runs.close()


def _units(table: pa.Table) -> tuple[Unit, ...]:
    if table["text"].null_count or table["unit_id"].to_pylist() != list(range(len(table))):
        raise ValueError("a report's units were changed")
    return tuple(
        Unit(
            **{name: row[name] for name in _AS_IN_UNITS},
            id=row["unit_id"],
            section=tuple(row["headings"]),
            table=row["table_id"],
            boxes=_boxes(row["boxes"]),
            cells=tuple(_cell(one, one["column"], one["headers"]) for one in row["cells"]),
            numbers=tuple(_cell(one, one["start"], ()) for one in row["numbers"]),
        )
        for row in table.to_pylist()
    )


def _cell(row: _Row, column: int, headers: Iterable[str]) -> Cell:
    return Cell(text=row["text"], column=column, headers=tuple(headers), boxes=_boxes(row["boxes"]))


def _boxes(rows: Iterable[_Row]) -> tuple[Box, ...]:
    return tuple(Box(row["page"], tuple(row["box"])) for row in rows)


def _initiative(row: _Row) -> Initiative:
    units, sdgs = tuple(row["units"]), tuple(row["sdgs"])
    return Initiative(units=units, score=row["score"], sdgs=sdgs, doubtful=row["doubtful"])


def _figure(row: _Row) -> Figure:
    flags = zip(row["flags"], row["flag_messages"], strict=True)
    return Figure(
        **{name: row[name] for name in _AS_IN_FIGURES},
        span=tuple(row["span"]),
        boxes=_boxes(row["boxes"]),
        flags=tuple(Flag(code=code, message=message) for code, message in flags),
    )


def _encoded(table: pa.Table, card: Card, initiatives: tuple[Initiative, ...]) -> Encoded:
    def matrix(name: str, width: int) -> np.ndarray:
        values = table[name].combine_chunks().flatten().to_numpy(zero_copy_only=False)
        return np.asarray(values).reshape(len(table), width)

    topics, kinds = matrix("topics", len(card.topics)), matrix("kinds", len(card.kinds))
    if not ((topics >= 0) & (topics <= 1)).all():
        raise ValueError("its scores are no probabilities")
    return Encoded(topics, kinds, matrix("vector", -1), initiatives)
