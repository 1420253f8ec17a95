"""Claims from sentences and call-outs. Each number is read with the words on either side of it."""

from collections.abc import Iterator
from typing import NamedTuple

from esglean.figures.claims import Claim, boxes_of
from esglean.figures.clauses import Clause, Quantity, clauses_of, quantities_in
from esglean.figures.measures import COUNT, PERCENT
from esglean.figures.naming import (
    Naming,
    Tokens,
    method_in,
    naming_in,
    roles_in,
    strays,
    years_in,
)
from esglean.figures.numbers import Number, read_number
from esglean.figures.setting import Setting
from esglean.report import Unit
from esglean.taxonomy.metrics import Metric

_PLAIN = 0.68  # a clause that has the metric's name and no more
_TOTAL, _SURE, _OWN_YEAR = 0.08, 0.08, 0.05
_NEAR_STRAY, _NEAR_NAME, _FAR_STRAY = 0.13, 0.25, 0.04
_NAMED_ELSEWHERE, _UNDER_A_TARGET, _OUTSIDER, _UNSURE_COUNT = 0.1, 0.25, 0.2, 0.12
_NEAR = 3  # words
_IN_PROSE = frozenset(("linking", "comparing", "change", "by", "joining", "breaking"))
_SHORT = 70  # characters of a call-out or a label


class _Reading(NamedTuple):
    naming: Naming
    score: float
    words: Tokens
    odd: Tokens


def prose_claims(unit: Unit, before: Unit | None, setting: Setting) -> Iterator[Claim]:
    """`before` is the lead-in or the short line above, which may name what the unit counts."""
    tokens = setting.tokens(unit.text)
    title = setting.tokens(before.text) if before else []
    quantities = quantities_in(tokens) if "respectively" not in unit.text else []
    roles = roles_in((*tokens, *title)) if quantities else set()
    for metric in setting.lexicon.metrics:
        if not naming_in(roles, metric):
            continue
        earlier: tuple[_Reading, Quantity, Claim] | None = None
        for clause in clauses_of(tokens, quantities, metric):
            quantity, method = clause.quantity, method_in(clause.words, metric)
            if earlier and clause.only_compares(metric):
                reading = earlier[0]
                method = method or earlier[2].method
                if quantity.measure.unit is None:
                    quantity = quantity._replace(measure=earlier[1].measure)
                if clause.year is None and method == earlier[2].method:
                    continue
            else:
                earlier = None
                found = _read(clause, tokens, title, unit, metric, setting)
                if found is None:
                    continue
                reading = found
            claim = _claim(unit, clause, quantity, reading, metric, setting)
            if claim is not None:
                claim.method = method or method_in(title, metric)
                earlier = reading, quantity, claim
                if clause.year or clause.governor not in ("leaving", "comparing"):
                    yield claim


def _read(
    clause: Clause, tokens: Tokens, title: Tokens, unit: Unit, metric: Metric, setting: Setting
) -> _Reading | None:
    quantity = clause.quantity
    if not (quantity.measure.fits(metric) or (metric.unit == COUNT and not quantity.measure.unit)):
        return None
    words, score = clause.words, _PLAIN
    own = roles_in(words)
    naming = naming_in(own, metric)
    if naming is None:
        score -= _NAMED_ELSEWHERE
        naming = naming_in(roles_in(tokens), metric, own) if metric.unit == PERCENT else None
    if naming is None and len(unit.text) < _SHORT and clause.is_alone:
        words = [*title, *words]
        naming = naming_in(own := roles_in(words), metric)
    if naming is None or metric.never in own or _is_no_level(clause, own, tokens, metric, setting):
        return None
    odd = strays(words, metric, _IN_PROSE)
    places = [at for at, one in enumerate(words) if not one.roles.isdisjoint(naming.name)]
    places.append(sum(one.start < quantity.token.start for one in words))
    near = words[max(min(places) - _NEAR, 0) : max(places) + _NEAR + 1]
    if metric.unit == COUNT and not _is_counted(clause, naming, metric):
        return None
    for token in odd:
        is_name = token.is_capital and not unit.text.isupper() and not unit.text.istitle()
        score -= _FAR_STRAY if token not in near else _NEAR_NAME if is_name else _NEAR_STRAY
    score += _TOTAL * (not own.isdisjoint(("total", "group"))) + _OWN_YEAR * bool(clause.year)
    if metric.sure_with:
        score += _SURE if metric.sure_with in own else -_UNSURE_COUNT
    score -= _OUTSIDER * (not own.isdisjoint(("outsider", "other_boundary")))
    heading = setting.tokens(unit.section[-1]) if unit.section else []
    if "target" in roles_in((*title, *tokens)) or (
        "target" in roles_in(heading) and not clause.year
    ):
        score -= _UNDER_A_TARGET
    return _Reading(naming, score, words, [one for one in odd if one in near and one in tokens])


def _is_no_level(
    clause: Clause, own: set[object], tokens: Tokens, metric: Metric, setting: Setting
) -> bool:
    """A target, an intensity or a change."""
    before = tokens[: clause.quantity.place]
    is_ahead = any(year > (setting.year or year) + 1 for year in years_in(clause.words))
    is_change = "change" in own and clause.governor not in ("arriving", "leaving")
    is_ratio = clause.quantity.measure.is_ratio or ("ratio" in own and metric.unit != PERCENT)
    is_aim = "target" in own or ("target" in roles_in(before) and not clause.year)
    return is_ahead or is_change or is_ratio or is_aim or clause.governor == "by"


def _is_counted(clause: Clause, naming: Naming, metric: Metric) -> bool:
    """The number counts what the name says, and not the countries that they work in."""
    after = [one for one in clause.after if one.kind == "word"]
    for place, token in enumerate(after[:4]):
        if not token.roles.isdisjoint(naming.name):
            return not any(one.text in ("of", "in", "to", "for", "de") for one in after[:place])
    if clause.quantity.token.kind == "word" or (after and strays(after[:1], metric, _IN_PROSE)):
        return False
    places = [at for at, one in enumerate(clause.before) if not one.roles.isdisjoint(naming.name)]
    return bool(places) and not strays(clause.before[places[-1] :], metric, _IN_PROSE)


def _claim(
    unit: Unit,
    clause: Clause,
    quantity: Quantity,
    reading: _Reading,
    metric: Metric,
    setting: Setting,
) -> Claim | None:
    token, own = quantity.token, clause.quantity.measure
    is_word = token.kind == "word"
    number = Number(token.amount, 1) if is_word else read_number(token.text, setting.convention)
    year = clause.year or clause.sentence_year or setting.year
    if number is None or (year or 0) > (setting.year or year or 0) + 1:
        return None
    span = token.start, token.end
    roles = roles_in(clause.before)
    claim = Claim(
        metric=metric,
        year=year,
        score=reading.score,
        unit=unit,
        span=span,
        boxes=boxes_of(unit, span),
        printed=unit.text[clause.start : max(own.end, token.end)],
        boundary=unit.text[reading.odd[0].start : reading.odd[-1].end] if reading.odd else None,
        is_stand_in=reading.naming.is_stand_in,
        is_rough=clause.start < token.start,
        is_superseded="original" in roles,
    )
    if not (clause.year or clause.sentence_year):
        claim.flag("year_assumed", "No year stands with it, so it has the report's.")
    claim.measure(number, quantity.measure)
    return claim
