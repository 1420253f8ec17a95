"""How surely a table's cell is the whole group's figure, by its label, headers and titles."""

from collections.abc import Sequence
from typing import NamedTuple

from esglean.figures.lexicon import Role
from esglean.figures.measures import COUNT, PERCENT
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
_FIRST_STRAY, _FURTHER_STRAY, _ASIDE = 0.35, 0.06, 0.12
_STRAY_ABOVE, _AGAINST_ABOVE = 0.06, 0.35
_NAMED_ABOVE = 0.1
_OTHER_BOUNDARY = 0.2
_AVERAGE = 0.08
_NEVER = frozenset(("target", "change", "comparing", "ratio"))
_IN_TITLES = frozenset(("linking", "split", "other_unit", "reference", "target", "change", "ratio"))
_IN_LABELS = frozenset(("linking",))
_NEAREST = 3  # titles that can lend a name


class Judgement(NamedTuple):
    """`boundary` holds the runs of words that say whose figure it is."""

    metric: Metric
    score: float
    boundary: list[Tokens]
    method: str | None
    is_stand_in: bool
    is_total: bool
    is_superseded: bool


def judge(
    metric: Metric, label: Tokens, headers: Sequence[Tokens], above: Sequence[Tokens]
) -> Judgement | None:
    """None if it is no figure of the metric at all. `above` is nearest first."""
    parts = [split_asides(one) for one in (label, *headers)]
    own = roles_in(token for one in (label, *headers) for token in one)
    firm = roles_in(token for main, _ in parts for token in before_role(main, "part", "without"))
    firm |= own & {*metric.methods.values()} if firm else own
    banned = _NEVER - {"ratio"} if metric.unit == PERCENT else _NEVER
    found = _naming(metric, own, above)
    if found is None or not banned.isdisjoint(own) or metric.never in firm:
        return None
    naming, lenders = found
    is_total = not own.isdisjoint(("total", "group", "company"))
    says_part = any(words in own for words in (*naming.name, *metric.methods.values()))
    has_words = any(token.kind == "word" and "unit" not in token.roles for token in label)
    odd = [strays(main, metric, _IN_LABELS) for main, _ in parts]
    if not says_part and (any(odd) or (has_words and not is_total and "unit" not in own)):
        return None
    score = _PLAIN + _TOTAL * ("total" in own) + _GROUP * ("group" in own)
    score -= _NAMED_ABOVE * bool(lenders) + _AVERAGE * ("average" in own)
    score -= _OTHER_BOUNDARY * ("other_boundary" in own) + _ASIDE * (metric.never in own)
    for words, (main, aside) in zip(odd, parts, strict=True):
        late = len(words) - len(strays(before_role(main, "part", "without"), metric, _IN_LABELS))
        if early := len(words) - late * bool(before_role(main, "part", "without")):
            score -= _FIRST_STRAY + _FURTHER_STRAY * (early - 1)
        elif late or strays(aside, metric, _IN_LABELS):
            score -= _ASIDE
    penalty, narrowing = _from_above(metric, above, lenders, is_total and not lenders)
    boundary = [_boundary(one, metric) for one in (label, *headers)]
    return Judgement(
        metric,
        score - penalty,
        [one for one in boundary if one] or [narrowing],
        next(filter(None, (method_in(one, metric) for one in (label, *headers, *above))), None),
        naming.is_stand_in,
        "total" in own,
        "original" in own,
    )


def _naming(metric: Metric, own: set[Role], above: Sequence[Tokens]) -> tuple[Naming, int] | None:
    """The name, and how many of the texts above it takes."""
    roles = set(own)
    for count in range(min(len(above), _NEAREST) + 1):
        if naming := naming_in(roles, metric):
            return naming, count
        if count < len(above):
            roles |= roles_in(above[count])
    return None


def _from_above(
    metric: Metric, above: Sequence[Tokens], lenders: int, is_total: bool
) -> tuple[float, Tokens]:
    """What the nearest titles take off, and the words in them that narrow it down."""
    penalty, narrowing = 0.0, list[Tokens]()
    is_bare = metric.unit in (COUNT, PERCENT)  # without a telling unit, only the titles tell
    titles = [one for one in above[: max(lenders, 2)] if any(t.kind == "word" for t in one)]
    for rank, title in enumerate(titles):
        words = before_role(title, "split")
        roles, odd = roles_in(words), strays(words, metric, _IN_TITLES)
        scopes = [
            one for one in words if one.text.startswith("scope") and metric.never in one.roles
        ]
        lends = rank < lenders
        is_against = metric.never in roles_in(t for t in words if lends or t not in scopes)
        is_against |= lends and not _NEVER.isdisjoint(roles - {"ratio"} if is_bare else roles)
        if is_against and (lends or (rank == 0 and (is_bare or not is_total))):
            penalty += _AGAINST_ABOVE if lends or is_bare else 2 * _STRAY_ABOVE
        elif "other_boundary" in roles and rank == 0:
            penalty += _OTHER_BOUNDARY
        elif odd and (lends or rank == 0):
            penalty += _STRAY_ABOVE * (min(len(odd), 4) if lends else 1 + is_bare - is_total / 2)
        if rank == 0 and (run := _boundary(words, metric)):
            is_named = not roles.isdisjoint(("group", "usual_boundary", "other_boundary"))
            narrowing += [run] if is_named else []
    return penalty, narrowing[0] if narrowing else []


def _boundary(tokens: Tokens, metric: Metric) -> Tokens:
    odd = strays(tokens, metric, _IN_TITLES)
    named = ("group", "company", "usual_boundary", "other_boundary")
    places = [at for at, one in enumerate(tokens) if one in odd or not one.roles.isdisjoint(named)]
    return tokens[places[0] : places[-1] + 1] if places else []
