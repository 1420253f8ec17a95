"""JSON: the whole comparison, with its method and the best passages of each cell."""

import json
from dataclasses import asdict
from typing import Any, TextIO

from esglean.export.jsonl import write_list
from esglean.profiles.comparison.output.rows import Evidence, figure_record, rounded, topic_record
from esglean.profiles.comparison.records import FORMAT, ComparedCompany, Comparison

PASSAGES_A_CELL = 3
_AS_THEY_ARE = ("sector", "year", "peers", "materiality", "model", "mode", "notes")


def write(comparison: Comparison, stream: TextIO) -> None:
    method = comparison.method
    head = {
        "format": FORMAT,
        **{name: getattr(comparison, name) for name in _AS_THEY_ARE},
        "method": asdict(method) | {"terms": dict(method.terms)},
        "left_out": list(map(asdict, comparison.left_out)),
        "topics": [
            {
                "id": one.id,
                "name": one.name,
                "group": one.group,
                "rough": one.id in comparison.rough,
            }
            for one in comparison.topics.values()
        ],
        "metrics": [
            {"id": one.id, "name": one.name, "unit": one.unit}
            for one in comparison.metrics.values()
        ],
    }
    evidence = comparison.evidence(limit=PASSAGES_A_CELL)
    stream.write(f'{json.dumps(head, ensure_ascii=False).removesuffix("}")}, "companies": ')
    write_list((_company(row, evidence) for row in comparison.rows), stream)
    stream.write("}\n")


def _company(row: ComparedCompany, evidence: Evidence) -> dict[str, Any]:
    same = ("company", "sector", "year", "years", "length", "peer_count", "too_few_peers")
    of_reports = ("id", "name", "language", "page_count", "unit_count", "length")
    return {name: getattr(row, name) for name in same} | {
        "risk": rounded(row.risk),
        "gaps": row.gaps,
        "notes": row.notes,
        "reports": [{name: getattr(one, name) for name in of_reports} for one in row.reports],
        "topics": {
            id: topic_record(row, cell)
            | {"evidence": [one._asdict() for one in evidence[row.company, id]]}
            for id, cell in row.topics.items()
        },
        "figures": {id: figure_record(cell) for id, cell in row.figures.items()},
    }
