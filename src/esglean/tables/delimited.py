"""CSV and TSV, and plain text with one text a line."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from enum import IntEnum, auto
from itertools import chain, islice
from pathlib import Path

from esglean.errors import InputError
from esglean.tables import limits
from esglean.tables.csv_records import ONE_COLUMN, split_records
from esglean.tables.grid import table_of_grid
from esglean.tables.header import SAMPLE_ROWS, Record, find_start, plain_name
from esglean.tables.row import Row, Table, Warn
from esglean.tables.spool import Computed, Spool
from esglean.tables.text import Text

_SEPARATORS = "\t;,|"  # those that prose holds least win a tie
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*', re.I)
_EVEN_SHARE = 0.9
_SAMPLE_LINES = 20_000  # or a wrong separator could have one quoted cell run to the end

_Lines = Callable[[], Iterator[str]]


def read_delimited(
    path: Path,
    text: Text,
    is_named_table: bool,
    expected: Collection[str],
    warn: Warn,
    headerless: bool = False,
) -> Table:
    declared = _DECLARED.fullmatch(next(text.lines()))

    def lines() -> Iterator[str]:
        return chain([""], islice(text.lines(), 1, None)) if declared else text.lines()

    separator = declared[1] if declared else _find_separator(path, lines, is_named_table, expected)
    if separator is None:
        return _one_text_a_line(path, lines)
    return table_of_grid(
        path,
        split_records(path, lines(), separator),
        expected,
        warn,
        empty="",
        headerless=headerless,
    )


def _one_text_a_line(path: Path, lines: _Lines) -> Table:
    texts = Spool[tuple[int, str]]()
    for number, line in enumerate(lines(), start=1):
        if text := line.strip():
            texts.append((number, text))
            limits.check_shape(path, number, len(texts), 1)

    def row(index: int) -> Row:
        number, text = texts[index]
        return Row(path, number, {"text": text})

    return Table({"text": "text"}, Computed(len(texts), row), is_plain_text=True)


class _Evidence(IntEnum):
    """What speaks for a separator, weakest first."""

    NONE = auto()
    MOSTLY_SPLIT = auto()
    LONE_EXPECTED_HEADING = auto()
    EVEN_UNDER_A_HEADER = auto()
    EXPECTED_HEADING = auto()


def _find_separator(
    path: Path, lines: _Lines, is_named_table: bool, expected: Collection[str]
) -> str | None:
    """None for plain text. csv.Sniffer is misled by titles, and by the commas of prose."""
    ranks = {mark: _rank(path, lines, mark, is_named_table, expected) for mark in _SEPARATORS}
    best = max(ranks, key=ranks.__getitem__)
    if ranks[best][0] not in (_Evidence.NONE, _Evidence.LONE_EXPECTED_HEADING):
        return best
    first = plain_name(next((line for line in lines() if line.strip()), ""))
    has_header = first == plain_name(next(iter(expected), "text"))
    return ONE_COLUMN if is_named_table or has_header else None


def _rank(
    path: Path, lines: _Lines, separator: str, is_named_table: bool, expected: Collection[str]
) -> tuple[_Evidence, int, int]:
    """The evidence, then the expected headings found, then the rows of the header's width."""
    sample: list[Record] = []
    with suppress(InputError):  # reading with the chosen separator will name the fault
        records = split_records(path, islice(lines(), _SAMPLE_LINES), separator)
        for record in islice(records, SAMPLE_ROWS):
            sample.append(Record(record.line, record.cells[: limits.MAX_COLUMNS]))
    if not sample:
        return _Evidence.NONE, 0, 0
    start = find_start(sample, expected)
    body = sample[start.index :]
    widths = Counter(len(record.cells) for record in body)
    width = len(body[0].cells) if start.has_header else widths.most_common(1)[0][0]
    is_even = widths[width] >= _EVEN_SHARE * len(body)
    is_terse = start.has_header and all(len(cell.split()) < 3 for cell in body[0].cells)
    is_prose = _is_like_punctuation(next(islice(lines(), body[0].line - 1, None)), separator)

    evidence = _Evidence.NONE
    if width == 1:
        evidence = _Evidence.LONE_EXPECTED_HEADING if start.matches else evidence
    elif start.matches and (is_named_table or is_even or not is_prose):
        evidence = _Evidence.EXPECTED_HEADING
    elif start.has_header and is_even and not is_prose:
        evidence = (
            _Evidence.EVEN_UNDER_A_HEADER if is_named_table or separator == "\t" else evidence
        )
    elif is_named_table and widths[1] <= len(body) / 2:
        is_table = is_terse or (not is_prose and (is_even or start.has_header))
        evidence = _Evidence.MOSTLY_SPLIT if is_table else evidence
    return evidence, start.matches, widths[width]


def _is_like_punctuation(line: str, separator: str) -> bool:
    return separator in ",;" and line.count(separator) == line.count(f"{separator} ")
