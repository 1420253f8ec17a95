"""JSON: every unit of every report. Reports are written as they arrive."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any, TextIO

from esglean.export.rows import box_records
from esglean.report import Failure, Report

JSON_FORMAT = 1


def write(results: Iterable[Report | Failure], stream: TextIO, topics: Sequence[str]) -> None:
    errors, separator = [], ""
    stream.write(f'{{"format": {JSON_FORMAT}, "reports": [')
    for result in results:
        if isinstance(result, Failure):
            errors.append(asdict(result))
        else:
            stream.write(f"{separator}\n{json.dumps(_record(result, topics), ensure_ascii=False)}")
            separator = ","
    stream.write(f'\n], "errors": {json.dumps(errors, ensure_ascii=False)}}}\n')


def _record(report: Report, topics: Sequence[str]) -> dict[str, Any]:
    return {
        "source": report.source,
        "sha256": report.sha256,
        "language": report.language,
        "page_count": report.page_count,
        "model": report.model,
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
                "cells": [asdict(cell) for cell in unit.cells],
                "topics": [topic for topic in unit.topics if topic in topics],
                "scores": unit.scores,
                "kind": unit.kind,
            }
            for unit in report.units
        ],
        "tables": [asdict(table) for table in report.tables],
        "initiatives": [asdict(initiative) for initiative in report.initiatives],
        "figures": [],  # part of the format; key figures are not extracted
    }
