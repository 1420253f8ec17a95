"""A value that a reviewer typed, in the metric's standard unit."""

import re

from esglean.errors import UsageError
from esglean.figures.lexicon import lexicon_of
from esglean.figures.measures import COUNT, PERCENT, measure_after
from esglean.figures.numbers import Convention, read_number
from esglean.figures.tokens import Token, tokens_of
from esglean.taxonomy.metrics import Metrics, load_metrics

_LONGEST = 80  # characters
# Reports are read more leniently, as in 1,234,5.
_WELL_FORMED = re.compile(
    r"\d+(?:[.,]\d+)?|\d{1,3}([,.' ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?"
    r"|\d\d?(?:,\d\d)+,\d{3}(?:\.\d+)?"
)


def typed_value(text: str, metric: str, metrics: Metrics | None = None) -> float:
    """Such as "1 234,5" or "12.3 kt". What could be read in two ways raises `UsageError`.

    A lone comma before three digits parts thousands, as in the app's own numbers.
    """
    metrics = metrics or load_metrics()
    if metric not in metrics.by_id:
        raise UsageError(f"Unknown metric '{metric}'. The metrics are: {', '.join(metrics.by_id)}.")
    wanted, typed = metrics.by_id[metric], " ".join(text.encode(errors="replace").decode().split())
    unreadable = UsageError(
        f"'{typed:.40}' is no value of {wanted.name}. Type a number that is not negative, in "
        f"{wanted.unit} or with its unit, such as 1234.5."
    )
    whole = f"0{typed}" if typed[:1] == "." else typed
    tokens = tokens_of(whole, lexicon_of(metrics))
    if len(typed) > _LONGEST or not tokens or _has_strays(whole, tokens):
        raise unreadable
    if not _WELL_FORMED.fullmatch(tokens[0].text):
        raise unreadable
    measure, end = measure_after(tokens, 0)
    number = read_number(tokens[0].text, Convention())  # 2019 is no year here
    rest = [one for one in tokens[end:] if one.roles.isdisjoint(w for n in wanted.names for w in n)]
    if number is None or rest or (measure.unit and not measure.fits(wanted)):
        raise unreadable
    factor, *others = measure.unit.factors[wanted.unit] if measure.unit else (1.0,)
    if others and factor < max(others):
        raise UsageError(f"'{typed}' has a unit with two meanings. Type it in {wanted.unit}.")
    value = float(f"{number.value * measure.scale * factor:.12g}")
    could_group = tokens[0].text[-4:-3] == "." and 1 <= number.value < 1000
    if could_group and measure.scale * factor == 1 and wanted.unit != PERCENT:
        digits = tokens[0].text.replace(".", "")
        raise UsageError(f"'{typed}' can be read in two ways. Type {digits}, or {tokens[0].text}0.")
    if wanted.unit == PERCENT and value > 100:
        raise UsageError(f"'{typed}' is over 100%. Type a share from 0 to 100.")
    if wanted.unit == COUNT and value % 1 and wanted.range[0] == 0:
        raise UsageError(f"'{typed}' is no count. Type a whole number.")
    return value


def _has_strays(text: str, tokens: list[Token]) -> bool:
    """Whether the tokens pass over something that may change the value: <5, 5‰ or 10³."""
    covered = {place for token in tokens for place in range(token.start, token.end)}
    return any(one not in " .-'’" for place, one in enumerate(text) if place not in covered)
