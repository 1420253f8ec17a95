"""The queue of figures."""

from dataclasses import asdict, dataclass
from typing import Annotated, cast

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import HTMLResponse, JSONResponse

from esglean.web.context import CurrentWorkspace, Reviewer
from esglean.web.pages.figures.shapes import figure_json, figure_words
from esglean.web.rendering import render
from esglean.web.shapes import vocabulary
from esglean.workspace.facade import Workspace
from esglean.workspace.figures.metric_files import chosen_metrics
from esglean.workspace.figures.records import FigureQueue, FigureShow

router = APIRouter()

MAX_ITEMS = 5000


@dataclass(frozen=True)
class Choice:
    """What to review, as an address gives it. Commas part the metrics. `state` may be flagged."""

    metric: str = ""
    company: str = ""
    sector: str = ""
    year: str = ""
    report: str = ""
    state: str = ""
    show: str = "new"

    def metrics(self) -> list[str]:
        return [one for one in self.metric.split(",") if one.strip()]

    def queue(self, workspace: Workspace, reviewer: str, limit: int) -> FigureQueue:
        is_flagged = self.state == "flagged"
        return workspace.figures.queue(
            self.metrics(),
            company=self.company or None,
            year=self.year or None,
            sector=self.sector or None,
            report=self.report or None,
            states=None if is_flagged else self.state or None,
            flagged=is_flagged,
            show=cast(FigureShow, self.show or "new"),
            reviewer=reviewer,
            limit=limit,
        )


Chosen = Annotated[Choice, Depends()]


@router.get("/figures")
def figures_page(
    request: Request, workspace: CurrentWorkspace, reviewer: Reviewer, choice: Chosen
) -> HTMLResponse:
    entries = workspace.reports()
    if not (read := [entry for entry in entries if entry.reading is not None]):
        return render(request, "figures_empty.html", entries=entries)
    choice.queue(workspace, reviewer, 0)  # a misspelt scope gets its message now, as a page
    years = {one.year for one in workspace.figures.standing(company=choice.company or None)}
    metrics, topics = workspace.figures.metrics(), workspace.topics()
    by_topic: dict[str, list[str]] = {}
    for one in metrics.by_id.values():
        topic = topics.get(one.topic or "")
        by_topic.setdefault(topic.name if topic else "No topic", []).append(one.id)
    return render(
        request,
        "figures.html",
        chosen=chosen_metrics(metrics, choice.metrics()) if choice.metrics() else (),
        by_topic=by_topic,
        query=asdict(choice) | {"show": choice.show or "new"},
        entry=workspace.entry(choice.report) if choice.report else None,
        companies=list(dict.fromkeys(entry.company for entry in read if entry.company)),
        sectors=sorted({entry.sector for entry in read if entry.sector}),
        years=sorted(filter(None, years), reverse=True),
        words=figure_words(metrics),
        vocabulary=vocabulary(workspace, reviewer),
    )


@router.get("/api/figures/queue")
def queue(
    workspace: CurrentWorkspace,
    reviewer: Reviewer,
    choice: Chosen,
    limit: Annotated[int, Query(ge=0, le=MAX_ITEMS)] = 50,
) -> JSONResponse:
    found = choice.queue(workspace, reviewer, limit)
    totals = {name: getattr(found, name) for name in ("total", "flagged", "disputed", "waiting")}
    items = [figure_json(one) for one in found.items]
    return JSONResponse({"items": items, "counts": dict(found.counts), **totals})
