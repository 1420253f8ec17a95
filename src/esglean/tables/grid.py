"""A grid of cells, from any kind of file, into named rows."""

from collections.abc import Collection, Iterable
from itertools import chain, islice
from pathlib import Path

from esglean.tables.header import SAMPLE_ROWS, Record, find_start
from esglean.tables.limits import check_shape
from esglean.tables.row import Row, Table, Warn, name_columns, name_lines


def table_of_grid(
    path: Path, grid: Iterable[Record], expected: Collection[str], warn: Warn, empty: str | None
) -> Table:
    """`empty` fills the rows that end early."""
    rest = iter(grid)
    sample = list(islice(rest, SAMPLE_ROWS))
    if not sample:
        return Table({}, [])
    for record in sample:
        check_shape(path, record.line, 0, record.reach)
    start = find_start(sample, expected)
    header = sample[start.index] if start.has_header else Record(0, [])
    headings = header.cells[: header.reach]
    if titles := [record.line for record in sample[: start.index]]:
        warn(f"Left out, as a title above the header: {name_lines(titles)}.")
    if not start.has_header:
        warn("No header was found, so the first row counts as data. Add one if that is wrong.")
    elif not start.matches and len(header.filled) == 1:
        warn(f'"{header.filled[0]}" was taken for the header. If it is data, add "text" above it.')

    records: list[Record] = []
    overlong, width = [], len(headings)
    for record in chain(sample[start.index + start.has_header :], rest):
        reach = record.reach
        if headings and record.cells[:reach] == headings:  # files joined end to end
            continue
        if start.has_header and reach > len(header.cells):
            overlong.append(record.line)
        records.append(record)
        width = max(width, reach)
        check_shape(path, record.line, len(records), width)
    if overlong and empty is not None:  # a workbook has no separators to go astray
        warn(
            f"More cells than headings on {name_lines(overlong)}; the rest are in new columns. "
            "If a text holds the separator, put the text in double quotes."
        )
    return _named(path, headings, records, width, empty)


def _named(
    path: Path, headings: list[object], records: list[Record], width: int, empty: str | None
) -> Table:
    """Without the columns that have neither a heading nor a value."""
    padded = [*headings, *[None] * (width - len(headings))]
    used = [
        place
        for place, heading in enumerate(padded)
        if heading not in (None, "")
        or any(one.cells[place : place + 1] not in ([], [None], [""]) for one in records)
    ]
    columns = name_columns(padded[place] for place in used)
    rows = []
    for record in records:
        cells = (record.cells[place] if place < len(record.cells) else empty for place in used)
        rows.append(Row(path, record.line, dict(zip(columns, cells, strict=True))))
    return Table(columns, rows)
