"""Findings as flat rows, and text made safe to show."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from esglean.report import Failure, Report, Unit

COLUMNS = (
    *("source", "page", "page_label"),
    *("topic", "score", "kind"),
    *("text", "unit", "model", "section"),
)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]+")


def finding_rows(
    results: Iterable[Report | Failure], topics: Sequence[str]
) -> Iterator[tuple[dict[str, Any], Unit]]:
    for report in (result for result in results if isinstance(result, Report)):
        for finding in report.findings(topics):
            unit = finding.unit
            values = (
                *(report.source, unit.page, unit.page_label),
                *(finding.topic, finding.score, unit.kind),
                *(unit.text, unit.id, report.model, section_of(unit)),
            )
            yield dict(zip(COLUMNS, values, strict=True)), unit


def section_of(unit: Unit) -> str:
    return " > ".join(unit.section)


def other_label(unit: Unit) -> str | None:
    """The printed page number, where it is not the page's place in the file."""
    return (
        printable(unit.page_label)
        if unit.page_label and unit.page_label != str(unit.page)
        else None
    )


def box_records(unit: Unit) -> list[dict[str, Any]]:
    return [{"page": box.page, "box": box.box} for box in unit.boxes]


def printable(text: str) -> str:
    """Control characters would steer a terminal, and make Excel refuse a file."""
    return _CONTROL.sub(" ", text)
