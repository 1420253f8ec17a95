"""The evidence that a page holds when it stands alone. It has to stay small enough to mail."""

from collections.abc import Iterable
from typing import Any

from esglean.profiles.comparison.output.html.payload import series_json
from esglean.profiles.comparison.output.html.sources import CompanyYear, Source, Sources
from esglean.profiles.comparison.records import Comparison
from esglean.workspace.facade import Workspace

# docs/dashboard.md states these. Each cell of the compared year keeps one passage, come what may.
MOST_PASSAGES, MOST_IN_A_CELL = 20_000, 5
MOST_CHARACTERS, LONGEST, SHORTEST = 4_000_000, 800, 100


def held_evidence(comparison: Comparison) -> dict[str, Any]:
    rows, topics = comparison.rows, list(comparison.topics)
    compared = [(row.company, row.year) for row in rows]
    others = [(row.company, year) for row in rows for year in row.years if year != row.year]
    with Workspace(comparison.folder) as workspace:
        sources = Sources(workspace, comparison.mode)

        def totals(wanted: Iterable[CompanyYear]) -> list[int]:
            return [total for one in wanted for total in sources.totals(one, topics) if total]

        now, then = totals(compared), totals(others)
        holds_others = len(now) + len(then) <= MOST_PASSAGES
        limit = _limit(now, MOST_PASSAGES - len(then) * holds_others)
        found = list(sources.of(compared, topics, limit))
        found += sources.of(others if holds_others else (), topics, 1)
        names = {row.company for row in rows}
        figures = series_json(one for one in workspace.figures.standing() if one.company in names)
    passages = _packed(found, {row.company: place for place, row in enumerate(rows)}, topics)
    files = {one.report: sources.files[one.report] for cell in found for one in cell.best}
    return passages | figures | {"files": files | figures["files"]}


def _limit(totals: list[int], room: int) -> int:
    limits = range(MOST_IN_A_CELL, 1, -1)
    return next((most for most in limits if sum(min(one, most) for one in totals) <= room), 1)


def _packed(found: list[Source], rows: dict[str, int], topics: list[str]) -> dict[str, Any]:
    """A passage on several topics is held once. Cells go by "row year topic", in places."""
    unique = {one.id: one for cell in found for one in cell.best}
    places = {id: place for place, id in enumerate(unique)}
    longest = _longest([len(one.text) for one in unique.values()])
    return {
        "passages": [
            (one.report, one.page, one.page_label, one.kind, _clipped(one.text, longest))
            for one in unique.values()
        ],
        "cells": {
            f"{rows[cell.company]} {cell.year} {topics.index(cell.topic)}": [
                cell.total,
                *(
                    (places[one.id], one.score and round(one.score, 2), int(one.accepted))
                    for one in cell.best
                ),
            ]
            for cell in found
            if cell.best
        },
    }


def _longest(lengths: list[int]) -> int:
    limits = range(LONGEST, SHORTEST, -50)
    fits = (most for most in limits if sum(min(one, most) for one in lengths) <= MOST_CHARACTERS)
    return next(fits, SHORTEST)


def _clipped(text: str, longest: int) -> str:
    if len(text) <= longest:
        return text
    start = text[: longest - 1]
    # Never in a word, where "48,000" could become "48". Chinese has no spaces to go by.
    return f"{start.rpartition(' ')[0] if ' ' in start[-30:] else start.rstrip('0123456789.,')}…"
