"""The base of a rate that has none beside it, from where the report defines that rate."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from esglean.figures.bases import RATE, bases_in
from esglean.figures.claims import Claim
from esglean.figures.naming import naming_in, roles_in
from esglean.figures.setting import Setting, Text
from esglean.taxonomy.metrics import Metric

_A_COUNT = 0.5  # off the score of a whole number without a base: it more likely counts the cases


class _Definition(NamedTuple):
    """`factor` is None if the base is of another kind than the metric's."""

    factor: float | None
    printed: str
    page: int | None


def settle_bases(claims: list[Claim], metric: Metric, setting: Setting) -> None:
    """Only a base that the report states will do: custom differs by country and by industry."""
    bare = [one for one in claims if one.lacks_base]
    by_page: dict[int | None, list[_Definition]] = defaultdict(list)
    for one in _definitions(metric, setting) if bare and metric.unit != RATE else ():
        by_page[one.page].append(one)
    anywhere = [one for own in by_page.values() for one in own]
    for claim in bare:
        claim.score -= _A_COUNT * bool(claim.value and claim.step >= 1)
        found = by_page.get(claim.unit.page) or anywhere
        if len({one.factor for one in found}) == 1:
            _apply(found[0], claim)


def _apply(definition: _Definition, claim: Claim) -> None:
    if definition.factor is None:
        claim.score = 0
        return
    claim.value = float(f"{claim.value * definition.factor:.12g}")
    claim.step *= definition.factor
    claim.printed = f"{claim.printed} {definition.printed}"
    claim.flags = [flag for flag in claim.flags if flag.code != "no_base"]
    if definition.page != claim.unit.page:
        claim.flag(
            "base_inferred",
            f"No base is printed beside this rate. It is taken as {definition.printed}, "
            f"as page {definition.page} gives it.",
        )


def _definitions(metric: Metric, setting: Setting) -> Iterator[_Definition]:
    for unit, folded in zip(setting.report.units, setting.folded, strict=True):
        if not any(bases_in(folded)):
            continue
        text = setting.cut(unit.text)
        for part in _parts(text):
            base = part.tokens[-1]
            if naming_in(part.roles, metric) and metric.never not in part.roles:
                (factor,) = base.factors.get(metric.unit, (None,))
                yield _Definition(factor, text.text[base.start : base.end], unit.page)


def _parts(text: Text) -> Iterator[Text]:
    """Each base with the words since the last, as one sentence may define several rates."""
    start = 0
    for end, token in enumerate(text.tokens, 1):
        if "base" in token.roles:
            tokens = text.tokens[start:end]
            yield Text(text.text, tokens, roles_in(tokens))
            start = end
