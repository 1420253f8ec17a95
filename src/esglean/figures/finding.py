"""From a report's units to its key figures."""

from collections.abc import Iterator
from itertools import groupby

from esglean.figures.checks import check_totals, check_years
from esglean.figures.choosing import choose, withdraw_outvoted
from esglean.figures.claims import Claim
from esglean.figures.from_prose import prose_claims
from esglean.figures.from_tables import table_claims
from esglean.figures.lexicon import lexicon_of
from esglean.figures.loose_rows import loose_grids
from esglean.figures.measures import PERCENT
from esglean.figures.methods import settle_methods
from esglean.figures.prose_texts import prose_of
from esglean.figures.rows import grid_of, tables_of
from esglean.figures.setting import Setting
from esglean.report import Figure, Report
from esglean.taxonomy.metrics import Metrics, load_metrics

VERSION = 6  # raise it with any change of results, so that workspaces find their figures again
_OTHERS_PAGE = 0.2  # off the score, as for a scope on a page about a bank's clients


def find_figures(
    report: Report, metrics: Metrics | None = None, year: int | None = None
) -> tuple[Figure, ...]:
    """Every candidate, by metric, latest year and best score. `year` is the report's, if known."""
    metrics = metrics or load_metrics()
    setting = Setting(report, lexicon_of(metrics), year)
    claims = [one for one in _claims(setting) if one.metric.unit != PERCENT or one.value <= 100]
    for claim in claims:
        claim.score -= _OTHERS_PAGE * setting.is_about(claim.unit.page, claim.metric.elsewhere)
    for metric in setting.lexicon.metrics:
        if metric.methods and (own := [one for one in claims if one.metric is metric]):
            settle_methods(own, metric, setting)
            for claim in own:
                claim.metric = metrics.by_id.get(f"{metric.id}_{claim.method}", metric)
    rank = {id: place for place, id in enumerate((*metrics.by_id, *metrics.totals))}

    def key(claim: Claim) -> tuple[int, int]:
        return rank[claim.metric.id], -(claim.year or 0)

    kept = [one for _, same in groupby(sorted(claims, key=key), key) for one in choose(list(same))]
    withdraw_outvoted(claims)
    totals = [one for one in kept if metrics.totals.get(one.metric.id) is one.metric]
    kept = [one for one in kept if one not in totals]
    check_totals(totals, kept)
    check_years(kept)
    return tuple(map(_figure, kept))


def _claims(setting: Setting) -> Iterator[Claim]:
    loose = list(loose_grids(setting))
    for source in tables_of(setting.report):
        if setting.may_name(" ".join([*source.titles, *(unit.text for unit in source.units)])):
            yield from table_claims(grid_of(source), setting)
    for grid in loose:
        yield from table_claims(grid, setting)
    for prose in prose_of(setting, {row.unit.id for grid in loose for row in grid.rows}):
        yield from prose_claims(prose, setting)


def _figure(claim: Claim) -> Figure:
    if claim.is_stand_in:
        claim.flag("stand_in", f"It is {claim.metric.stand_in}.")
    if claim.is_rough:
        claim.flag("approximate", "The report gives it only roughly.")
    return Figure(
        metric=claim.metric.id,
        year=claim.year,
        value=claim.value,
        unit=claim.metric.unit,
        printed=claim.printed,
        page=claim.boxes[0].page if claim.boxes else claim.unit.page,
        boundary=claim.boundary,
        method=claim.method,
        score=round(min(max(claim.score, 0.01), 0.99), 2),
        chosen=claim.chosen,
        unit_id=claim.unit.id,
        span=claim.span,
        boxes=claim.boxes,
        flags=tuple(claim.flags),
    )
