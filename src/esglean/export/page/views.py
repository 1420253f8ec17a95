"""A report as the page shows it: passages among their neighbours, and initiatives by goal."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from esglean.export.initiatives import by_goal, by_unit
from esglean.export.page.charts import balance_bars, topics_by_page
from esglean.export.page.figures import figures_view, targets_view
from esglean.export.rows import other_label, printable, section_of
from esglean.export.selection import Selection
from esglean.export.summary import facts_of
from esglean.report import InitiativeFinding, Report, Unit
from esglean.taxonomy import SDGS

_NEIGHBOUR_LENGTH = 260


def view_of(report: Report, selection: Selection) -> dict[str, Any]:
    topics, shows_findings = selection.topics, selection.shows_findings(report)
    initiatives = selection.initiatives(report)
    passages = _passages(report, topics, by_unit(initiatives)) if shows_findings else []
    counts = Counter(topic for passage in passages for topic in passage["scores"])
    lacks_initiatives = selection.shows("initiatives") and not initiatives
    return {
        "source": report.source,
        "page_count": report.page_count,
        "facts": facts_of(report, selection),
        "warnings": report.warnings,
        "passages": passages,
        "counts": {topic: counts[topic] for topic in topics if counts[topic]},
        "missing": [topic for topic in topics if shows_findings and not counts[topic]],
        "chart": topics_by_page(report, topics),
        "balance": balance_bars(report, topics) if shows_findings else {},
        "goals": _goals(report, initiatives, {passage["id"] for passage in passages}),
        "no_initiatives": selection.why_no_initiatives(report) if lacks_initiatives else "",
        "figures": figures_view(report, selection) if selection.shows("figures") else None,
        "targets": targets_view(report, selection) if selection.shows("targets") else None,
    }


def _passages(
    report: Report, topics: Sequence[str], owners: Mapping[int, InitiativeFinding]
) -> list[dict[str, Any]]:
    return [
        _place(unit)
        | {
            "id": unit.id,
            "cells": _cells(unit),
            "kind": unit.kind,
            "scores": scores,
            "initiative": owners.get(unit.id),
            "before": _neighbour(report.units, index, -1),
            "text": printable(unit.text),
            "after": _neighbour(report.units, index, 1),
        }
        for index, unit in enumerate(report.units)
        if (scores := {topic: unit.score_of(topic) for topic in unit.topics if topic in topics})
    ]


def _goals(
    report: Report, initiatives: Sequence[InitiativeFinding], passages: set[int]
) -> list[dict[str, Any]]:
    indexes = {unit.id: index for index, unit in enumerate(report.units)}
    views = {
        one.number: _place(one.units[0])
        | {
            "found": one,
            "before": _neighbour(report.units, indexes[one.units[0].id], -1),
            "units": [
                {
                    "id": unit.id,
                    "text": printable(unit.text),
                    "kind": unit.kind if unit.topics else None,
                    "is_passage": unit.id in passages,
                }
                for unit in one.units
            ],
            "after": _neighbour(report.units, indexes[one.units[-1].id], 1),
        }
        for one in initiatives
    }
    return [
        {
            "goal": SDGS[goal] if goal else None,
            "count": len(group),
            "initiatives": [views[one.number] for one in sorted(group, key=lambda one: -one.score)],
        }
        for goal, group in by_goal(initiatives).items()
    ]


def _place(unit: Unit) -> dict[str, Any]:
    return {"page": unit.page, "label": other_label(unit), "section": printable(section_of(unit))}


def _cells(unit: Unit) -> list[tuple[str, str]]:
    """A row's headers and texts. Without headers, the row's own text says as much."""
    if not any(cell.headers for cell in unit.cells):
        return []
    return [(printable(" · ".join(cell.headers)), printable(cell.text)) for cell in unit.cells]


def _neighbour(units: Sequence[Unit], index: int, step: int) -> str:
    page = units[index].page
    if page is None or not 0 <= index + step < len(units):
        return ""
    if abs((units[index + step].page or -1) - page) > 1:
        return ""
    text = printable(units[index + step].text)
    if len(text) <= _NEIGHBOUR_LENGTH:
        return text
    return f"…{text[-_NEIGHBOUR_LENGTH:]}" if step < 0 else f"{text[:_NEIGHBOUR_LENGTH]}…"
