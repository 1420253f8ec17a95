"""Tables for people: the companies, then their topics and key figures, then the method."""

from collections.abc import Callable, Iterable, Sequence
from typing import TextIO

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from esglean.export.rows import printable
from esglean.export.table.parts import cell_of, console_on, number_column, plain_table, text_columns
from esglean.figures.across import amount
from esglean.profiles.comparison.records import (
    ComparedCompany,
    ComparedFigure,
    ComparedTopic,
    Comparison,
)
from esglean.workspace.figures.records import STATE_NAMES

MOST_IN_DETAIL = 40
_HEAD_WIDTH, _CELL_WIDTH = 30, 17
_TOPICS_LEGEND = "Coverage, percentile (p) and risk (r). ↑ ↓ since the report before."
_FIGURES_LEGEND = "Value and percentile (p: high is large, not good). ✓ reviewed  ! flagged"


def write(comparison: Comparison, stream: TextIO) -> None:
    console, rows = console_on(stream), comparison.rows
    if rows:
        _section(console, "Disclosure risk", [_companies(rows)], comparison.method.caveat)
    if len(rows) == 1:
        _section(console, "Topics", [_topics_of(comparison, rows[0])])
        _section(console, "Key figures", [_figures_of(comparison, rows[0])])
    elif len(rows) > MOST_IN_DETAIL:
        ways = "give --sector or --company, or write a file, as in -o peers.html"
        _section(console, "Topics and key figures", [], f"To see these, {ways}.")
    elif rows:
        topics = {id: one.name for id, one in comparison.topics.items()}
        metrics = {id: f"{one.name} ({one.unit})" for id, one in comparison.metrics.items()}
        grids = _grids(console, rows, topics, lambda row, id: _topic(row.topics[id]))
        _section(console, "Topics", grids, _TOPICS_LEGEND)
        grids = _grids(console, rows, metrics, lambda row, id: _figure(row, row.figures[id]))
        _section(console, "Key figures", grids, f"{_FIGURES_LEGEND}\n--company gives the sources.")
    notes = [*comparison.notes, *(f"{row.company}: {one}" for row in rows for one in row.notes)]
    _section(console, "Notes", map(cell_of, notes))
    left_out = (f"{one.name}: {one.reason}" for one in comparison.left_out)
    _section(console, "Left out", map(cell_of, left_out))
    if rows:
        _section(console, "Method", [_method(comparison)])


def _section(console: Console, title: str, parts: Iterable[Table | Text], below: str = "") -> None:
    if (listed := list(parts)) or below:
        console.print(Text(title, style="bold"))
        for place, part in enumerate(listed):
            if place and isinstance(part, Table):
                console.print()
            console.print(part)
        console.print(Text(f"{below}\n" if below else "", style="dim"))


def _companies(rows: Sequence[ComparedCompany]) -> Table:
    numbers = map(number_column, ("Year", "Peers", "Risk"))
    table = plain_table(*text_columns("Company", "Sector"), *numbers, *text_columns("Gaps"))
    for row in sorted(rows, key=lambda one: (one.risk is None, -(one.risk or 0))):
        peers = f"{row.peer_count}{' (too few)' * row.too_few_peers}"
        gaps = "-" if row.risk is None and not row.gaps else ", ".join(row.gaps) or "none"
        cells = row.company, row.sector, row.year, peers, _whole(row.risk), gaps
        table.add_row(*map(cell_of, cells))
    return table


def _grids(
    console: Console,
    rows: Sequence[ComparedCompany],
    names: dict[str, str],
    cell: Callable[[ComparedCompany, str], Text],
) -> Iterable[Table]:
    """Companies run across, as many as fit, and those of a sector stand together."""
    ordered = sorted(rows, key=lambda row: row.sector or "")
    step = max((console.width - _HEAD_WIDTH) // _CELL_WIDTH, 1)
    for start in range(0, len(rows), step):
        part = ordered[start : start + step]
        heads = (Text(f"{printable(row.company)}\n{row.year}") for row in part)
        table = plain_table(
            Column("", overflow="fold", max_width=_HEAD_WIDTH),
            *(
                Column(one, justify="right", overflow="fold", max_width=_CELL_WIDTH)
                for one in heads
            ),
        )
        for id, name in names.items():
            table.add_row(cell_of(name), *(cell(row, id) for row in part))
        yield table


def _topic(cell: ComparedTopic) -> Text:
    arrow = " " if not round(cell.change or 0, 1) else "↑" if (cell.change or 0) > 0 else "↓"
    text = f"{'gap' if cell.gap else f'{cell.coverage:.1f}'}{arrow}"
    if cell.risk is not None:
        text += f"{'p' + _whole(cell.percentile):>4} {'r' + _whole(cell.risk):>4}"
    return Text(text, style="red" if cell.gap else "" if cell.reported else "dim")


def _figure(row: ComparedCompany, cell: ComparedFigure) -> Text:
    if cell.value is None:
        return Text(cell.state.replace("_", " "), style="dim")
    marks = "! " * bool(cell.flags) + "✓ " * bool(cell.reviewer)
    year = f" ({cell.year})" * (cell.year != row.year)
    rank = f" p{_whole(cell.percentile)}" * (cell.percentile is not None)
    return Text(f"{marks}{amount(cell.value)}{year}{rank}")


def _topics_of(comparison: Comparison, row: ComparedCompany) -> Table:
    best = comparison.evidence(limit=1)
    names = {one.id: one.name for one in row.reports}
    numbers = ("Passages", "Coverage", "Peers", "Percentile", "Risk", "Weight")
    table = plain_table(
        *text_columns("Topic"), *map(number_column, numbers), *text_columns("Trend", "Best passage")
    )
    for id, cell in row.topics.items():
        source = "".join(
            _source(names[one.report] if len(names) > 1 else "", one.page)
            for one in best[row.company, id]
        )
        trend = zip(row.years, (f"{one:.1f}" for one in cell.trend), strict=True)
        cells = (
            *(comparison.topics[id].name + " (gap)" * cell.gap, cell.passages),
            *(f"{cell.coverage:.1f}", "-" if cell.risk is None else f"{cell.peer_median:.1f}"),
            *(_whole(cell.percentile), _whole(cell.risk), f"{cell.weight:.1%}"),
            *(_trend(trend), source),
        )
        table.add_row(*map(cell_of, cells))
    return table


def _figures_of(comparison: Comparison, row: ComparedCompany) -> Table:
    numbers = map(number_column, ("Year", "Value", "Percentile"))
    table = plain_table(
        *text_columns("Metric"), *numbers, *text_columns("State", "Trend", "Source")
    )
    for id, cell in row.figures.items():
        metric, has_value = comparison.metrics[id], cell.value is not None
        rank = "-" if cell.percentile is None else f"{cell.percentile:.0f} (of {cell.peer_count})"
        cells = (
            *(
                metric.name,
                cell.year,
                "-" if cell.value is None else amount(cell.value, metric.unit),
            ),
            *(rank, " ! ".join([STATE_NAMES[cell.state], *cell.flags])),
            _trend((year, amount(value)) for year, value in cell.trend),
            _source(cell.source or "", cell.page) if has_value or cell.page else "",
        )
        table.add_row(*map(cell_of, cells))
    return table


def _method(comparison: Comparison) -> Table:
    table = Table.grid(Column(style="dim", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    weights = f"From {comparison.materiality}." if comparison.materiality else "Equal."
    method = comparison.method
    for name, words in (("each topic", method.formula), *method.terms, ("weights", weights)):
        table.add_row(name, cell_of(words))
    return table


def _trend(points: Iterable[tuple[int, str]]) -> str:
    listed = [f"{year}: {value}" for year, value in points]
    return ", ".join(listed) if len(listed) > 1 else ""


def _source(name: str, page: int | None) -> str:
    return ", ".join(filter(None, (name, f"page {page}" if page else "")))


def _whole(number: float | None) -> str:
    return "-" if number is None else f"{number:.0f}"
