"""Findings and initiatives as flat rows, and text made safe to show."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from esglean.export.initiatives import by_unit
from esglean.export.selection import Selection
from esglean.pages import page_ranges
from esglean.report import Failure, InitiativeFinding, Report, Unit
from esglean.taxonomy import GOALS
from esglean.wording import counted, percent

log = logging.getLogger(__name__)

Row = tuple[dict[str, Any], Sequence[Unit]]

_FINDING_COLUMNS = (
    *("source", "page", "page_label"),
    *("topic", "score", "kind"),
    *("text", "unit", "model", "section"),
    *("initiative", "initiative_score", "sdgs", "mode"),
)
_INITIATIVE_COLUMNS = (
    *("source", "page", "page_label"),
    *("initiative", "score", "sdgs", "sdg_names", "topics", "kinds"),
    *("text", "units", "model", "section", "mode"),
)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]+")
_LINE_END = re.compile(r"\r?\n")


def columns_of(selection: Selection) -> tuple[str, ...]:
    return _INITIATIVE_COLUMNS if selection.only_initiatives else _FINDING_COLUMNS


def rows_of(results: Iterable[Report | Failure], selection: Selection) -> Iterator[Row]:
    """Each row, with the units that it stands for."""
    for report in (result for result in results if isinstance(result, Report)):
        initiatives = report.initiative_findings(selection.topics)
        if selection.only_initiatives:
            yield from (initiative_row(report, one) for one in initiatives)
        elif not report.model_gives_topics:
            yield from (
                unit_row(report, unit, None, one) for one in initiatives for unit in one.units
            )
        else:
            owners = by_unit(initiatives)
            for finding in report.findings(selection.topics):
                yield unit_row(report, finding.unit, finding.topic, owners.get(finding.unit.id))
            _warn_of_rowless(report, [one for one in initiatives if not one.topics])


def unit_row(
    report: Report, unit: Unit, topic: str | None, initiative: InitiativeFinding | None
) -> Row:
    target = report.recall_targets.get(topic or "")
    values = (
        *(report.source, unit.page, unit.page_label),
        *(topic, unit.scores.get(topic) if topic else None, unit.kind),
        *(unit.text, unit.id, report.model, section_of(unit)),
        *(
            (initiative.number, initiative.score, initiative.sdgs)
            if initiative
            else (None, None, ())
        ),
        f"target {percent(target)}" if target else report.mode,
    )
    return dict(zip(_FINDING_COLUMNS, values, strict=True)), [unit]


def initiative_row(report: Report, initiative: InitiativeFinding) -> Row:
    units = initiative.units
    values = (
        *(report.source, initiative.page, units[0].page_label),
        *(initiative.number, initiative.score, initiative.sdgs),
        tuple(GOALS[goal].name for goal in initiative.sdgs),
        *(initiative.topics, tuple(unit.kind for unit in units if unit.kind)),
        *(initiative.text, tuple(unit.id for unit in units), report.model, section_of(units[0])),
        report.mode,
    )
    return dict(zip(_INITIATIVE_COLUMNS, values, strict=True)), units


def _warn_of_rowless(report: Report, rowless: Sequence[InitiativeFinding]) -> None:
    if not rowless:
        return
    pages = sorted({one.page for one in rowless if one.page})
    log.warning(
        "%s: %s%s no topic, and so no row here. --initiatives lists every initiative.",
        report.source,
        counted(len(rowless), "initiative") + (f" on {page_ranges(pages)}" if pages else ""),
        " has" if len(rowless) == 1 else " have",
    )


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


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, _LINE_END.split(text))) if "\n" in text else printable(text)
