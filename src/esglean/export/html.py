"""One self-contained HTML page. It reads without scripts; with them, it filters."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import Any, TextIO

from jinja2 import Environment, PackageLoader, StrictUndefined

from esglean.export.rows import other_label, printable, section_of
from esglean.report import Failure, Report, Unit
from esglean.taxonomy import KINDS, TOPICS

_MAX_COLUMNS = 160  # beyond this, a column of the chart covers several pages
_NEIGHBOUR_LENGTH = 260
_FILE_NAME = re.compile(r"\.\w{2,6}$")


def write(results: Iterable[Report | Failure], stream: TextIO, topics: Sequence[str]) -> None:
    reports, failures = [], []
    for result in results:
        if isinstance(result, Failure):
            failures.append(result)
        else:
            reports.append(_view(result, topics))
    for view, name in zip(reports, _names([view["source"] for view in reports]), strict=True):
        view["name"] = name
    environment = Environment(
        loader=PackageLoader("esglean.export", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("page.html")
    stream.writelines(page.generate(reports=reports, failures=failures, topics=TOPICS, kinds=KINDS))


def _names(sources: Sequence[str]) -> list[str]:
    """A mailed page shows only as many folders as tell files apart. "Acme A/S" is not a path."""
    paths = [PurePath(one).parts if _FILE_NAME.search(one) else (one,) for one in sources]
    names: dict[tuple[str, ...], tuple[str, ...]] = {}
    for depth in range(max(map(len, paths), default=0), 0, -1):
        counts = Counter(path[-depth:] for path in set(paths))
        names |= {path: path[-depth:] for path in paths if counts[path[-depth:]] == 1}
    return ["/".join(names[path]) for path in paths]


def _view(report: Report, topics: Sequence[str]) -> dict[str, Any]:
    passages = [
        {
            "page": unit.page,
            "label": other_label(unit),
            "section": printable(section_of(unit)),
            "cells": _cells(unit),
            "kind": unit.kind,
            "scores": scores,
            "before": _neighbour(report.units, index, -1),
            "text": printable(unit.text),
            "after": _neighbour(report.units, index, 1),
        }
        for index, unit in enumerate(report.units)
        if (scores := {topic: unit.scores[topic] for topic in unit.topics if topic in topics})
    ]
    counts = Counter(topic for passage in passages for topic in passage["scores"])  # type: ignore[union-attr]
    return {
        "source": report.source,
        "model": report.model,
        "page_count": report.page_count,
        "unit_count": len(report.units),
        "warnings": report.warnings,
        "passages": passages,
        "counts": {topic: counts[topic] for topic in topics if counts[topic]},
        "missing": [topic for topic in topics if not counts[topic]],
        "chart": _chart(report, topics),
    }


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


def _chart(report: Report, topics: Sequence[str]) -> dict[str, Any]:
    span = max(math.ceil(report.page_count / _MAX_COLUMNS), 1)
    columns = math.ceil(report.page_count / span)
    counts = Counter(
        (finding.topic, (finding.unit.page - 1) // span)
        for finding in report.findings(topics)
        if finding.unit.page
    )
    most = max(counts.values(), default=1)
    cells: dict[str, list[dict[str, Any]]] = {topic: [] for topic in topics}
    for (topic, column), count in sorted(counts.items()):
        cells[topic].append(
            {
                "column": column + 1,
                "first": column * span + 1,
                "last": min((column + 1) * span, report.page_count),
                "count": count,
                "shade": round(0.15 + 0.85 * math.sqrt(count / most), 2),
            }
        )
    step = next((step for step in (1, 2, 5, 10) if columns / step <= 16), 10)
    ticks = {
        column: (column - 1) * span + 1
        for column in range(1, columns + 1)
        if (column - 1) % step == 0
    }
    return {"columns": max(columns, 1), "cells": cells, "ticks": ticks, "most": most}
