"""A sentence cut around its numbers, so that each has the words that are about it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from esglean.figures.bases import is_rate
from esglean.figures.measures import COUNT, Measure, measure_after
from esglean.figures.naming import Tokens, naming_in, roles_in, split_asides, strays, years_in
from esglean.figures.tokens import Token
from esglean.taxonomy.metrics import Metric

_COMPARING = frozenset(("comparing", "change", "linking", "joining"))
_GOVERNORS = ("by", "arriving", "leaving", "comparing")
_ROUGHLY = frozenset(("about", "above"))
_LONGEST_SIDE = 24  # tokens
_MOST_NUMBERS = 40  # a text with more is a chart


class Quantity(NamedTuple):
    """The number is `tokens[place]`, and its unit ends before `tokens[end]`."""

    token: Token
    measure: Measure
    place: int
    end: int


@dataclass(frozen=True)
class Clause:
    """`year` stands with the number, and `start` is where it begins with its "about" or "over"."""

    quantity: Quantity
    before: Tokens
    after: Tokens
    words: Tokens
    year: int | None
    sentence_year: int | None
    governor: str | None
    start: int
    is_alone: bool

    def only_compares(self, metric: Metric) -> bool:
        """As the second number of "from 12 t in 2022 to 10 t in 2023" or "10 t (2022: 12)"."""
        words = [*self.before, *self.after]
        is_named = naming_in(roles_in(words), metric) or metric.never in roles_in(words)
        is_plain = not is_named and not strays(words, metric, _COMPARING)
        return is_plain and ("change" not in roles_in(words) or self.governor in _GOVERNORS[1:])


def quantities_in(tokens: Tokens) -> list[Quantity]:
    found = []
    for place, token in enumerate(tokens):
        is_number = token.kind == "number" or "number_word" in token.roles
        if is_number and not (place and "reference" in tokens[place - 1].roles):
            measure, end = measure_after(tokens, place)
            found.append(Quantity(token, measure, place, end))
    return found if len(found) <= _MOST_NUMBERS else []


def clauses_of(tokens: Tokens, quantities: list[Quantity], metric: Metric) -> Iterator[Clause]:
    """Numbers in other units part nothing: "fell by 5% to 10 t" is one clause."""
    rivals = [one for one in quantities if _could_be(one, metric)]
    names_follow = bool(rivals) and not roles_in(tokens[: rivals[0].place]) - _ROUGHLY
    taken = 0
    for number, quantity in enumerate(rivals):
        following = rivals[number + 1].place if number + 1 < len(rivals) else len(tokens)
        before = _last_clause(tokens[taken : quantity.place], number > 0)
        before = _after_other_numbers(before, metric)
        rest = tokens[quantity.end : following]
        after = _first_clause(rest, before, metric, is_last=following == len(tokens))
        runs_on = following < len(tokens) and len(after) == len(rest)
        is_named = naming_in(roles_in(before), metric) or metric.never in roles_in(before)
        if runs_on and not names_follow and (is_named or (after and after[-1].text == ":")):
            after = _tail(after)  # the rest names the next number
        elif runs_on and after and not after[-1].roles.isdisjoint(_GOVERNORS):
            after = after[:-1]
        taken = quantity.end + len(after)
        rough = before[-1:] if before and not before[-1].roles.isdisjoint(_ROUGHLY) else []
        lead = before[-1 - len(rough)] if len(before) > len(rough) else None
        years = years_in(after) or years_in(_bracketed(rest[len(after) :])) or _own_year(before)
        opening = _own_year(split_asides(tokens[: quantity.place])[0], is_last=False)
        yield Clause(
            quantity,
            before,
            after,
            [*before, *tokens[quantity.place + 1 : quantity.end], *after],
            years[0] if len(years) == 1 else None,
            opening[0] if opening else None,
            _governor(lead, before),
            rough[0].start if rough else quantity.token.start,
            len(quantities) == 1,
        )


def _could_be(quantity: Quantity, metric: Metric) -> bool:
    if quantity.token.kind == "word":  # "no fatalities", but not "one of our employees"
        return metric.unit == COUNT and metric.range[0] == 0 and not quantity.measure.unit
    if quantity.measure.unit:
        return quantity.measure.fits(metric)
    return metric.unit == COUNT or is_rate(metric.unit) or len(quantity.token.text) > 2


def _parts(token: Token) -> bool:
    return token.text in (";", "|") or "breaking" in token.roles


def _last_clause(tokens: Tokens, is_later: bool) -> Tokens:
    """After an earlier number, a comma or an "and" starts this one's words."""
    ends = [at for at, one in enumerate(tokens) if _parts(one)]
    if is_later and not ends:
        ends = [at for at, one in enumerate(tokens) if one.text == "," or "joining" in one.roles][
            :1
        ]
    return tokens[ends[-1] + 1 if ends else 0 :][-_LONGEST_SIDE:]


def _after_other_numbers(before: Tokens, metric: Metric) -> Tokens:
    """Call-outs that were run together: what follows the last number, if that names the metric."""
    for place in range(len(before) - 2, -1, -1):
        if before[place].kind == "number":
            rest = before[measure_after(before, place)[1] :]
            return rest if naming_in(roles_in(rest), metric) and before[-1].text == ":" else before
    return before


def _first_clause(tokens: Tokens, before: Tokens, metric: Metric, is_last: bool) -> Tokens:
    """A bracket that closes before the next number belongs to it, as "(market-based)" does."""
    for place, token in enumerate(tokens[:_LONGEST_SIDE]):
        is_open = token.text == "(" and not _bracketed(tokens[place:])
        is_stop = token.text == "," or (token.text == ":" and (is_last or place + 1 < len(tokens)))
        ends = is_stop or not token.roles.isdisjoint(("comparing", "part"))
        if "joining" in token.roles and _joins_places(tokens, place):
            continue
        if "joining" in token.roles and metric.never not in roles_in(tokens[place : place + 2]):
            is_named = naming_in(roles_in([*before, *tokens[:place]]), metric)
            ends = bool(is_named) or (not is_last and len(tokens) - place < _LONGEST_SIDE / 4)
        elif "joining" in token.roles:  # "women and men", but not "and Scope 2 was"
            ends = not is_last
        if is_open or ends or _parts(token):
            return tokens[:place]
    return tokens[:_LONGEST_SIDE]


def _joins_places(tokens: Tokens, at: int) -> bool:
    sides = tokens[at - 1 : at + 2 : 2] if at else []
    return len(sides) == 2 and all("place" in one.roles for one in sides)


def _bracketed(tokens: Tokens) -> Tokens:
    closes = (at for at, one in enumerate(tokens[:8]) if one.text == ")")
    return tokens[: next(closes, 0)] if tokens and tokens[0].text == "(" else []


def _tail(tokens: Tokens) -> Tokens:
    """The year or the bracket that directly follows a number."""
    if inside := _bracketed(tokens):
        return tokens[: len(inside) + 1]
    ends = (at for at, one in enumerate(tokens[:3]) if one.kind == "year" and at)
    return tokens[: next(ends, -1) + 1]


def _own_year(before: Tokens, is_last: bool = True) -> list[int]:
    """The last or the first, but not one that is only compared with: "fell from 2019 to 10 t"."""
    places = [place for place, one in enumerate(before) if one.kind == "year"]
    for place in reversed(places) if is_last else places:
        near = roles_in(before[max(place - 3, 0) : place + 2])
        is_other = not near.isdisjoint(("leaving", "comparing", "baseline"))
        if not is_other or (is_last and place >= len(before) - 2 and "arriving" not in near):
            return [int(before[place].amount)]
    return []


def _governor(lead: Token | None, before: Tokens) -> str | None:
    if "comparing" in roles_in(before[-4:]):
        return "comparing"
    return next((role for role in _GOVERNORS if lead and role in lead.roles), None)
