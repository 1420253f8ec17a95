"""Whether some words name a metric, and which of them narrow it down to something else."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from esglean.figures.bases import is_rate
from esglean.figures.lexicon import Role
from esglean.figures.tokens import Token
from esglean.taxonomy.metrics import Metric, Name

Tokens = Sequence[Token]

_HARMLESS = frozenset(
    "filler total group company unit scale short_scale about above part usual_boundary average "
    "per_year restated original baseline arriving leaving".split()
)


class Naming(NamedTuple):
    name: Name
    is_stand_in: bool


def roles_in(tokens: Iterable[Token]) -> set[Role]:
    roles: set[Role] = set()
    for token in tokens:
        roles |= token.roles
    return roles


def naming_in(roles: set[Role], metric: Metric, own: set[Role] | None = None) -> Naming | None:
    """The first name whose parts are all there. With `own`, its first part must be among those."""
    for names, is_stand_in in ((metric.names, False), (metric.stand_ins, True)):
        for name in names:
            if (own is None or name[0] in own) and roles.issuperset(name):
                return Naming(name, is_stand_in or _stands_in(roles, metric))
    return None


def _stands_in(roles: set[Role], metric: Metric) -> bool:
    """As in "employees (FTE)": a stand-in of one word qualifies the name beside it."""
    return metric.unit == "count" and any(roles.issuperset(one) for one in metric.stand_ins)


def strays(tokens: Tokens, metric: Metric, harmless: frozenset[str] = frozenset()) -> list[Token]:
    """The words that neither belong to the metric nor leave it as it is."""
    own = _allowed(metric, harmless)
    return [one for one in tokens if one.kind == "word" and own.isdisjoint(one.roles)]


@lru_cache(maxsize=1024)
def _allowed(metric: Metric, harmless: frozenset[str]) -> frozenset[Role]:
    parts = [words for name in metric.names + metric.stand_ins for words in name]
    of_rates = ["ratio"] if is_rate(metric.unit) else []
    return _HARMLESS.union(harmless, parts, of_rates, [metric.also, metric.sure_with])


def method_in(tokens: Tokens, metric: Metric) -> str | None:
    """The one method that is named, if only one is."""
    roles = roles_in(tokens)
    named = [method for method, words in metric.methods.items() if words in roles]
    return named[0] if len(named) == 1 else None


def before_role(tokens: Tokens, *roles: str) -> Tokens:
    """Up to the first word with one of the roles."""
    ends = (place for place, one in enumerate(tokens) if not one.roles.isdisjoint(roles))
    return tokens[: next(ends, len(tokens))]


def split_asides(tokens: Tokens) -> tuple[list[Token], list[Token]]:
    """A label's main words, and those in brackets or after "including" or "excluding"."""
    main: list[Token] = []
    asides: list[Token] = []
    depth, in_tail = 0, False
    for token in tokens:
        depth += token.text == "("
        if not depth and not token.roles.isdisjoint(("part", "without")):
            in_tail |= any(one.kind == "word" and "filler" not in one.roles for one in main[:4])
        if token.text.startswith("scope") and depth:
            main.append(token)
        else:
            (asides if depth or in_tail else main).append(token)
        depth = max(depth - (token.text == ")"), 0)
    return main, asides


def years_in(tokens: Tokens) -> list[int]:
    return list(dict.fromkeys(int(one.amount) for one in tokens if one.kind == "year"))
