"""Tables for people: key figures, coverage and risk, then the notes and the method."""

from collections.abc import Callable, Iterable, Sequence
from typing import TextIO

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from esglean.export.answers import GAPS, unit_text
from esglean.export.rows import printable
from esglean.export.table.parts import cell_of, console_on, number_column, plain_table, text_columns
from esglean.figures.across import amount
from esglean.profiles.comparison.changes import earlier_value, figure_change
from esglean.profiles.comparison.notes import peers_note
from esglean.profiles.comparison.records import (
    ComparedCompany,
    ComparedFigure,
    ComparedTopic,
    Comparison,
)
from esglean.taxonomy.metrics import Metric
from esglean.workspace.figures.records import STATE_NAMES

MOST_IN_DETAIL = 40
_HEAD_WIDTH, _CELL_WIDTH, _WIDEST_CELL = 30, 17, 20
_COVERAGE = "Coverage: passages on the topic for each 100 ESG passages"
_NOT_PERFORMANCE = "It is how much the reports say on a topic, not how well the company does."
_FIGURES_LEGEND = "✓ reviewed  ! to check. A high percentile is large, not good."

_Line = tuple[str, Callable[[ComparedCompany], Text | str]]  # its name, and each company's cell


def write(comparison: Comparison, stream: TextIO) -> None:
    console, rows = console_on(stream), comparison.rows
    has_risk = any(row.risk is not None for row in rows)
    if len(rows) == 1:
        title = f"{printable(rows[0].company)}, {rows[0].year}: key figures"
        _section(console, title, [_figures_of(comparison, rows[0])] * bool(comparison.metrics))
        _section(
            console,
            _COVERAGE,
            [_topics_of(comparison, rows[0])],
            f"{_NOT_PERFORMANCE} The median is its peers'.",
        )
    elif 1 < len(rows) <= MOST_IN_DETAIL:
        _print_figures(console, comparison)
        _print_topics(console, comparison, has_risk)
    if has_risk or len(rows) > MOST_IN_DETAIL:
        title = "Disclosure risk, from 0 to 100: lower is better"
        below = "≈ rough, from few peers. " * any(row.too_few_peers for row in rows)
        _section(console, title, [_companies(comparison)], below + comparison.method.caveat)
    if len(rows) > MOST_IN_DETAIL:
        ways = "give --sector or --company, or write a file, as in -o peers.html"
        _section(console, "Topics and key figures", [], f"To see these, {ways}.")
    own = (
        f"{row.company}: {note}"
        for row in rows
        for note in row.notes
        if note != peers_note(row.peer_count)  # the first note says it for all
    )
    _section(console, "Notes", map(cell_of, (*comparison.notes, *own)))
    left_out = (f"{one.name}: {one.reason}" for one in comparison.left_out)
    _section(console, "Left out", map(cell_of, left_out))
    if has_risk:
        _section(console, "Method", [_method(comparison)])


def _print_figures(console: Console, comparison: Comparison) -> None:
    rows, lines, lacking = comparison.rows, list[_Line](), []
    for metric in comparison.metrics.values():
        if all(row.figures[metric.id].state == "not_found" for row in rows):
            lacking.append(metric.name)
        else:
            lines += _figure_lines(metric)
    below = [f"Not found for any company: {printable('; '.join(lacking))}."] * bool(lacking)
    below += [_FIGURES_LEGEND, "-o peers.xlsx gives every value's source."] * bool(lines)
    _section(console, "Key figures", _grids(console, rows, lines), "\n".join(below))


def _figure_lines(metric: Metric) -> list[_Line]:
    def earlier(row: ComparedCompany) -> Text:
        before = earlier_value(cell := row.figures[metric.id])
        if before and cell.value is None and any(before[0] < one < row.year for one in row.years):
            return Text("")  # a base year long ago, with no value to set beside it
        return Text(f"{amount(before[1])} ({before[0]})" if before else "", style="dim")

    def rank(row: ComparedCompany) -> str:
        percentile = row.figures[metric.id].percentile
        return "" if percentile is None else _whole(percentile)

    unit = unit_text(metric.unit)
    return [
        (metric.name + f" ({unit})" * bool(unit), lambda row: _figure(row, row.figures[metric.id])),
        ("  previous", earlier),
        ("  change", lambda row: figure_change(row.figures[metric.id], metric.unit)),
        ("  percentile", rank),
    ]


def _print_topics(console: Console, comparison: Comparison, has_risk: bool) -> None:
    """One measure to a table, under a title that gives its unit."""

    def grids(cell: Callable[[ComparedTopic], Text | str]) -> Iterable[Table]:
        def line(id: str) -> _Line:
            return comparison.label_of(id), lambda row: cell(row.topics[id])

        return _grids(console, comparison.rows, list(map(line, comparison.topics)))

    has_before = any(row.years[0] < row.year for row in comparison.rows)
    below = _NOT_PERFORMANCE + "\nIn brackets is the change since the report before." * has_before
    _section(console, _COVERAGE, grids(_coverage), below)
    if has_risk:
        title = "Percentile of coverage: the share of peers that say less"
        _section(console, title, grids(lambda cell: _whole(cell.percentile)))
        below = "A gap is a topic that the company does not report on, and half its peers do."
        _section(console, "Disclosure risk by topic, from 0 to 100", grids(_risk), below)


def _section(console: Console, title: str, parts: Iterable[Table | Text], below: str = "") -> None:
    if (listed := list(parts)) or below:
        console.print(Text(title, style="bold"))
        for place, part in enumerate(listed):
            if place and isinstance(part, Table):
                console.print()
            console.print(part)
        console.print(Text(f"{below}\n" if below else "", style="dim"))


def _companies(comparison: Comparison) -> Table:
    numbers = map(number_column, ("Year", "Peers", "Risk"))
    table = plain_table(*text_columns("Company", "Sector"), *numbers, *text_columns("Gaps"))
    for row in sorted(comparison.rows, key=lambda one: (one.risk is None, -(one.risk or 0))):
        risk = "≈" * (row.too_few_peers and row.risk is not None) + _whole(row.risk)
        gaps = "-" if row.risk is None and not row.gaps else ", ".join(row.gaps) or "none"
        table.add_row(
            *map(cell_of, (row.company, row.sector, row.year, row.peer_count, risk, gaps))
        )
    return table


def _grids(
    console: Console, rows: Sequence[ComparedCompany], lines: Sequence[_Line]
) -> Iterable[Table]:
    """Companies run across, as many as fit, and those of a sector stand together."""
    ordered = sorted(rows, key=lambda row: row.sector or "")
    step = max((console.width - _HEAD_WIDTH) // _CELL_WIDTH, 1)
    for start in range(0, len(rows) if lines else 0, step):
        part = ordered[start : start + step]
        heads = (Text(f"{printable(row.company)}\n{row.year}") for row in part)
        table = plain_table(
            Column("", overflow="fold", max_width=_HEAD_WIDTH),
            *(
                Column(one, justify="right", overflow="fold", max_width=_WIDEST_CELL)
                for one in heads
            ),
        )
        for name, cell in lines:
            if any(
                cells := [one if isinstance(one, Text) else cell_of(one) for one in map(cell, part)]
            ):
                table.add_row(cell_of(name), *cells)
        yield table


def _coverage(cell: ComparedTopic) -> Text:
    text = Text(_tenths(cell), style="red" if cell.gap else "" if cell.reported else "dim")
    if cell.change is not None:
        change = f"{cell.change:+.1f}".replace("-", "−") if round(cell.change, 1) else "0.0"
        text.append(f"{f'({change})':>8}", style="dim")
    return text


def _tenths(cell: ComparedTopic) -> str:
    return "<0.1" if cell.passages and cell.coverage < 0.05 else f"{cell.coverage:.1f}"


def _risk(cell: ComparedTopic) -> Text:
    return Text("(gap) " * cell.gap + _whole(cell.risk), style="red" if cell.gap else "")


def _figure(row: ComparedCompany, cell: ComparedFigure) -> Text:
    if cell.value is None:
        return Text(GAPS[cell.state], style="dim")
    marks = "! " * bool(cell.flags) + "✓ " * bool(cell.reviewer)
    return Text(f"{marks}{amount(cell.value)}" + f" ({cell.year})" * (cell.year != row.year))


def _topics_of(comparison: Comparison, row: ComparedCompany) -> Table:
    best = comparison.evidence(limit=1)
    names = {one.id: one.name for one in row.reports}
    numbers = ("Passages", "Coverage", "Median", "Percentile", "Risk", "Weight")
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
            *(comparison.label_of(id) + " (gap)" * cell.gap, cell.passages),
            *(_tenths(cell), "-" if cell.peer_median is None else f"{cell.peer_median:.1f}"),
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
