"""Lines into cells, given the separator."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from esglean.errors import InputError
from esglean.tables import limits
from esglean.tables.header import Record

ONE_COLUMN = "\udfff"  # a separator that no decoded text holds


def split_records(path: Path, lines: Iterable[str], separator: str) -> Iterator[Record]:
    # The limit is the whole process's, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_TABLE_BYTES))
    rest, again, taken, number = iter(lines), deque[str](), list[str](), 1

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(rest, None)) is not None:
            taken.append(line)
            yield f"{line}\n"

    while True:
        # Unless it is strict, the reader lets one stray quote swallow the rows after it.
        reader = csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                cells = cells and [cell.strip() for cell in cells]
                # In a table of one column, this is how an empty text differs from a blank line.
                if any(cells) or (separator == ONE_COLUMN and taken[0] == '""'):
                    yield Record(number, cells)
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            yield Record(number, _split_loosely(path, number, taken[0], separator))
            number += 1
            again.extendleft(reversed(taken[1:]))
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
