"""A grid of cells, from any kind of file, into named rows."""

from array import array
from collections.abc import Collection, Iterable
from itertools import chain, islice
from pathlib import Path
from typing import Any

from esglean.tables.header import SAMPLE_ROWS, Record, Start, find_start
from esglean.tables.limits import check_shape
from esglean.tables.row import Row, Table, Warn, name_columns, name_lines
from esglean.tables.spool import Computed, Spool


def table_of_grid(
    path: Path,
    grid: Iterable[Record],
    expected: Collection[str],
    warn: Warn,
    empty: str | None,
    headerless: bool,
) -> Table:
    """`empty` fills the rows that end early."""
    rest = iter(grid)
    sample = list(islice(rest, SAMPLE_ROWS))
    if not sample:
        return Table({}, [])
    for record in sample:
        check_shape(path, record.line, 0, record.reach)
    start = Start(0, has_header=False) if headerless else find_start(sample, expected)
    header = sample[start.index] if start.has_header else Record(0, [])
    headings = header.cells[: header.reach]
    if titles := [record.line for record in sample[: start.index]]:
        warn(f"Left out, as a title above the header: {name_lines(titles)}.")
    if not start.has_header:
        warn("No header was found, so the first row counts as data. Add one if that is wrong.")
    elif not start.matches and len(header.filled) == 1:
        warn(f'"{header.filled[0]}" was taken for the header. If it is data, add "text" above it.')

    records = Spool[tuple[int, list[Any]]]()
    overlong, width = array("i"), len(headings)
    used = set(_filled_places(headings))  # a column with neither heading nor value is left out
    for record in chain(sample[start.index + start.has_header :], rest):
        reach = record.reach
        if headings and record.cells[:reach] == headings:  # files joined end to end
            continue
        if start.has_header and reach > len(header.cells):
            overlong.append(record.line)
        records.append((record.line, record.cells[:reach]))
        used.update(_filled_places(record.cells))
        width = max(width, reach)
        check_shape(path, record.line, len(records), width)
    if overlong and empty is not None:  # a workbook has no separators to go astray
        warn(
            f"More cells than headings on {name_lines(overlong)}; the rest are in new columns. "
            "If a text holds the separator, put the text in double quotes."
        )
    places = sorted(used)
    columns = name_columns(headings[place] if place < len(headings) else None for place in places)

    def row(index: int) -> Row:
        line, cells = records[index]
        padded = (cells[place] if place < len(cells) else empty for place in places)
        return Row(path, line, dict(zip(columns, padded, strict=True)))

    return Table(columns, Computed(len(records), row))


def _filled_places(cells: list[Any]) -> list[int]:
    return [place for place, cell in enumerate(cells) if cell not in (None, "")]
