"""Figures, a cell's candidates and metrics, as tables for people and as rows for programs."""

import sys
from collections.abc import Iterable, Sequence
from io import StringIO
from typing import Any

from rich.console import Console
from rich.table import Column

from esglean.export.listing import write_listing
from esglean.export.outputs import Output, destination
from esglean.export.rows import whole_if_it_is
from esglean.export.table.parts import (
    cell_of,
    console_on,
    filled_table,
    number_column,
    text_columns,
)
from esglean.figures.across import amount
from esglean.taxonomy.metrics import Metrics, ready_metrics
from esglean.workspace.figures.records import (
    STATE_NAMES,
    Candidate,
    FigureCell,
    MetricFile,
    unit_name,
)
from esglean.workspace.records import KeyFigure

_Row = dict[str, Any]
_Table = tuple[Sequence[Column], Iterable[Iterable[object]]]

_COLUMNS = (
    *("company", "sector", "year", "metric", "value", "unit", "state", "printed", "source", "page"),
    *("boundary", "method", "score", "flags", "flag_messages", "reviewer", "reviewed_at", "note"),
    *("disputed", "report", "passage"),
)
_BESIDE_A_VALUE = ("unit", "state", "printed", "source", "page", "flags")
_CANDIDATE_COLUMNS = (
    *("id", "stands", "chosen", "year", "value", "unit", "printed", "source", "page", "boundary"),
    *("method", "score", "flags", "flag_messages", "text", "report", "passage"),
)
_METRIC_COLUMNS = ("id", "name", "unit", "topic")
_WITHOUT_A_VALUE = {"unsure": "unsure", "not_found": "not found", "not_disclosed": "not disclosed"}
_TO_CHECK = "! to check: `esglean figures show` says why."
_NOT_REVIEWED = "A key figure that is found, unsure or not found is not reviewed yet."
_WIDE_LEGEND = "✓ reviewed   ! to check   Leave out --wide to see each value's source."
_SIDE_WIDTH, _METRIC_WIDTH = 26, 17  # so that no number is cut short on a narrow terminal


def write_figures(figures: Sequence[KeyFigure], output: Output, format: str | None) -> None:
    heads = [*text_columns("Company"), number_column("Year"), Column("Metric", no_wrap=True)]
    heads += [number_column("Value"), *text_columns("State", "Source")]
    shown = (
        (
            *(one.company, one.year, one.metric, _value(one)),
            " ! ".join([one.state.replace("_", " ") + ", disputed" * one.disputed, *_codes(one)]),
            _source(one.source, one.page),
        )
        for one in figures
    )
    legend = [_NOT_REVIEWED] * any(not one.reviewed for one in figures)
    legend += [_TO_CHECK] * any(one.flags for one in figures)
    rows, below = list(map(_row, figures)), " ".join(legend)
    _write(output, format, "figures", _COLUMNS, rows, [(heads, shown)], below=below)


def write_wide(
    figures: Sequence[KeyFigure], order: Iterable[str], output: Output, format: str | None
) -> None:
    """A row for each company and year. The values come first, and their sources after them."""
    grid: dict[tuple[str | int, int | None], dict[str, KeyFigure]] = {}
    for one in figures:
        grid.setdefault((one.company or one.report, one.year), {})[one.metric] = one
    units = {one.metric: one.unit for one in figures}
    ids = list(dict.fromkeys(id for id in (*order, *units) if id in units))
    columns = ["company", "sector", "year", *ids]
    columns += [f"{id}.{name}" for id in ids for name in _BESIDE_A_VALUE]
    rows = [dict.fromkeys(columns) | _wide_row(cells) for cells in grid.values()]
    width = console_on(StringIO() if destination(output) else sys.stdout).width
    step = max((width - _SIDE_WIDTH) // _METRIC_WIDTH, 1)
    tables = [
        _wide_table(list(grid.values()), ids[start : start + step], units)
        for start in range(0, len(ids), step)
    ]
    _write(output, format, "companies", columns, rows, tables, below=_WIDE_LEGEND)


def write_cell(cell: FigureCell, output: Output, format: str | None) -> None:
    figure = cell.figure
    heads = [Column("Candidate", no_wrap=True), number_column("Value")]
    heads += [number_column("Score"), *text_columns("As printed")]
    shown = (
        (
            *(one.id + " ←" * one.stands, amount(one.figure.value, one.figure.unit)),
            *(f"{one.figure.score:.2f}", _evidence(one)),
        )
        for one in cell.candidates
    )
    lines = [summary_of(figure), cell.why, *(f"! {flag.message}" for flag in figure.flags)]
    lines += [
        f"{one.reviewer}: {one.note}" for one in cell.decisions if one.note and not one.undone
    ]
    envelope = {
        "figure": _row(figure),
        "why": cell.why,
        "by_report": list(map(_row, cell.by_report)),
    }
    rows, table = list(map(_candidate_row, cell.candidates)), (heads, shown)
    _write(output, format, "candidates", _CANDIDATE_COLUMNS, rows, [table], envelope, above=lines)


def write_metrics(
    metrics: Metrics, files: Sequence[MetricFile], output: Output, format: str | None
) -> None:
    rows = [{key: getattr(one, key) for key in _METRIC_COLUMNS} for one in metrics.by_id.values()]
    shown = ((row | {"unit": unit_name(row["unit"])}).values() for row in rows)
    table = text_columns("Metric", "Name", "Unit", "Topic"), shown
    names = [one.name for one in files]
    ready = [name for name, file in ready_metrics().items() if file.name not in names]
    lists = {"Your files": names, "Ready to turn on with --add": ready}
    below = ". ".join(f"{title}: {', '.join(own)}" for title, own in lists.items() if own)
    envelope: _Row = {"files": names, "ready": ready}
    _write(output, format, "metrics", _METRIC_COLUMNS, rows, [table], envelope, below=below)


def summary_of(figure: KeyFigure) -> str:
    cell = ", ".join(str(one) for one in (figure.company or figure.source, figure.year) if one)
    if figure.value is None:
        return f"{cell}, {figure.metric}: {_state(figure)}."
    source = _source(figure.source, figure.page)
    return f"{cell}, {figure.metric}: {_value(figure)} ({_state(figure)}), from {source}."


def _write(
    output: Output,
    format: str | None,
    key: str,
    columns: Sequence[str],
    rows: list[_Row],
    tables: Sequence[_Table],
    envelope: _Row | None = None,
    above: Sequence[str] = (),
    below: str = "",
) -> None:
    def show(console: Console) -> None:
        for line in above:
            console.print(cell_of(line))
        for place, table in enumerate(tables if rows else ()):
            if place or above:
                console.print()
            console.print(filled_table(*table))
        if rows and below:
            console.print(cell_of(below))

    write_listing(output, format, key, columns, rows, show, envelope)


def _row(figure: KeyFigure) -> _Row:
    derived = {
        "value": whole_if_it_is(figure.value),
        "flags": _codes(figure),
        "flag_messages": tuple(flag.message for flag in figure.flags),
        "reviewed_at": figure.made_at,
    }
    return {key: derived[key] if key in derived else getattr(figure, key) for key in _COLUMNS}


def _wide_row(cells: dict[str, KeyFigure]) -> _Row:
    first = next(iter(cells.values()))
    row: _Row = {"company": first.company, "sector": first.sector, "year": first.year}
    for id, long in zip(cells, map(_row, cells.values()), strict=True):
        row |= {id: long["value"]} | {f"{id}.{name}": long[name] for name in _BESIDE_A_VALUE}
    return row


def _wide_table(grid: list[dict[str, KeyFigure]], ids: list[str], units: dict[str, str]) -> _Table:
    def mark(one: KeyFigure | None) -> str:
        if one is None:
            return ""
        shown = _WITHOUT_A_VALUE[one.state] if one.value is None else amount(one.value)
        return f"{'! ' * bool(one.flags)}{'✓ ' * one.reviewed}{shown}"

    heads = [*text_columns("Company"), number_column("Year")]
    heads += [number_column(f"{id}\n{unit_name(units[id])}") for id in ids]
    filled = [(next(iter(cells.values())), cells) for cells in grid if cells.keys() & set(ids)]
    return heads, (
        (first.company or first.source, first.year, *(mark(cells.get(id)) for id in ids))
        for first, cells in filled
    )


def _candidate_row(one: Candidate) -> _Row:
    own = {
        key: getattr(one, key) for key in ("id", "stands", "source", "text", "report", "passage")
    }
    own |= {"value": whole_if_it_is(one.figure.value)}
    own |= {"flags": tuple(flag.code for flag in one.figure.flags)}
    own |= {"flag_messages": tuple(flag.message for flag in one.figure.flags)}
    return {key: own[key] if key in own else getattr(one.figure, key) for key in _CANDIDATE_COLUMNS}


def _evidence(one: Candidate) -> str:
    figure = one.figure
    place = [figure.printed, figure.boundary, _source(one.source, figure.page)]
    flags = "".join(f" ! {flag.message}" for flag in figure.flags)
    return f"{'; '.join(filter(None, place))}: “{one.text}”{flags}"


def _codes(figure: KeyFigure) -> tuple[str, ...]:
    return tuple(dict.fromkeys(flag.code for flag in figure.flags))


def _value(figure: KeyFigure) -> str | None:
    return None if figure.value is None else amount(figure.value, figure.unit)


def _state(figure: KeyFigure) -> str:
    return STATE_NAMES[figure.state] + ", disputed" * figure.disputed


def _source(name: str, page: int | None) -> str:
    return f"{name}, page {page}" if page else name
