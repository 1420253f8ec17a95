"""Key figures and targets as the page shows them, each with the words that it comes from."""

from collections.abc import Mapping
from typing import Any

from esglean.export.answers import (
    UNSURE,
    aim_of,
    answers_of,
    missing_metrics,
    unit_text,
)
from esglean.export.rows import printable
from esglean.export.selection import Selection
from esglean.figures.across import amount
from esglean.report import Figure, Report, Unit


def figures_view(report: Report, selection: Selection) -> dict[str, Any]:
    answers, units = answers_of(report, selection), {unit.id: unit for unit in report.units}
    return {
        "answers": [
            {
                "found": one,
                "value": None if one.value is None else amount(one.value),
                "unit": unit_text(one.metric.unit),
                "is_unsure": one.value is None and one.gap == UNSURE,
                "printed": printable(one.printed or ""),
                "candidates": [_candidate(figure, units) for figure in one.candidates],
            }
            for one in answers
        ],
        "missing": missing_metrics(report, selection, answers),
        "why_none": selection.why_no_figures(report),
    }


def targets_view(report: Report, selection: Selection) -> dict[str, Any]:
    return {
        "listed": [
            {"found": one, "aim": printable(aim_of(one)), "text": printable(one.text)}
            for one in selection.targets(report)
        ],
        "why_none": selection.why_no_targets(),
    }


def _candidate(figure: Figure, units: Mapping[int, Unit]) -> dict[str, Any]:
    unit = units.get(figure.unit_id) if figure.unit_id is not None else None
    text, (start, end) = (unit.text, figure.span) if unit else ("", (0, 0))
    return {
        "found": figure,
        "amount": amount(figure.value, figure.unit),
        "section": printable(" > ".join(unit.section[-2:])) if unit else "",
        "parts": [printable(part) for part in (text[:start], text[start:end], text[end:])],
    }
