"""Choosing a format and a destination.

Each format is a module of this package. One of text has `write(comparison, stream)`. xlsx and
parquet have `check(output)` and `write(comparison, output)`, and open the output themselves.
"""

from importlib import import_module
from pathlib import Path

from esglean.export.outputs import Output, chosen_format, destination
from esglean.export.streams import BINARY_FORMATS, stream_to
from esglean.profiles.comparison.records import Comparison
from esglean.progress import Progress

FORMATS = ("table", "csv", "json", "jsonl", "html", "xlsx", "parquet")


def write(comparison: Comparison, output: Output, format: str | None, progress: Progress) -> None:
    name = check_output(output, format)
    writer = import_module(f"{__package__}.{name}")
    if name == "xlsx":  # the only one that takes long
        writer.write(comparison, output, progress)
    elif name in BINARY_FORMATS:
        writer.write(comparison, output)
    else:
        with stream_to(destination(output), name) as stream:
            writer.write(comparison, stream)


def check_output(output: Output, format: str | None, weights: Path | None = None) -> str:
    name = chosen_format(output, format, FORMATS, [weights])
    if name in BINARY_FORMATS:
        import_module(f"{__package__}.{name}").check(output)
    return name
