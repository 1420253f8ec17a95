"""Lines into cells, given the separator."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from esglean.errors import InputError
from esglean.tables import limits
from esglean.tables.header import Record

ONE_COLUMN = "\udfff"  # a separator that no decoded text holds


def split_records(path: Path, lines: list[str], separator: str) -> Iterator[Record]:
    # The limit is the whole process's, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_TABLE_BYTES))
    done = 0
    while done < len(lines):
        offset = done
        rest = (f"{lines[index]}\n" for index in range(offset, len(lines)))
        # Unless it is strict, the reader lets one stray quote swallow the rows after it.
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                cells = cells and [cell.strip() for cell in cells]
                # In a table of one column, this is how an empty text differs from a blank line.
                if any(cells) or (separator == ONE_COLUMN and lines[done] == '""'):
                    yield Record(done + 1, cells)
                done = offset + reader.line_num
        except csv.Error:
            yield Record(done + 1, _split_loosely(path, done + 1, lines[done], separator))
            done += 1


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
