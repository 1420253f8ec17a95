"""CSV: the input's columns, then the labels and a column for each score."""

import csv
import re
from collections.abc import Iterator
from datetime import date, time
from typing import Any, TextIO

from esglean.classification.label_sets import LABEL_SETS, NO_ISSUE
from esglean.classification.output.json import as_json, is_nan
from esglean.classification.results import Classification
from esglean.classification.texts import has_words
from esglean.export.csv import safe_cell
from esglean.export.rows import printable, printable_lines

_NEGATIVE_NUMBER = re.compile(r"-\d[\d.,]*(?:[eE][-+]?\d+)?%?")


def write(result: Classification, stream: TextIO) -> None:
    csv.writer(stream).writerows(map(_csv_cell, row) for row in flat_rows(result))


def flat_rows(result: Classification) -> Iterator[list[Any]]:
    known = LABEL_SETS[result.label_set]
    added = ["labels", "label_names", *["evidence"] * known.is_news]
    yield [*result.headings().values(), *added, *(f"score_{one}" for one in known.names), "scores"]
    for row in result:
        names = "; ".join(known.names[label] for label in row.labels)
        evidence = (f"{label}: {' '.join(text.split())}" for label, text in row.evidence.items())
        yield [
            *(_flat(row.fields.get(column)) for column in result.columns),
            "; ".join(map(str, row.labels)),  # a spreadsheet reads "7, 13" as a number or a date
            names or (NO_ISSUE if known.is_news and has_words(row.text) else ""),
            *["\n".join(evidence)] * known.is_news,
            *row.scores.values(),
            as_json(row.scores),
        ]


def _flat(value: Any) -> Any:
    if isinstance(value, list | tuple | dict):
        return as_json(value)
    if value is None or is_nan(value):
        return None
    return value if isinstance(value, int | float | date | time) else str(value)


def _csv_cell(value: Any) -> Any:
    if not isinstance(value, str) or _NEGATIVE_NUMBER.fullmatch(value):
        return value
    is_like_a_formula = safe_cell(value) != printable(value)
    return "'" * is_like_a_formula + printable_lines(value)
