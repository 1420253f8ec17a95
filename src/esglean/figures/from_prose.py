"""Claims from sentences and call-outs. Each number is read with the words on either side of it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from esglean.figures.bases import is_rate
from esglean.figures.claims import Claim, boxes_of
from esglean.figures.clauses import Clause, Quantity, clauses_of, quantities_in
from esglean.figures.lexicon import Role, fold
from esglean.figures.measures import COUNT, PERCENT, Measure, is_bare, is_share, measure_in
from esglean.figures.naming import Naming, Tokens, method_in, naming_in, roles_in, strays, years_in
from esglean.figures.numbers import Number, read_number
from esglean.figures.prose_texts import SHORT, Prose
from esglean.figures.setting import Setting, Text
from esglean.taxonomy.metrics import Metric

_PLAIN = 0.68  # a clause that has the metric's name and no more
_TOTAL, _SURE, _OWN_YEAR = 0.08, 0.08, 0.05
_NARROWER, _NEAR_NAME, _NEAR_STRAY, _FAR_STRAY = 0.3, 0.22, 0.11, 0.04
_NAMED_ELSEWHERE, _UNDER_A_TARGET, _OUTSIDER, _UNSURE_COUNT = 0.08, 0.25, 0.2, 0.1
_UNSURE_WHOLE = 0.15  # a bare 100% is more often a target than a result
_NEAR = 3  # words
_IN_PROSE = frozenset(("linking", "comparing", "change", "by", "joining", "breaking"))


class _Passage(NamedTuple):
    prose: Prose
    text: Text
    title: Text
    setting: Setting


class _Reading(NamedTuple):
    naming: Naming
    score: float
    boundary: str | None
    year: int | None


def prose_claims(prose: Prose, setting: Setting) -> Iterator[Claim]:
    folded = fold(prose.text)
    lender = prose.heading if "total" in folded else ""  # see `_named_by_heading`
    if not setting.clues.could_name(f"{folded} {fold(prose.title)} {fold(lender)}"):
        return
    passage = _Passage(prose, setting.cut(prose.text), setting.cut(prose.title), setting)
    roles = passage.text.roles | passage.title.roles
    with_lent = roles | setting.cut(lender).roles
    metrics = [one for one in setting.lexicon.metrics if naming_in(with_lent, one)]
    if metrics and "respectively" not in roles:
        quantities = quantities_in(passage.text.tokens)
        for metric in metrics:
            yield from _claims(passage, quantities, metric)


def _claims(passage: _Passage, quantities: list[Quantity], metric: Metric) -> Iterator[Claim]:
    earlier: tuple[_Reading, Measure, str | None] | None = None
    last_year = None
    for clause in clauses_of(passage.text.tokens, quantities, metric):
        measure, method = clause.quantity.measure, method_in(clause.words, metric)
        if is_rate(metric.unit) and not measure.unit:  # "0.4 injuries per million hours"
            measure = measure_in([one for one in clause.words if "base" in one.roles], metric)
            is_a_mark = clause.quantity.place == 0 and clause.quantity.token.text.isdigit()
            if is_a_mark or (measure.unit and not measure.fits(metric)):
                continue
        if earlier and clause.only_compares(metric):
            reading, method = earlier[0], method or earlier[2]
            measure = measure if measure.unit else earlier[1]
            if clause.year is None and "last_year" in roles_in(clause.before) and last_year:
                clause = replace(clause, year=last_year - 1)
            if clause.year is None and method == earlier[2]:
                continue
        elif found := _read(clause, passage, metric):
            reading = found
            method = method or method_in(passage.title.tokens, metric)
        else:
            earlier = None
            continue
        earlier = reading, measure, method
        is_dated = clause.year or clause.governor not in ("leaving", "comparing")
        if is_dated and (claim := _claim(clause, measure, reading, passage, metric)):
            claim.method, last_year = method, claim.year
            yield claim


def _read(clause: Clause, passage: _Passage, metric: Metric) -> _Reading | None:
    measure = clause.quantity.measure
    is_counted = not measure.unit and (metric.unit == COUNT or is_rate(metric.unit))
    if not (measure.fits(metric) or is_counted):
        return None
    words, score, year = clause.words, _PLAIN, None
    own = roles_in(words)
    naming = naming_in(own, metric)
    if naming is None:
        score -= 0 if passage.prose.cell else _NAMED_ELSEWHERE
        naming = naming_in(passage.text.roles, metric, own) if metric.unit == PERCENT else None
    is_brief = passage.prose.cell or (len(passage.text.text) < SHORT and clause.is_alone)
    if naming is None and is_brief:
        words = [*passage.title.tokens, *words]
        naming = naming_in(own := roles_in(words), metric)
    if is_brief and len(years := years_in(passage.title.tokens)) == 1:
        year = years[0]
    if (naming := naming or _named_by_heading(clause, passage, metric)) is None:
        return None
    is_ours = metric.unit == COUNT and _is_all_of_ours(clause, naming)
    if not is_ours and (metric.never in own or _is_no_level(clause, own, passage, metric)):
        return None
    if (metric.unit == COUNT or is_counted) and not _is_counted(clause, naming, passage, metric):
        return None
    cost, boundary = _narrowing(clause, words, naming, passage, metric)
    score += (
        _TOTAL * (not own.isdisjoint(("total", "group"))) + _OWN_YEAR * bool(clause.year) - cost
    )
    if metric.sure_with:
        # So small a count is more often a page's number or a team's size.
        is_few = metric.unit == COUNT and len(clause.quantity.token.text) < 4
        is_sure = metric.sure_with in (own if metric.unit == COUNT else passage.text.roles)
        score += _SURE if is_sure else -_UNSURE_COUNT * (1 + 2 * is_few)
    is_unlinked = own.isdisjoint(("linking", "arriving")) and not clause.year
    score -= _UNSURE_WHOLE * (is_unlinked and clause.quantity.token.text == "100")
    score -= _OUTSIDER * (not own.isdisjoint(("outsider", "other_boundary")))
    if is_ours:
        score, boundary = max(score, _PLAIN - _FAR_STRAY), None
    heading = passage.setting.cut(passage.prose.heading)
    nearby = passage.text.roles | passage.title.roles | (set() if clause.year else heading.roles)
    return _Reading(naming, score - _UNDER_A_TARGET * ("target" in nearby), boundary, year)


def _named_by_heading(clause: Clause, passage: _Passage, metric: Metric) -> Naming | None:
    """As "total usage was 9 m3" is under "Water". Only a telling unit makes that safe."""
    own, heading = roles_in(clause.before), passage.setting.cut(passage.prose.heading)
    if is_bare(metric) or "total" not in own or metric.never in heading.roles:
        return None
    if metric.narrower in heading.roles or metric.never in passage.text.roles:
        return None
    naming = naming_in(own | heading.roles, metric)
    # "Total" alone says too little: some word must be the metric's, as "usage" is.
    telling = roles_in(one for one in clause.before if one.roles.isdisjoint(("total", "filler")))
    return naming if naming and not telling.isdisjoint(naming.name) else None


def _is_all_of_ours(clause: Clause, naming: Naming) -> bool:
    """As in "our 30,000 employees", whatever the sentence goes on to say of them."""
    before = [one for one in clause.before if one.start < clause.start]
    after = clause.after[:4]
    is_many = len(clause.quantity.token.text) > 3
    is_ours = is_many and bool(before) and "possessive" in before[-1].roles
    is_named = bool(after) and not after[0].roles.isdisjoint(naming.name)
    return is_ours and is_named and not any(one.is_capital or one.text == "in" for one in after)


def _narrowing(
    clause: Clause, words: Tokens, naming: Naming, passage: _Passage, metric: Metric
) -> tuple[float, str | None]:
    """What the other words cost, and those of them that name a boundary."""
    places = [at for at, one in enumerate(words) if not one.roles.isdisjoint(naming.name)]
    places.append(len(words) - len(clause.after) - 1)
    first, last = min(places) - _NEAR, max(places) + _NEAR
    odd, text = strays(words, metric, _IN_PROSE), passage.text.text
    has_names = not text.isupper() and not text.istitle()
    cost, named = 0.0, []
    for at, token in enumerate(words):
        if token not in odd:
            continue
        way = words[min(at, max(places)) : max(at, min(places))]
        is_parted = not min(places) < at < max(places) and any(one.text in ",(" for one in way)
        is_near = first <= at <= last and not is_parted
        if is_parted and at < min(places) and (at < first or not token.is_capital):
            cost += _FAR_STRAY / 4
            continue
        if _widens(words, at):
            pass
        elif "place" in token.roles or metric.narrower in token.roles:
            cost += _NARROWER if is_near else _NEAR_STRAY
        elif token.is_capital and has_names:
            cost += _NEAR_NAME if is_near else _NEAR_STRAY
        else:
            cost += _NEAR_STRAY if is_near else _FAR_STRAY
            if "other_boundary" not in token.roles:
                continue
        named += [text[token.start : token.end]] if token in passage.text.tokens else []
    return cost, " ".join(named) or None


def _widens(words: Tokens, at: int) -> bool:
    """The second name of "UK and Ireland" makes the boundary no narrower."""
    is_joined = at > 1 and "joining" in words[at - 1].roles and "place" in words[at - 2].roles
    return is_joined and words[at].is_capital


def _is_no_level(clause: Clause, own: set[Role], passage: _Passage, metric: Metric) -> bool:
    """A target, an intensity or a change."""
    before = passage.text.tokens[: clause.quantity.place]
    is_ahead = any(map(passage.setting.is_ahead, years_in(clause.words)))
    is_level = clause.governor in ("arriving", "leaving") and "saving" not in own
    is_sum = "linking" in roles_in(clause.before[-3:])  # "the cut amounted to"
    is_change = "change" in (roles_in(clause.after) if is_level and not is_sum else own)
    is_ratio = clause.quantity.measure.is_ratio or ("ratio" in own and not is_share(metric))
    is_aim = "target" in own or ("target" in roles_in(before) and not clause.year)
    tokens = passage.text.tokens
    is_aim |= next(("imperative" in one.roles for one in tokens if one.kind != "mark"), False)
    is_aim |= any(
        "by" in one.roles and year.kind == "year" and year.amount > (passage.setting.year or 0)
        for one, year in pairwise(tokens)
    )
    is_signed = bool(before) and before[-1].text in "+-" and before[-1].end == clause.start
    return is_ahead or is_change or is_ratio or is_aim or is_signed or clause.governor == "by"


def _is_counted(clause: Clause, naming: Naming, passage: _Passage, metric: Metric) -> bool:
    """The number counts what the name says, and not the countries that they work in."""
    if passage.prose.unit.role == "heading" and len(clause.quantity.token.text) < 4:
        return False  # a chapter's number
    after = [one for one in clause.after if one.kind == "word"]
    for place, token in enumerate(after[:4]):
        if not token.roles.isdisjoint(naming.name):
            return not any(one.text in ("of", "in", "to", "for", "de") for one in after[:place])
    if clause.quantity.token.kind == "word" or (after and strays(after[:1], metric, _IN_PROSE)):
        return False
    places = [at for at, one in enumerate(clause.before) if not one.roles.isdisjoint(naming.name)]
    return bool(places) and not strays(clause.before[places[-1] :], metric, _IN_PROSE)


def _claim(
    clause: Clause, measure: Measure, reading: _Reading, passage: _Passage, metric: Metric
) -> Claim | None:
    token, (unit, text, offset, _, cell), setting = clause.quantity.token, passage[0], passage[3]
    is_word = token.kind == "word"
    number = Number(token.amount, 1) if is_word else read_number(token.text, setting.convention)
    year = clause.year or clause.sentence_year or reading.year
    if number is None or (year and setting.is_ahead(year)):
        return None
    span = offset + token.start, offset + token.end
    claim = Claim(
        metric=metric,
        year=year,
        score=reading.score,
        unit=unit,
        span=span,
        boxes=boxes_of(unit, span, cell),
        printed=text[clause.start : max(clause.quantity.measure.end, token.end)],
        boundary=reading.boundary,
        is_stand_in=reading.naming.is_stand_in,
        is_rough=clause.start < token.start,
        is_superseded="original" in roles_in(passage.text.tokens[: clause.quantity.place]),
    )
    if not year and "this_year" in passage.text.roles:
        claim.year = setting.year
    elif not year:
        claim.assume_year(setting.year, setting.years_on(unit.page))
    if measure.unit and "base" in measure.unit.roles:
        claim.printed = f"{text[clause.start : token.end]} {text[measure.start : measure.end]}"
    claim.measure(number, measure)
    return claim
