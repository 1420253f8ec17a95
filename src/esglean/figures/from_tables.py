"""Claims from tables: a row or a column names the metric, and the headers give the year."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from esglean.figures.claims import Claim, boxes_of
from esglean.figures.judging import Judgement, judge, rules_out
from esglean.figures.measures import COUNT, is_bare, is_share
from esglean.figures.method_totals import method_of_total
from esglean.figures.naming import Tokens, method_in, naming_in, years_in
from esglean.figures.numbers import Convention, decimal_shown_by
from esglean.figures.rows import Grid, Row, Value
from esglean.figures.setting import Setting, Text
from esglean.figures.sums import check_parts, is_grand_total, is_sum_of_parts
from esglean.figures.table_measures import Surroundings, measure_of
from esglean.taxonomy.metrics import Metric

_YEAR_FROM_TITLE = 0.03  # each of these is taken off the score
_YEAR_ASSUMED = 0.08
_NO_HEADER = 0.4  # among several numbers, with nothing to tell them apart
_BESIDE_THE_TOTAL = 0.65  # what is left of it
_ONLY_ROW, _FAINTEST_ONLY_ROW = 0.58, 0.25
_PARTIAL = 0.3
_SCOPES_BACK = 6  # rows
_IN_NOTES = ("control", "only_a_part")
_OLDEST_TITLE = 3  # years; an older one is a base year


def table_claims(grid: Grid, setting: Setting) -> Iterator[Claim]:
    convention = setting.convention
    shown = decimal_shown_by(one.number for row in grid.rows for one in row.values)
    if shown == convention.decimal:
        convention = replace(convention, is_clear=True)
    last_scope: list[Text] = []
    for earlier, row in zip([None, *grid.rows], grid.rows, strict=False):
        if earlier and set(earlier.above) - set(row.above):
            last_scope = []
        own = [one for one in row.labels if not setting.is_measure(one.text)]
        label = setting.cut(row.label if own else f"{setting.layout.label_beside(row)} {row.label}")
        above = [setting.cut(text) for text in (*row.above, *grid.titles)]
        tops = [setting.cut(one.cell.text) for top in row.head for one in top.cells]
        if any(token.text.startswith("scope") for token in label.tokens):
            last_scope = [label]
        roles = label.roles.union(*(one.roles for one in (*above, *tops, *last_scope)))
        for metric in setting.lexicon.metrics:
            if naming_in(roles, metric) and not rules_out(label.tokens, metric):
                is_a_method = last_scope != [label] and _is_a_method(
                    label, row, grid, metric, setting
                )
                parents = [*last_scope, *above] if is_a_method else above
                place = Surroundings(grid, row, label, [], parents)
                yield from _row_claims(place, metric, convention, setting)


def _is_a_method(label: Text, row: Row, grid: Grid, metric: Metric, setting: Setting) -> bool:
    """As "Market-based" is under a scope's row, unlike a total of several scopes by that method."""
    if not method_in(label.tokens, metric):
        return False
    earlier = grid.rows[max(row.place - _SCOPES_BACK, 0) : row.place]
    scopes = {one for other in earlier for one in _scopes(setting.cut(other.label))}
    return "total" not in label.roles or len(scopes) < 2


def _row_claims(
    place: Surroundings, metric: Metric, convention: Convention, setting: Setting
) -> list[Claim]:
    claims: dict[int, Claim] = {}  # by column
    wholes = set()
    numbers = [one.read(convention) for one in place.row.values]
    largest = max((one.value for one in numbers if one), default=0)
    judged: dict[tuple[str, ...], Judgement | None] = {}
    for value, number in zip(place.row.values, numbers, strict=True):
        headers = [setting.cut(text) for text in setting.layout.headers_of(value, place.row)]
        words = tuple(t.text for one in headers for t in one.tokens if t.kind != "year")
        # Columns that differ only by year share one, unless its boundary may point into a header.
        if words not in judged or (words and judged[words]):
            judged[words] = judge(
                metric,
                place.label.tokens,
                [one.tokens for one in headers],
                [one.tokens for one in place.above],
            )
        own = place._replace(headers=headers)
        if number is None or (judgement := judged[words]) is None:
            continue
        found = measure_of(value, own, metric, setting)
        if found and (claim := _dated(_claim(value, own, judgement), value, own, setting)):
            claim.measure(number, found.measure, largest)
            claim.printed = f"{value.number} {found.printed}".strip().replace(" %", "%")
            claim.score -= found.doubt
            claims[value.placed.cell.column] = claim
            over = set().union(*(one.roles for one in headers))
            if not over.isdisjoint(("total", "group")) and over.isdisjoint(("place", "without")):
                wholes.add(claim)
    for claim in set(claims.values()) - wholes:
        if any(one.year == claim.year for one in wholes):
            claim.score *= _BESIDE_THE_TOTAL
    stands_in = metric.unit != COUNT and any(one.is_stand_in for one in claims.values())
    if stands_in and is_sum_of_parts(place.row, place.grid, metric, convention, setting):
        for claim in claims.values():  # a total of just its parts is the metric itself
            claim.is_stand_in = False
    elif not claims or _totals_more(place, metric, convention, setting):
        return []
    if _is_its_scopes_only_row(place, setting):
        years = Counter(one.year for one in claims.values())
        for claim in claims.values():
            is_whole = years[claim.year] == 1 or claim in wholes
            if claim.score >= _FAINTEST_ONLY_ROW and is_whole:
                claim.score = max(claim.score, _ONLY_ROW)
    if metric.methods and not all(one.method for one in claims.values()):
        method = method_of_total(place.row, place.grid, metric, convention, setting)
        for claim in claims.values():
            claim.totals_method = method
    _bound_by_notes(claims.values(), place.grid, setting)
    check_parts(claims, place.row, place.grid, convention, setting)
    return list(claims.values())


def _bound_by_notes(claims: Iterable[Claim], grid: Grid, setting: Setting) -> None:
    """A footnote such as "Head office only" gives the boundary of figures that name none."""
    for note in map(setting.cut, grid.footnotes):
        named = [one for one in note.tokens if not one.roles.isdisjoint(_IN_NOTES)]
        if len({one.text for one in named}) == 1 and note.roles.isdisjoint(("without", "part")):
            for claim in claims:
                if not is_bare(claim.metric) and not claim.boundary:
                    claim.boundary = note.text[named[0].start : named[0].end]
                    claim.score -= _PARTIAL * ("only_a_part" in named[0].roles)
            return


def _is_its_scopes_only_row(place: Surroundings, setting: Setting) -> bool:
    """Then its other words describe the scope, as in "Scope 1: gas and fleet", and part nothing."""
    own = _scopes(place.label)
    around = place.label.roles.union(*(one.roles for one in place.above))
    if len(own) != 1 or not around.isdisjoint(("place", "other_boundary", "target", "ratio")):
        return False
    its_own = others = 0
    for scope in (one for row in place.grid.rows for one in _scopes(setting.cut(row.label))):
        its_own, others = its_own + (scope == own[0]), others + (scope != own[0])
        if its_own > 1:  # a long table is not read to its end for each row
            return False
    return bool(its_own and others)


def _scopes(label: Text) -> list[str]:
    return [one.text for one in label.tokens if one.text[:-1] == "scope"]


def _totals_more(
    place: Surroundings, metric: Metric, convention: Convention, setting: Setting
) -> bool:
    """Whether it is a bare "Total" of other scopes or groups too."""
    row, rows = place.row, place.grid.rows
    if is_share(metric) or "total" not in place.label.roles:
        return False
    first = setting.cut(row.labels[0].text) if row.labels else place.label
    if any(first.roles.intersection(name) for name in metric.names):
        return False
    own = (one for one in rows[: row.place] if set(row.above) <= set(one.above))
    scopes = (t for one in own for t in setting.tokens(one.label) if t.text.startswith("scope"))
    is_mixed = any(metric.never in token.roles for token in scopes)
    return is_mixed or is_grand_total(row, place.grid, convention)


def _claim(value: Value, place: Surroundings, judged: Judgement) -> Claim:
    cell, unit, offset = value.placed
    span = offset + value.start, offset + value.start + len(value.number)
    texts = [place.label, *place.headers, *place.above]
    return Claim(
        metric=judged.metric,
        year=None,
        score=judged.score,
        unit=unit,
        span=span,
        boxes=boxes_of(unit, span, cell),
        boundary=", ".join(_words(one, texts) for one in judged.boundary if one) or None,
        method=judged.method,
        is_stand_in=judged.is_stand_in,
        is_narrowed=judged.is_narrowed,
        is_rough=cell.text[0] in "~≈>c",
        is_superseded=judged.is_superseded,
    )


def _dated(claim: Claim, value: Value, place: Surroundings, setting: Setting) -> Claim | None:
    """None for a change between two years, and for a year that is still to come."""
    cell = value.placed.cell
    in_cell = [one for one in setting.tokens(cell.text) if one.start > value.start]
    own = (years_in(one) for one in (in_cell, *(one.tokens for one in place.headers)))
    years = next(filter(None, own), None) or years_in(place.label.tokens)
    if years:
        claim.year = years[0]
        return claim if len(years) == 1 and years[0] and not setting.is_ahead(years[0]) else None
    titled = next((years for one in place.above if (years := years_in(one.tokens))), [])
    if len(titled) == 1 and 0 <= (setting.year or titled[0]) - titled[0] <= _OLDEST_TITLE:
        claim.year, claim.score = titled[0], claim.score - _YEAR_FROM_TITLE
    else:
        claim.assume_year(setting.year, setting.years_on(claim.unit.page))
        claim.score -= _YEAR_ASSUMED
    if sum(one.placed.cell.headers == cell.headers for one in place.row.values) > 1:
        claim.score -= _NO_HEADER
    return claim


def _words(tokens: Tokens, texts: list[Text]) -> str:
    source = next(one.text for one in texts if any(token is tokens[0] for token in one.tokens))
    return source[tokens[0].start : tokens[-1].end]
