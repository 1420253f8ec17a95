"""Choosing a format and a destination."""

from pathlib import Path

from esglean.classification.output import csv, json, table
from esglean.classification.results import Classification
from esglean.export.outputs import Output, chosen_format, destination
from esglean.export.streams import binary_to, check_binary, stream_to

_TEXT_WRITERS = {
    "table": table.write,
    "json": json.write,
    "jsonl": json.write_lines,
    "csv": csv.write,
}
FORMATS = (*_TEXT_WRITERS, "xlsx")


def write(result: Classification, output: Output, format: str | None) -> None:
    name, path = check_output(output, format, result.input_file), destination(output)
    if name == "xlsx":
        from esglean.classification.output import xlsx  # XlsxWriter is slow to import

        with binary_to(path, name) as binary:
            xlsx.write(result, binary)
    else:
        with stream_to(path, name) as stream:
            _TEXT_WRITERS[name](result, stream)


def check_output(output: Output, format: str | None, source: Path | None) -> str:
    name = chosen_format(output, format, FORMATS, [source])
    check_binary(destination(output), name)
    return name
