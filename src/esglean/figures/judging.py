"""How surely a table's cell is the whole group's figure, by its label, headers and titles."""

from collections.abc import Sequence
from typing import NamedTuple

from esglean.figures.lexicon import Role
from esglean.figures.measures import COUNT, is_bare, is_share
from esglean.figures.naming import (
    Naming,
    Tokens,
    before_role,
    method_in,
    naming_in,
    roles_in,
    split_asides,
    strays,
)
from esglean.taxonomy.metrics import Metric

_PLAIN = 0.8  # a label that is the metric's name and no more
_TOTAL, _GROUP = 0.08, 0.05
_NARROWER, _A_NAME, _UNKNOWN, _FURTHER, _ASIDE = 0.42, 0.34, 0.24, 0.06, 0.1
_STRAY_ABOVE, _AGAINST_ABOVE = 0.06, 0.35
_NAMED_ABOVE = 0.1
_OTHER_BOUNDARY = 0.2
_AVERAGE = 0.08
_NEVER = frozenset(("target", "change", "comparing", "ratio"))
_IN_TITLES = frozenset(("linking", "split", "other_unit", "reference", "target", "change", "ratio"))
_IN_LABELS = frozenset(("linking",))
_BOUNDING = ("place", "other_boundary")
_LONGEST_BOUNDARY = 7  # words
_LONG_ASIDE = 16  # tokens; a longer one explains, and qualifies nothing
_FURTHEST = 6
_NEAREST = 3  # titles that can lend a name


class Judgement(NamedTuple):
    """`boundary` holds the runs of words that say whose figure it is."""

    metric: Metric
    score: float
    boundary: list[Tokens]
    method: str | None
    is_stand_in: bool
    is_narrowed: bool
    is_superseded: bool


def judge(
    metric: Metric, label: Tokens, headers: Sequence[Tokens], above: Sequence[Tokens]
) -> Judgement | None:
    """None if it is no figure of the metric at all. `above` is nearest first."""
    parts = [split_asides(one) for one in (label, *headers)]
    own = roles_in(token for one in (label, *headers) for token in one)
    firm = roles_in(token for main, _ in parts for token in main)
    unqualified = firm.union(*(roles_in(_without_tail(aside)) for _, aside in parts))
    found = _naming(metric, unqualified, above)
    if found is None or any(rules_out(one, metric) for one in (label, *headers)):
        return None
    naming, lenders = found
    is_total = not own.isdisjoint(("total", "group", "company"))
    says_part = any(words in own for words in (*naming.name, *metric.methods.values()))
    odd = [strays(main, metric, _IN_LABELS) for main, _ in parts]
    if not says_part and (any(odd) or not (is_total or _is_blank(label))):
        return None
    score = _PLAIN + _TOTAL * ("total" in own) + _GROUP * ("group" in own)
    score -= _NAMED_ABOVE * bool(lenders) + _AVERAGE * ("average" in own)
    score -= _OTHER_BOUNDARY * any(_has_other_boundary(one, metric) for one in (label, *headers))
    for words, (main, aside) in zip(odd, parts, strict=True):
        score -= _cost(words, main, metric) + _aside_cost(aside, metric)
    score -= _from_above(metric, above, lenders, "total" in roles_in(label) and not lenders)
    boundary = [_boundary(one, metric) for one in (label, *headers)]
    return Judgement(
        metric,
        score,
        [one for one in boundary if one] or [_boundary_above(metric, above, lenders)],
        next(filter(None, (method_in(one, metric) for one in (label, *headers, *above))), None),
        naming.is_stand_in,
        "group" not in own and (any(odd) or (not is_total and _is_a_part(metric, above))),
        "original" in own,
    )


def rules_out(words: Tokens, metric: Metric) -> bool:
    """As a label or a header does that speaks of a target, a change, a ratio or another thing."""
    main, aside = split_asides(words)
    roles = roles_in(main)
    banned = _NEVER - {"ratio"} if is_share(metric) else _NEVER
    brief = _without_tail(aside) if len(aside) < _LONG_ASIDE else []
    return metric.never in roles or not banned.isdisjoint(roles | roles_in(brief))


def _is_a_part(metric: Metric, above: Sequence[Tokens]) -> bool:
    nearest = before_role(above[0], "split") if above else []
    is_whole = not roles_in(nearest).isdisjoint(("total", "group", "usual_boundary"))
    return not is_whole and bool(strays(nearest, metric, _IN_TITLES))


def _is_blank(label: Tokens) -> bool:
    """As the row of a year is, in a table whose title names the metric."""
    return all(one.kind != "word" or "unit" in one.roles for one in label)


def _without_tail(aside: Tokens) -> Tokens:
    """What a label includes or leaves out does not name it."""
    return before_role(aside, "part", "without")


def _cost(odd: Tokens, words: Tokens, metric: Metric) -> float:
    if not odd:
        return 0
    if any(metric.narrower in one.roles or "place" in one.roles for one in odd):
        return _NARROWER + _FURTHER * (len(odd) - 1)
    if metric.unit == COUNT and metric.sure_with and metric.sure_with not in roles_in(words):
        return _NARROWER  # as in "employee benefits"
    is_titled = all(one.is_capital for one in words[1:] if one.kind == "word" and len(one.text) > 4)
    is_name = any(one.is_capital for one in odd) and (not is_titled or len(odd) == len(words))
    is_name |= bool(metric.unit == COUNT and metric.sure_with)
    return (_A_NAME if is_name else _UNKNOWN) + _FURTHER * (len(odd) - 1)


def _aside_cost(aside: Tokens, metric: Metric) -> float:
    """What a label includes costs least. A bare name in brackets says whose figure it is."""
    bare = roles_in(_without_tail(aside))
    if metric.never in bare or "place" in bare or (metric.narrower in bare and len(aside) < 6):
        return _A_NAME
    if not strays(aside, metric, _IN_LABELS):
        return 0
    roles = roles_in(aside)
    return _FURTHER if "part" in roles and "without" not in roles else _ASIDE


def _naming(metric: Metric, own: set[Role], above: Sequence[Tokens]) -> tuple[Naming, int] | None:
    """The name, and how many of the texts above it takes."""
    roles = set(own)
    for count in range(min(len(above), _NEAREST) + 1):
        if naming := naming_in(roles, metric):
            scoped = (at for at, one in enumerate(above[:_NEAREST], 1) if _scopes(one))
            return naming, max(count, next(scoped, 0)) if count and metric.methods else count
        if count < len(above):
            roles |= roles_in(above[count])
    return None


def _scopes(tokens: Tokens) -> Tokens:
    return [one for one in tokens if one.text.startswith("scope")]


def _unscoped(tokens: Tokens) -> Tokens:
    return [one for one in tokens if not one.text.startswith("scope")]


def _from_above(metric: Metric, above: Sequence[Tokens], lenders: int, is_total: bool) -> float:
    """What the titles take off."""
    penalty = 0.0
    for title, lends in _weighed(above, lenders):
        words = before_role(title, "split")
        penalty += _lender_cost(words, metric) if lends else _title_cost(words, metric, is_total)
        penalty += _ASIDE * ("place" in roles_in(title[len(words) :]))  # as in "by region"
    further = roles_in(token for title in above[:_FURTHEST] for token in _unscoped(title))
    if metric.never in further and penalty < _STRAY_ABOVE * 2 and not is_total:
        penalty += _STRAY_ABOVE * (1 + bool(lenders))
    return penalty


def _weighed(above: Sequence[Tokens], lenders: int) -> list[tuple[Tokens, bool]]:
    """The titles that lend the name, or else the nearest with a word, and whether each lends."""
    worded = [at for at, one in enumerate(above) if any(t.kind == "word" for t in one)]
    return [(above[at], at < lenders) for at in worded if at < lenders or at == worded[0]]


def _lender_cost(words: Tokens, metric: Metric) -> float:
    """Of a title that is part of the name, and so is judged almost as a label is."""
    roles, odd, bare = roles_in(words), strays(words, metric, _IN_TITLES), is_bare(metric)
    if (
        metric.never in roles
        or ("ratio" in roles and not bare)
        or (metric.narrower in roles and len(odd) < 4)
        or ("target" in roles and len(words) < 8)
    ):
        return _AGAINST_ABOVE
    if _has_other_boundary(words, metric) or "place" in roles or metric.narrower in roles:
        return _OTHER_BOUNDARY
    return _STRAY_ABOVE * (min(len(odd), 3) * (1 + bare / 2))


def _title_cost(words: Tokens, metric: Metric, is_total: bool) -> float:
    """Of a title over a label that has the whole name. It may head other scopes too."""
    roles, bare = roles_in(_unscoped(words)), is_bare(metric)
    if metric.never in roles:
        return _AGAINST_ABOVE if bare and not is_total else _STRAY_ABOVE
    if _has_other_boundary(words, metric) or "place" in roles:
        return _OTHER_BOUNDARY
    return _STRAY_ABOVE * (1 + bare - is_total / 2) if strays(words, metric, _IN_TITLES) else 0


def _boundary_above(metric: Metric, above: Sequence[Tokens], lenders: int) -> Tokens:
    """The words of the nearest title that says whose figure it is."""
    for title, _ in _weighed(above, lenders):
        words = before_role(title, "split")
        is_bounding = not roles_in(words).isdisjoint(("group", "usual_boundary", *_BOUNDING))
        if is_bounding and 0 < len(run := _boundary(words, metric)) <= _LONGEST_BOUNDARY:
            return run
    return []


def _has_other_boundary(tokens: Tokens, metric: Metric) -> bool:
    return any("other_boundary" in one.roles and metric.also not in one.roles for one in tokens)


def _boundary(tokens: Tokens, metric: Metric) -> Tokens:
    """From the first word to the last that says whose figure it is, or of which part."""
    odd = strays(tokens, metric, _IN_TITLES)
    places = [
        at
        for at, one in enumerate(tokens)
        if not one.roles.isdisjoint(("group", "company", "usual_boundary"))
        or (one in odd and (one.is_capital or not at or one.roles & {*_BOUNDING, metric.narrower}))
    ]
    return tokens[places[0] : places[-1] + 1] if places else []
