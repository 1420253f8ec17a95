"""What a table may cost. docs/classify.md states each limit."""

from pathlib import Path

from esglean.errors import InputError

MAX_TABLE_BYTES = 512 * 2**20  # unpacked
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 20_000_000
MAX_PACKING = 200  # real workbooks unpack to about ten times their size


def check_bytes(path: Path, size: int) -> None:
    if size > MAX_TABLE_BYTES:
        raise InputError(path, f"over the limit of {MAX_TABLE_BYTES >> 20} MB. Split the file.")


def check_shape(path: Path, line: int, rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        problem = f"{MAX_COLUMNS:,} columns. Delete the columns that are not needed."
    elif rows > MAX_ROWS:
        problem = f"{MAX_ROWS:,} rows. Split the file."
    elif rows * columns > MAX_CELLS:
        problem = f"{MAX_CELLS:,} cells. Split the file, or delete columns."
    else:
        return
    raise InputError(path, f"line {line}: over the limit of {problem}")
