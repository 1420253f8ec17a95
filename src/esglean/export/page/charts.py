"""The figures behind the page's charts."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from esglean.report import Report

_MAX_COLUMNS = 160  # beyond this, a column of the chart covers several pages


def topics_by_page(report: Report, topics: Sequence[str]) -> dict[str, Any]:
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


def balance_bars(report: Report, topics: Sequence[str]) -> dict[str, dict[str, Any]]:
    """Shares, not counts: a topic with few passages would have no bar to read."""
    return {
        topic: {
            "share": balance.deeds_share,
            "counts": asdict(balance),
            "total": balance.deeds + balance.talk,
        }
        for topic, balance in report.balance(topics).items()
    }
