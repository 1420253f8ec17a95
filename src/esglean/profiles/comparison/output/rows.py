"""A comparison as flat rows: one for each company and topic, then one for each key figure."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from esglean.export.rows import whole_if_it_is
from esglean.profiles.comparison.notes import ROUGH_TOPIC
from esglean.profiles.comparison.records import (
    ComparedCompany,
    ComparedFigure,
    ComparedTopic,
    Comparison,
)
from esglean.workspace.summaries.records import Excerpt

COLUMNS = (
    *("company", "sector", "year", "type", "id", "name", "value", "unit", "percentile"),
    *("peer_count", "too_few_peers", "change", "trend", "source", "page", "printed", "state"),
    *("passages", "accepted", "rejected", "deeds", "reported", "reporting_peers", "gap"),
    *("peer_median", "shortfall", "talk", "risk", "weight", "points", "company_risk"),
    *("boundary", "flags", "reviewer", "report", "passage", "notes"),
)
COVERAGE_UNIT = "per 100 ESG passages"
_PLACES = 4

Evidence = Mapping[tuple[str, str], Sequence[Excerpt]]


def rows_of(comparison: Comparison) -> Iterator[dict[str, Any]]:
    best = comparison.evidence(limit=1)
    for row in comparison.rows:
        shared = dict.fromkeys(COLUMNS) | {
            "company": row.company,
            "sector": row.sector,
            "year": row.year,
            "peer_count": row.peer_count,
            "too_few_peers": row.too_few_peers,
            "company_risk": rounded(row.risk),
            "flags": (),
            "notes": row.notes,
        }
        for id, topic in comparison.topics.items():
            fields = topic_record(row, row.topics[id]) | _source(row, best[row.company, id])
            fields |= {"id": fields.pop("topic"), "value": fields.pop("coverage")}
            if id in comparison.rough:
                fields["notes"] = (*row.notes, ROUGH_TOPIC)
            yield shared | fields | {"type": "topic", "name": topic.name, "unit": COVERAGE_UNIT}
        for id, metric in comparison.metrics.items():
            fields = figure_record(row.figures[id])
            fields["id"] = fields.pop("metric")
            yield shared | fields | {"type": "figure", "name": metric.name, "unit": metric.unit}


def topic_record(row: ComparedCompany, cell: ComparedTopic) -> dict[str, Any]:
    fields = {name: rounded(value) for name, value in cell._asdict().items()}
    trend = dict(zip(row.years, map(rounded, cell.trend), strict=True))
    return fields | {"trend": trend, "weight": round(cell.weight, 2 * _PLACES)}


def figure_record(cell: ComparedFigure) -> dict[str, Any]:
    return cell._asdict() | {
        "value": whole_if_it_is(cell.value),
        "percentile": rounded(cell.percentile),
        "change": rounded(cell.change),
        "trend": {year: whole_if_it_is(value) for year, value in cell.trend},
    }


def rounded(value: Any) -> Any:
    return round(value, _PLACES) if isinstance(value, float) else value


def _source(row: ComparedCompany, found: Sequence[Excerpt]) -> dict[str, Any]:
    """The best passage. For a topic without one, the reports that lack it."""
    if not found:
        return {"source": "; ".join(one.name for one in row.reports), "state": "not_found"}
    return {
        "source": next(one.name for one in row.reports if one.id == found[0].report),
        "page": found[0].page,
        "printed": found[0].text,
        "state": "accepted" if found[0].accepted else "found",
        "report": found[0].report,
        "passage": found[0].id,
    }
