"""JSON, with an envelope, and JSON Lines, without."""

import json
import math
import re
from datetime import date, time
from typing import Any, TextIO

from esglean.classification.results import Classification
from esglean.export.json import JSON_FORMAT

# JSON allows these as they are, but they steer a terminal or pass for the end of a line.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029]")


def write(result: Classification, stream: TextIO) -> None:
    envelope = {
        "format": JSON_FORMAT,
        "source": result.source,
        "label_set": result.label_set,
        "model": result.model,
        "text_columns": result.text_columns,
        "warnings": [{"message": message} for message in result.warnings],
    }
    stream.write(f'{as_json(envelope).removesuffix("}")}, "rows": [')
    for index, record in enumerate(result.records()):
        stream.write(f"{',' if index else ''}\n{as_json(_without_nan(record))}")
    stream.write("\n]}\n")


def write_lines(result: Classification, stream: TextIO) -> None:
    for record in result.records():
        stream.write(f"{as_json(_without_nan(record))}\n")


def as_json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=_plain)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def is_nan(value: object) -> bool:
    """A data frame's empty cell, which neither JSON nor a workbook can hold."""
    return isinstance(value, float) and not math.isfinite(value)


def _without_nan(record: dict[str, Any]) -> dict[str, Any]:
    return {key: None if is_nan(value) else value for key, value in record.items()}


def _plain(value: Any) -> Any:
    if isinstance(value, date | time):
        return value.isoformat()
    return value.tolist() if hasattr(value, "tolist") else str(value)  # numpy's own types
