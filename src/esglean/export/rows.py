"""Findings, initiatives, figures and targets as flat rows, and text made safe to show."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from esglean.export.answers import by_cell
from esglean.export.initiatives import by_unit
from esglean.export.schemas import FIGURES, FINDINGS, INITIATIVES, TABLES, TARGETS, names_of
from esglean.export.selection import Selection
from esglean.pages import page_ranges
from esglean.report import Cell, Failure, Figure, InitiativeFinding, Report, Unit
from esglean.taxonomy import SDGS
from esglean.wording import counted, percent

log = logging.getLogger(__name__)

Row = tuple[dict[str, Any], Sequence[Unit | Figure]]

_FINDING_COLUMNS, _INITIATIVE_COLUMNS = names_of(FINDINGS), names_of(INITIATIVES)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]+")
_LINE_END = re.compile(r"\r?\n")


def columns_of(selection: Selection) -> tuple[str, ...]:
    return names_of(TABLES[selection.only or "findings"])


def rows_of(results: Iterable[Report | Failure], selection: Selection) -> Iterator[Row]:
    """The rows of a format that holds one table, each with its place on the page."""
    for report in (result for result in results if isinstance(result, Report)):
        yield from part_rows(report, selection, selection.only or "findings")
        warn_of_rowless(report, selection)


def part_rows(report: Report, selection: Selection, part: str) -> Iterator[Row]:
    if part in ("figures", "targets"):
        yield from (figure_rows if part == "figures" else target_rows)(report, selection)
        return
    initiatives = selection.initiatives(report)
    if part == "initiatives":
        yield from (initiative_row(report, one) for one in initiatives)
    elif not report.model_gives_topics:
        yield from (unit_row(report, unit, None, one) for one in initiatives for unit in one.units)
    else:
        owners = by_unit(initiatives)
        for finding in report.findings(selection.topics):
            yield unit_row(report, finding.unit, finding.topic, owners.get(finding.unit.id))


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
        tuple(SDGS[goal].name for goal in initiative.sdgs),
        *(initiative.topics, tuple(unit.kind for unit in units if unit.kind)),
        *(initiative.text, tuple(unit.id for unit in units), report.model, section_of(units[0])),
        report.mode,
    )
    return dict(zip(_INITIATIVE_COLUMNS, values, strict=True)), units


def figure_rows(report: Report, selection: Selection) -> Iterator[Row]:
    """One for each candidate. A value that a reviewer typed has no passage."""
    units, metrics = {unit.id: unit for unit in report.units}, selection.metrics_of(report)
    for candidates in by_cell(selection.figures(report), metrics).values():
        for one in candidates:
            unit = units.get(one.unit_id) if one.unit_id is not None else None
            choice = "chosen" if one.chosen else "rival" if candidates[0].chosen else "unsure"
            values = (
                *(report.source, one.page, _label_on(one.page, unit)),
                *(one.metric, metrics[one.metric].name, one.year),
                *(one.value, one.unit, one.printed, one.chosen, choice, one.score),
                *(one.boundary, one.method),
                *(tuple(flag.code for flag in one.flags), tuple(f.message for f in one.flags)),
                *((unit.text, unit.id, one.span) if unit else (None, None, ())),
            )
            yield dict(zip(names_of(FIGURES), values, strict=True)), [one]


def target_rows(report: Report, selection: Selection) -> Iterator[Row]:
    units = {unit.id: unit for unit in report.units}
    for one in selection.targets(report):
        unit = units.get(one.unit_id)
        values = (
            *(report.source, one.page, _label_on(one.page, unit)),
            *(one.topic, one.subject, one.direction, one.amount, one.unit, one.printed),
            *(one.base_year, one.target_year, one.text, one.unit_id),
        )
        yield dict(zip(names_of(TARGETS), values, strict=True)), [unit] if unit else []


def _label_on(page: int | None, unit: Unit | None) -> str | None:
    """A sentence that runs over two pages has the label of the first."""
    return unit.page_label if unit and unit.page == page else None


def warn_of_rowless(report: Report, selection: Selection) -> None:
    rowless = [one for one in selection.initiatives(report) if not one.topics]
    if not rowless or not selection.shows_findings(report):
        return
    pages = sorted({one.page for one in rowless if one.page})
    log.warning(
        "%s: %s%s no topic, and so no row here. --initiatives lists every initiative.",
        report.source,
        counted(len(rowless), "initiative") + (f" on {page_ranges(pages)}" if pages else ""),
        " has" if len(rowless) == 1 else " have",
    )


def whole_if_it_is(value: float | None) -> float | None:
    """So that 1200.0 is written as 1200."""
    return int(value) if value is not None and value % 1 == 0 else value


def section_of(unit: Unit) -> str:
    return " > ".join(unit.section)


def other_label(unit: Unit) -> str | None:
    """The printed page number, where it is not the page's place in the file."""
    return (
        printable(unit.page_label)
        if unit.page_label and unit.page_label != str(unit.page)
        else None
    )


def box_records(placed: Unit | Cell | Figure) -> list[dict[str, Any]]:
    return [{"page": box.page, "box": box.box} for box in placed.boxes]


def printable(text: str) -> str:
    """Control characters would steer a terminal, and make Excel refuse a file."""
    return text if text.isprintable() else _CONTROL.sub(" ", text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, _LINE_END.split(text))) if "\n" in text else printable(text)
