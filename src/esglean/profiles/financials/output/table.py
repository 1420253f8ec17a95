"""A join for the terminal: what is left over in full, and the first of the results."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, TextIO

from rich.cells import cell_len

from esglean.export.rows import printable
from esglean.profiles.financials import remarks
from esglean.profiles.financials.output.listings import LISTINGS
from esglean.profiles.financials.records import Correlation, Intensity, Join
from esglean.profiles.financials.remarks import chance, shown
from esglean.workspace.figures.records import STATE_NAMES

_WIDTH, _MOST_CORRELATIONS, _MOST_INTENSITIES = 100, 15, 30
_LACKING = {"workspace": "no report or figure for", "table": "no row for"}


def write(join: Join, stream: TextIO, only: str | None) -> None:
    if only:
        columns, rows = LISTINGS[only](join)
        cells = ([_cell(value) for value in row] for row in rows)
        lines: Iterable[str] = _aligned([column.name for column in columns], cells)
    else:
        parts = (_head, _intensities, _correlations, _left_over, _notes)
        lines = (line for part in parts for line in part(join))
    stream.writelines(f"{printable(line)}\n" for line in lines)


def _head(join: Join) -> Iterator[str]:
    yield from _wrapped(remarks.joined(join))
    yield from _wrapped(f"Left over: {remarks.left_over(join)}")
    for warning in join.warnings:
        yield from _wrapped(f"Warning: {warning}")


def _intensities(join: Join) -> Iterator[str]:
    """Of the first metric that has any, over the first size, in each of its currencies."""
    known = [one for one in join.intensities if one.figure.value is not None]
    if not known:
        if join.sizes and join.rows:
            yield from ("", "No intensities: no joined company has a figure to divide.")
        return
    first = known[0]
    subject, heading = join.measures[first.measure].subject, join.columns[first.per].heading
    for id, group in groupby(known, key=lambda one: one.measure):
        measure, found = join.measures[id], list(group)
        if (measure.subject, join.columns[found[0].per].heading) == (subject, heading):
            yield from ("", f"{measure.name}, in {measure.unit}")
            yield from _aligned(
                ["Company", "Year", "Value", "Rank", "Method", "State", "Source"],
                map(_intensity, found[:_MOST_INTENSITIES]),
                right=(2, 3),
            )
    count = sum(one.value is not None for one in known)
    yield f"--rows intensities lists all {count:,}, with printed forms and flags."


def _intensity(one: Intensity) -> list[str]:
    pages: dict[str, list[str]] = {}
    for part in one.figure.parts:
        pages.setdefault(part.source, []).extend([f"p{part.page}"] if part.page else [])
    return [
        one.company,
        str(one.year),
        str(one.problem) if one.value is None else shown(one.value),
        f"{one.rank} of {one.ranked}" if one.rank else "",
        one.figure.method or "",
        STATE_NAMES[one.figure.state] + ", to check" * bool(one.figure.flags),
        "; ".join(" ".join([name, *dict.fromkeys(held)]) for name, held in pages.items()),
    ]


def _correlations(join: Join) -> Iterator[str]:
    yield ""
    yield from _wrapped(remarks.outcome(join))
    if not (tested := [one for one in join.correlations if one.p is not None]):
        return
    first = tested[:_MOST_CORRELATIONS]
    header, *lines = _aligned(
        ["Measure", "Column", "Companies", "Rho", "95% interval", "p", "q", "Verdict"],
        (_correlation(join, one) for one in first),
        right=(2, 3, 4, 5, 6),
    )
    yield header
    for one, line in zip(first, lines, strict=True):
        yield line
        yield from _wrapped(" ".join(one.cautions), "    ")
    yield f"--rows correlations lists all {len(join.correlations):,} pairs."


def _correlation(join: Join, one: Correlation) -> list[str]:
    return [
        *(join.measures[one.measure].name, one.column, str(one.companies), f"{one.rho:+.2f}"),
        *(
            f"{one.low:+.2f} to {one.high:+.2f}",
            chance(one.p or 0),
            chance(one.q or 0),
            one.verdict,
        ),
    ]


def _left_over(join: Join) -> Iterator[str]:
    for side, names in groupby(join.unmatched, key=lambda one: one.side):
        found = list(names)
        yield from ("", f"Only in the {side}")
        for one in found:
            if one.suggestions:
                yield f"  {one.name}: is it {' or '.join(one.suggestions)}?"
        yield from _wrapped("; ".join(one.name for one in found if not one.suggestions), "  ")
        if side == "table":
            yield "To match one, rename it in the table or run `esglean news alias COMPANY NAME`."
    if loose := [f"{one.name} as {one.company}" for one in join.matches if one.by == "legal form"]:
        yield from ("", "Matched without the legal form", *_wrapped("; ".join(loose), "  "))
    if join.missing_years:
        yield from ("", "Years on one side only")
    for company, group in groupby(join.missing_years, key=lambda one: one.company):
        years: dict[str, list[str]] = {}
        for missing in group:
            years.setdefault(_LACKING[missing.lacking], []).append(str(missing.year))
        yield f"  {company}: " + "; ".join(
            f"{why} {', '.join(held)}" for why, held in years.items()
        )
    if join.doubts:
        yield from ("", "Unclear, and left out")
    for doubt in join.doubts:
        yield f'  Line {doubt.line}, {doubt.column}, "{doubt.text}": {doubt.message}'
    if unused := [f"{one.name} ({one.reason})" for one in join.unused]:
        yield from ("", "Columns not used", *_wrapped("; ".join(unused), "  "))


def _notes(join: Join) -> Iterator[str]:
    yield ""
    for note in join.notes:
        yield from _wrapped(note)


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(
        text, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )


def _cell(value: Any) -> str:
    if isinstance(value, tuple):
        return "; ".join(map(str, value))
    return "" if value is None else shown(value) if isinstance(value, float) else str(value)


def _aligned(
    headings: Sequence[str], rows: Iterable[Sequence[str]], right: Sequence[int] = ()
) -> Iterator[str]:
    table = [headings, *rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        padded = (gap + row[at] if at in right else row[at] + gap for at, gap in enumerate(gaps))
        yield "  ".join(padded).rstrip()
