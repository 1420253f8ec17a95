"""Choosing a format and a destination."""

import logging
from pathlib import Path

from esglean.errors import UsageError
from esglean.export.outputs import Output, chosen_format, destination
from esglean.export.streams import binary_to, check_binary, stream_to
from esglean.profiles.financials import remarks
from esglean.profiles.financials.output import table, writers
from esglean.profiles.financials.output.listings import LISTINGS
from esglean.profiles.financials.records import Join

log = logging.getLogger(__name__)

_TEXT_WRITERS = {
    "table": table.write,
    "json": writers.write_json,
    "jsonl": writers.write_jsonl,
    "csv": writers.write_csv,
}
FORMATS = (*_TEXT_WRITERS, "xlsx")


def write(join: Join, output: Output, format: str | None, rows: str | None) -> None:
    name, path = check_output(Path(join.source), output, format, rows), destination(output)
    if name == "xlsx":
        with binary_to(path, name) as binary:
            writers.write_workbook(join, binary, rows)
    else:
        with stream_to(path, name) as stream:
            _TEXT_WRITERS[name](join, stream, rows)
    if path or rows or name in ("csv", "jsonl"):  # else they are in what was just shown
        for warning in (*join.warnings, *remarks.pointers(join)):
            log.warning("%s", warning)
        log.info("%s %s", remarks.joined(join), remarks.outcome(join))


def check_output(source: Path, output: Output, format: str | None, rows: str | None) -> str:
    if rows is not None and rows not in LISTINGS:
        raise UsageError(f"Unknown rows '{rows}'. Use one of: {', '.join(LISTINGS)}.")
    name = chosen_format(output, format, FORMATS, [source])
    check_binary(destination(output), name)
    return name
