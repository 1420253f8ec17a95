"""JSON: every unit of every report. Reports are written as they arrive."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, TextIO

from esglean.export.rows import box_records
from esglean.export.selection import Selection
from esglean.export.summary import shown_units
from esglean.report import Balance, Cell, Failure, InitiativeFinding, Report

JSON_FORMAT = 1


def write(results: Iterable[Report | Failure], stream: TextIO, selection: Selection) -> None:
    errors, separator = [], ""
    stream.write(f'{{"format": {JSON_FORMAT}, "reports": [')
    for result in results:
        if isinstance(result, Failure):
            errors.append(asdict(result))
        else:
            record = json.dumps(
                _record(result, selection), ensure_ascii=False, check_circular=False
            )
            stream.write(f"{separator}\n{record}")
            separator = ","
    stream.write(f'\n], "errors": {json.dumps(errors, ensure_ascii=False)}}}\n')


def _record(report: Report, selection: Selection) -> dict[str, Any]:
    topics = selection.topics
    initiatives = selection.initiatives(report)
    shown = shown_units(report, selection) if selection.only else {one.id for one in report.units}
    return {
        "source": report.source,
        "sha256": report.sha256,
        "language": report.language,
        "page_count": report.page_count,
        "model": report.model,
        "mode": report.mode,
        "model_finds_initiatives": report.model_finds_initiatives,
        "warnings": [asdict(warning) for warning in report.warnings],
        "units": [
            {
                "id": unit.id,
                "page": unit.page,
                "page_label": unit.page_label,
                "text": unit.text,
                "boxes": box_records(unit),
                "role": unit.role,
                "section": unit.section,
                "lead_in": unit.lead_in,
                "table": unit.table,
                "cells": [_cell(cell) for cell in unit.cells],
                "topics": [topic for topic in unit.topics if topic in topics and unit.id in shown],
                "scores": unit.scores,
                "kind": unit.kind,
            }
            for unit in report.units
        ],
        "tables": [asdict(table) for table in report.tables],
        "initiatives": [_initiative(one) for one in initiatives],
        "balance": {topic: _balance(one) for topic, one in report.balance(topics).items()},
        "figures": [asdict(figure) for figure in selection.figures(report)],
        "targets": [asdict(target) for target in selection.targets(report)],
    }


def _cell(cell: Cell) -> dict[str, Any]:
    """As `asdict` gives it, which is too slow for so many."""
    boxes = box_records(cell)
    return {"text": cell.text, "column": cell.column, "headers": cell.headers, "boxes": boxes}


def _initiative(initiative: InitiativeFinding) -> dict[str, Any]:
    return {
        "units": [unit.id for unit in initiative.units],
        "score": initiative.score,
        "sdgs": initiative.sdgs,
        "doubtful": initiative.doubtful,
        "number": initiative.number,
        "page": initiative.page,
        "topics": initiative.topics,
        "text": initiative.text,
    }


def _balance(balance: Balance) -> dict[str, Any]:
    share = round(balance.deeds_share, 4)
    return asdict(balance) | {"deeds": balance.deeds, "talk": balance.talk, "deeds_share": share}
