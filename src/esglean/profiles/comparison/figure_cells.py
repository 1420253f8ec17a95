"""Key figures side by side."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from esglean.profiles.comparison import measures
from esglean.profiles.comparison.choosing import Member
from esglean.profiles.comparison.records import ComparedFigure
from esglean.workspace.records import KeyFigure
from esglean.workspace.summaries.records import ReportSummary

_Series = Mapping[int, KeyFigure]  # by year


class FigureCells:
    def __init__(self, figures: Iterable[KeyFigure], reports: Sequence[ReportSummary]) -> None:
        self._reports = reports
        self._series: dict[tuple[str, str], dict[int, KeyFigure]] = {}
        for one in figures:
            if one.company and one.year:
                self._series.setdefault((one.company, one.metric), {})[one.year] = one

    def of(
        self, group: Sequence[Member], metrics: Iterable[str]
    ) -> list[dict[str, ComparedFigure]]:
        """For each company of a peer group."""
        cells: list[dict[str, ComparedFigure]] = [{} for _ in group]
        ids = [{self._reports[place].id for place in one.places[one.year]} for one in group]
        for metric in metrics:
            series = [self._series.get((one.company, metric), {}) for one in group]
            shown = list(map(_shown, series, (one.year for one in group), ids))
            values = {
                at: one.value for at, one in enumerate(shown) if one and one.value is not None
            }
            ranks = {}
            if len(values) > measures.FEWEST_PEERS:
                found = measures.percentiles(np.array(list(values.values()))).tolist()
                ranks = dict(zip(values, found, strict=True))
            for at, figure in enumerate(shown):
                peers = len(values) - (at in values)
                cells[at][metric] = (
                    _cell(figure, series[at], peers, ranks.get(at))
                    if figure
                    else _missing(metric, group[at].year, peers)
                )
        return cells


def _shown(series: _Series, year: int, reports: Collection[int]) -> KeyFigure | None:
    """A report that is named for the year in which it came out has last year's figures."""
    figure, before = series.get(year), series.get(year - 1)
    is_missing = figure is None or figure.state == "not_found"
    if is_missing and before and before.value is not None and before.report in reports:
        return before
    return figure


def _missing(metric: str, year: int, peers: int) -> ComparedFigure:
    too_few = peers < measures.ENOUGH_PEERS
    return ComparedFigure(metric, "not_found", year, peer_count=peers, too_few_peers=too_few)


def _cell(
    figure: KeyFigure, series: _Series, peers: int, percentile: float | None
) -> ComparedFigure:
    trend = sorted([(year, one.value) for year, one in series.items() if one.value is not None])
    change = None
    if figure.value is not None and (place := trend.index((figure.year or 0, figure.value))):
        before = trend[place - 1][1]
        change = (figure.value - before) / abs(before) if before else None
    return ComparedFigure(  # by place, which is twice as quick as by name
        figure.metric,
        figure.state,
        figure.year,
        figure.value,
        figure.printed,
        figure.report,
        figure.source,
        figure.page,
        figure.passage,
        figure.boundary,
        tuple(flag.message for flag in figure.flags) if figure.flags else (),
        figure.reviewer,
        peers,
        peers < measures.ENOUGH_PEERS,
        percentile,
        change,
        tuple(trend),
    )
