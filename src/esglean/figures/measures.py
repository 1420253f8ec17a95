"""The unit and the scale that a number is printed in."""

from collections.abc import Iterable
from typing import NamedTuple

from esglean.figures.bases import is_rate
from esglean.figures.naming import Tokens
from esglean.figures.tokens import Token
from esglean.taxonomy.metrics import Metric

COUNT, PERCENT = "count", "percent"
_AFTER_A_UNIT = frozenset(("co2", "of", "de", "d", "-", "equivalent", "equivalents", "eq", "e"))


class Measure(NamedTuple):
    """What one text says of its numbers. `unit` is None if it names none.

    It `weighs_gas` if CO2 follows the unit.
    """

    unit: Token | None = None
    scale: float = 1
    is_ratio: bool = False
    start: int = 0
    end: int = 0
    weighs_gas: bool = False

    def fits(self, metric: Metric) -> bool:
        """A tonne can be of water or of waste, but a tonne of CO2 cannot."""
        may_be_gas = metric.topic in (None, "ghg") or "co2" in metric.unit.lower()
        is_other_matter = self.weighs_gas and not may_be_gas
        return self.unit is not None and metric.unit in self.unit.factors and not is_other_matter


def is_share(metric: Metric) -> bool:
    """A percentage or a rate, whose parts do not add up to it and may be larger."""
    return metric.unit == PERCENT or is_rate(metric.unit)


def is_bare(metric: Metric) -> bool:
    """Whether its unit tells nothing of what is measured."""
    return metric.unit == COUNT or is_share(metric)


def is_unit(token: Token) -> bool:
    return "unit" in token.roles or "other_unit" in token.roles


def measure_after(tokens: Tokens, place: int) -> tuple[Measure, int]:
    """Of the number at `place`, and the place of the first token after it."""
    scale, end, unit = 1.0, place + 1, None
    for step, token in enumerate(tokens[place + 1 : place + 7], place + 1):
        if _is_scale(tokens, step):
            scale, end = scale * token.amount, step + 1
        elif is_unit(token) and token.text not in ("share", "proportion", "percentage"):
            unit, end = token, step + 1
            break
        elif token.text not in ("of", "de", "d", "metric", "+", "-") or step > end:
            break
    if place and "other_unit" in tokens[place - 1].roles and tokens[place - 1].text in "$€£¥":
        unit = tokens[place - 1]
    if unit:
        end = _end_of_unit(tokens, end)
    start = tokens[place + 1].start if end > place + 1 else tokens[place].end
    is_ratio, weighs_gas = _divides(tokens, end), _has_gas(tokens[place:end])
    return Measure(unit, scale, is_ratio, start, tokens[end - 1].end, weighs_gas), end


def measure_in(tokens: Tokens, metric: Metric) -> Measure:
    """Of a label or a header. Of several units, the one that suits the metric."""
    places = [place for place, token in enumerate(tokens) if _names_unit(tokens, place)]
    suitable = (place for place in places if metric.unit in tokens[place].factors)
    at = next(suitable, places[0] if places else None)
    end = len(tokens) if at is None else _end_of_unit(tokens, at + 1)
    is_ratio = at is not None and any(_divides(tokens, p) for p in (end, at - 1) if p >= 0)
    scales = [place for place in range(len(tokens)) if _is_scale(tokens, place)]
    if at is not None:
        scales = [place for place in scales if at - 3 <= place <= end + 2]
    if is_ratio:
        scales = [place for place in scales if place < end]
    shown = [tokens[place] for place in scales] + ([] if at is None else list(tokens[at:end]))
    scale = 1.0
    for place in scales:
        scale *= tokens[place].amount
    return Measure(
        None if at is None else tokens[at],
        scale,
        is_ratio,
        min((token.start for token in shown), default=0),
        max((token.end for token in shown), default=0),
        _has_gas(shown),
    )


def says_only_measure(tokens: Iterable[Token]) -> bool:
    words = [one for one in tokens if one.kind != "mark" and one.text not in _AFTER_A_UNIT]
    return any(map(is_unit, words)) and all(
        is_unit(one) or not one.roles.isdisjoint(("scale", "short_scale", "filler"))
        for one in words
    )


def _names_unit(tokens: Tokens, place: int) -> bool:
    """One letter is a unit only on its own or in brackets: l'eau has no litres."""
    token = tokens[place]
    if not is_unit(token) or len(token.text) > 1 or token.text in "%$€£¥吨":
        return is_unit(token)
    following = tokens[place + 1] if place + 1 < len(tokens) else None
    if not token.text.isascii() and place and tokens[place - 1].end == token.start:
        return tokens[place - 1].kind == "mark" or "scale" in tokens[place - 1].roles
    if place and "scale" in tokens[place - 1].roles:
        return True
    return following is None or following.kind == "mark" or following.text in _AFTER_A_UNIT


def _is_scale(tokens: Tokens, place: int) -> bool:
    token = tokens[place]
    if "short_scale" not in token.roles:
        return "scale" in token.roles
    before, after = tokens[max(place - 1, 0)], tokens[min(place + 1, len(tokens) - 1)]
    return "unit" in after.roles or (before.kind == "number" and before.end == token.start)


def _end_of_unit(tokens: Tokens, end: int) -> int:
    """Past the gas that it weighs, as in "tonnes of CO2 equivalent"."""
    for place, token in enumerate(tokens[end : end + 4], end):
        if token.text not in _AFTER_A_UNIT:
            break
        if token.text not in ("of", "de", "d", "-"):
            end = place + 1
    return end


def _has_gas(tokens: Tokens) -> bool:
    return any(one.text == "co2" for one in tokens)


def _divides(tokens: Tokens, place: int) -> bool:
    if place < len(tokens) and "base" in tokens[place].roles:
        return True
    if place + 1 >= len(tokens) or tokens[place].text not in ("/", "per", "par"):
        return False
    return "per_year" not in tokens[place + 1].roles and tokens[place + 1].text != "co2"
