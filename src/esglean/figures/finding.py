"""From a report's units to its key figures."""

import re
from collections.abc import Iterator
from itertools import groupby

from esglean.figures.choosing import choose
from esglean.figures.claims import Claim
from esglean.figures.from_prose import prose_claims
from esglean.figures.from_tables import table_claims
from esglean.figures.lexicon import lexicon_of
from esglean.figures.methods import settle_methods
from esglean.figures.rows import grid_of, tables_of
from esglean.figures.setting import Setting, setting_of
from esglean.report import Figure, Report, Unit
from esglean.taxonomy.metrics import Metrics, load_metrics

VERSION = 1  # raise it with any change of results, so that workspaces find their figures again

_MAY_COUNT = re.compile(r"(?<![\d.,])(?!(?:19|20)\d\d\b)\d|fatal|death|died|mortel|décès|亡", re.I)
_LONGEST_TITLE = 90  # characters


def find_figures(
    report: Report, metrics: Metrics | None = None, year: int | None = None
) -> tuple[Figure, ...]:
    """Every candidate, by metric, latest year and best score. `year` is the report's, if known."""
    metrics = metrics or load_metrics()
    setting = setting_of(report, lexicon_of(metrics), year)
    claims = [*_in_tables(setting), *_in_prose(setting)]
    for metric in setting.lexicon.metrics:
        if metric.methods and (own := [one for one in claims if one.metric is metric]):
            settle_methods(own, metric, setting)
            for claim in own:
                claim.metric = metrics.by_id.get(f"{metric.id}_{claim.method}", metric)
    rank = {id: place for place, id in enumerate(metrics.by_id)}

    def key(claim: Claim) -> tuple[int, int]:
        return rank[claim.metric.id], -(claim.year or 0)

    kept = [one for _, same in groupby(sorted(claims, key=key), key) for one in choose(list(same))]
    return tuple(map(_figure, kept))


def _in_tables(setting: Setting) -> Iterator[Claim]:
    for units, titles, footnotes in tables_of(setting.report):
        if setting.may_name(" ".join([*titles, *(unit.text for unit in units)])):
            for claim, _, _ in table_claims(grid_of(units, titles, footnotes), setting):
                yield claim


def _in_prose(setting: Setting) -> Iterator[Claim]:
    by_id = {unit.id: unit for unit in setting.report.units}
    for unit in setting.report.units:
        is_prose = (
            not unit.cells
            or any(len(cell.text) > 40 for cell in unit.cells)
            and unit.role not in ("row", "header")
            or len(unit.cells) == 1
        )
        if is_prose and _MAY_COUNT.search(unit.text):
            before = _title_of(unit, by_id)
            if setting.may_name(unit.text) or (
                before and len(unit.text) < 70 and setting.may_name(before.text)
            ):
                yield from prose_claims(unit, before, setting)


def _title_of(unit: Unit, by_id: dict[int, Unit]) -> Unit | None:
    if unit.lead_in is not None:
        return by_id.get(unit.lead_in)
    before = by_id.get(unit.id - 1)
    is_label = (
        before and len(before.text) < _LONGEST_TITLE and not before.text.endswith((".", "。"))
    )
    return before if before and is_label and before.page == unit.page and not before.cells else None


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
        score=round(min(claim.score, 0.99), 2),
        chosen=claim.chosen,
        passage=claim.unit.id,
        span=claim.span,
        boxes=claim.boxes,
        flags=tuple(claim.flags),
    )
