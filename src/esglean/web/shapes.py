"""A workspace's records as the pages' scripts get them."""

from dataclasses import asdict
from typing import Any

from esglean.report import Cell
from esglean.taxonomy import KINDS, SDGS
from esglean.web.table_rows import placed_cells
from esglean.workspace.facade import Workspace
from esglean.workspace.records import Decision, Entry, Passage, Verdict

Json = dict[str, Any]


def vocabulary(workspace: Workspace, reviewer: str) -> Json:
    return {
        "reviewer": reviewer,
        "topics": [asdict(topic) for topic in workspace.topics().values()],
        "kinds": [asdict(kind) for kind in KINDS.values()],
        "goals": [asdict(goal) for goal in SDGS.values()],
    }


def source_json(entry: Entry) -> Json:
    return {
        "id": entry.id,
        "sha256": entry.sha256,
        "name": entry.name.encode(errors="replace").decode(),
        "company": entry.company,
        "year": entry.year,
        "language": entry.language,
    }


def words_json(passage: Passage) -> Json:
    """Without the answers on its topics, which a second opinion must not see."""
    unit = passage.unit
    return {
        "id": passage.id,
        "place": unit.id,
        "text": unit.text,
        "role": unit.role,
        "section": unit.section,
        "page": unit.page,
        "page_label": unit.page_label,
        "boxes": [(box.page, *box.box) for box in unit.boxes],
        "kind": unit.kind,
    }


def laid_out_json(passage: Passage) -> Json:
    """With its table's cells and its numbers. Their spans in the text count code points."""
    unit = passage.unit
    cells = [
        _part_json(cell, start) | {"column": cell.column, "headers": cell.headers}
        for cell, start in placed_cells(unit)
    ]
    numbers = [_part_json(number, number.column) for number in unit.numbers]
    return words_json(passage) | {"table": unit.table, "cells": cells, "numbers": numbers}


def _part_json(part: Cell, start: int) -> Json:
    boxes = [(box.page, *box.box) for box in part.boxes]
    return {"span": (start, start + len(part.text)), "boxes": boxes}


def sourced_json(passage: Passage) -> Json:
    return words_json(passage) | {"report": source_json(passage.report)}


def reviewed_json(passage: Passage) -> Json:
    return words_json(passage) | {
        "topics": passage.unit.topics,
        "scores": dict(passage.unit.scores),
        "verdicts": {topic: verdict_json(one) for topic, one in passage.verdicts.items()},
        "kind_verdict": verdict_json(passage.kind_verdict),
    }


def verdict_json(verdict: Verdict | None) -> Json | None:
    return asdict(verdict) if verdict else None


def decision_json(decision: Decision) -> Json:
    names = ("id", "question", "topic", "answer", "value", "note", "reviewer", "made_at")
    return {name: getattr(decision, name) for name in (*names, "passages")}
