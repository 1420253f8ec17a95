"""What a workspace measures of each company and year: key figures, and what its reports say."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from esglean.profiles.comparison.choosing import choose
from esglean.profiles.comparison.records import ComparedTopic
from esglean.profiles.comparison.topic_cells import TopicCells
from esglean.profiles.comparison.weighing import Weights
from esglean.profiles.financials.merging import Place
from esglean.profiles.financials.records import Measure, Quantity
from esglean.workspace.facade import Workspace
from esglean.workspace.records import KeyFigure
from esglean.workspace.summaries.records import Summary

SCOPE_SUM = "scope1_2"
# Location-based comes first: it does not depend on the contracts that a company has bought.
_METHODS = {"scope2_location": "location", "scope2_market": "market", "scope2": "not stated"}
_DOUBT = ("not_disclosed", "not_found", "unsure", "found", "typed", "picked", "accepted")
_DEEDS = Measure("deeds_share", "Deeds share", "percent", "deeds")
_RISK = Measure("disclosure_risk", "Disclosure risk", "points", "risk")


@dataclass(frozen=True)
class Measured:
    """`figures` holds those without a value too, for their state."""

    measures: dict[str, Measure] = field(default_factory=dict)
    figures: dict[Place, dict[str, Quantity]] = field(default_factory=dict)
    of_text: dict[Place, dict[str, float]] = field(default_factory=dict)


def measure(workspace: Workspace, summary: Summary, years: Collection[int]) -> Measured:
    """The text is measured only in `years`, each of which must have a report."""
    measured = Measured()
    for metric in workspace.figures.metrics().by_id.values():
        if metric.id == "scope1":
            name = "Scope 1+2 emissions"
            measured.measures[SCOPE_SUM] = Measure(
                SCOPE_SUM, name, metric.unit, "figure", SCOPE_SUM
            )
        measured.measures[metric.id] = Measure(
            metric.id, metric.name, metric.unit, "figure", metric.id
        )
    cells: dict[Place, dict[str, KeyFigure]] = {}
    for figure in workspace.figures.standing():
        if figure.company and figure.year:
            cells.setdefault((figure.company, figure.year), {})[figure.metric] = figure
    for place, figures in cells.items():
        measured.figures[place] = _quantities(figures)
    topics = [id for id in summary.topics if id not in summary.unscored]
    for id in topics:
        name = f"Coverage: {summary.topics[id].name}"
        one = Measure(f"coverage:{id}", name, "passages per 100", "coverage", id)
        measured.measures[one.id] = one
    weights = Weights(workspace.summaries.materiality(), topics)
    # The steps of `compare` for each year, without its cells of figures, which take the longest.
    for year in sorted(years) if topics else ():
        for group in choose(summary.reports, None, year, None, "sector").groups:
            by_topic = TopicCells(summary, topics, group)
            for at, member in enumerate(group):
                scored = by_topic.of(at, weights.of(member.company, member.sector)[0])
                measured.of_text[member.company, year] = _of_text(scored.values())
    measured.measures.update({one.id: one for one in (_DEEDS, _RISK)})
    return measured


def _quantities(figures: Mapping[str, KeyFigure]) -> dict[str, Quantity]:
    found = {
        id: Quantity(one.value, one.unit, one.state, _METHODS.get(id), (one,))
        for id, one in figures.items()
    }
    seconds = [figures[id] for id in _METHODS if id in figures]
    printed = figures.get(SCOPE_SUM)  # the ready metric, if the workspace seeks it
    if (first := figures.get("scope1")) and seconds:
        # Without a value, the most telling state counts: unsure, then not found.
        second = next((one for one in seconds if one.value is not None), None) or max(
            seconds, key=lambda one: _DOUBT.index(one.state)
        )
        is_whole = first.value is not None and second.value is not None
        if not is_whole and printed and printed.value is not None:
            return found
        found[SCOPE_SUM] = Quantity(
            (first.value or 0) + (second.value or 0) if is_whole else None,
            first.unit,
            min(first.state, second.state, key=_DOUBT.index),
            _METHODS[second.metric] if is_whole else None,
            (first, second),
        )
    return found


def _of_text(cells: Collection[ComparedTopic]) -> dict[str, float]:
    """A report with no passage on any topic, such as an unread scan, has no measure of zero."""
    if not (passages := sum(cell.passages for cell in cells)):
        return {}
    found = {f"coverage:{cell.topic}": cell.coverage for cell in cells}
    if all(cell.deeds is not None for cell in cells):
        found[_DEEDS.id] = 100 * sum(cell.deeds or 0 for cell in cells) / passages
    if points := [cell.points for cell in cells if cell.points is not None]:
        found[_RISK.id] = min(sum(points), 100.0)
    return found
