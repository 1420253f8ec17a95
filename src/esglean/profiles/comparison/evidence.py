"""From a cell to the passages that it counts."""

from typing import TYPE_CHECKING

from esglean.taxonomy import select_topics
from esglean.workspace.facade import Workspace
from esglean.workspace.summaries.records import Excerpt

if TYPE_CHECKING:
    from esglean.profiles.comparison.records import Comparison


def evidence(
    comparison: "Comparison", company: str | None, topic: str | None, limit: int | None
) -> dict[tuple[str, str], list[Excerpt]]:
    rows = comparison.rows if company is None else (comparison.row(company),)
    topics = select_topics(topic, comparison.topics)
    with Workspace(comparison.folder) as workspace:
        ids = [report.id for row in rows for report in row.reports]
        found = workspace.summaries.excerpts(ids, topics, limit=limit, mode=comparison.mode)
    return {
        (row.company, topic): sorted(
            (one for report in row.reports for one in found.get((report.id, topic), ())),
            key=lambda one: (not one.accepted, -(one.score or 0)),
        )[:limit]
        for row in rows
        for topic in topics
    }
