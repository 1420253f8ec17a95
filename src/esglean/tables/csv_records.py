"""Lines into cells, given the separator."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from esglean.errors import InputError
from esglean.tables import limits
from esglean.tables.header import Record

ONE_COLUMN = "\udfff"  # a separator that no decoded text holds


def split_records(path: Path, lines: Iterable[str], separator: str) -> Iterator[Record]:
    # The limit is the whole process's, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_TABLE_BYTES))
    rest, taken, number = iter(lines), list[str](), 1
    waiting: list[Iterable[str]] = [rest]  # the last comes first

    def feed(source: Iterable[str]) -> Iterator[str]:
        for line in source:
            taken.append(line)
            yield f"{line}\n"

    while waiting:
        # Unless it is strict, the reader lets one stray quote swallow the rows after it.
        source = feed(waiting.pop())
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                cells = cells and [cell.strip() for cell in cells]
                # In a table of one column, this is how an empty text differs from a blank line.
                if any(cells) or (separator == ONE_COLUMN and taken[0] == '""'):
                    yield Record(number, cells)
                number += len(taken)
                taken.clear()
        except csv.Error:
            yield Record(number, _split_loosely(path, number, taken[0], separator))
            number += 1
            # A quote that one of the swallowed lines opens would run to the same fault, so each
            # is read alone. Only the last may start a longer record.
            if not waiting:
                waiting.append(chain(taken[1:][-1:], rest))
            waiting += ([line] for line in reversed(taken[1:-1]))
            taken.clear()


def _split_loosely(path: Path, number: int, line: str, separator: str) -> list[str]:
    """A line whose quotes break the rules: `"Green" bonds`, or `"a \\"b\\""`."""
    # Many programs write tab-separated text with no quoting at all.
    if line.replace('\\"', "").count('"') % 2 and separator != "\t":
        raise InputError(
            path,
            f"line {number}: a double quote is not closed, or the file is cut off. "
            'Close it, and write a quote inside a text as "".',
        )
    mark = re.escape(separator)
    quoted = rf' *+"((?:\\"|""|[^"])*+|[^{mark}]*)" *+(?:{mark})'
    return [
        (re.sub(r'[\\"]"', '"', inside) or bare).strip()
        for inside, bare in re.findall(rf"{quoted}|([^{mark}]*+){mark}", line + separator)
    ]
