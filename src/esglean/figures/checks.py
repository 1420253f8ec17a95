"""Flags that take a whole report to see. They never change a value or a choice."""

from collections.abc import Iterable
from itertools import pairwise, product

from esglean.figures.across import amount, jump
from esglean.figures.claims import Claim
from esglean.figures.numbers import Number, adds_up


def check_totals(totals: Iterable[Claim], claims: list[Claim]) -> None:
    """Such as Scope 1 and 2 against its table's own Scope 1 and Scope 2, by either method."""
    for total in (one for one in totals if one.chosen and not one.is_narrowed):
        beside = [
            one for one in claims if one.year == total.year and one.shares_a_table_with(total)
        ]
        for names in total.metric.parts:
            ways = list(
                product(*([one for one in beside if one.metric.id in ids] for ids in names))
            )
            chosen = [way for way in ways if all(one.chosen for one in way)]
            if not chosen or any(_adds_up(total, way) for way in ways):
                continue
            way = min(chosen, key=lambda way: abs(total.value - sum(one.value for one in way)))
            for part in way:
                part.flag(
                    "not_sum",
                    f"{total.metric.name} is printed as {total.printed}, but its parts add up to "
                    f"{amount(sum(one.value for one in way), total.metric.unit)}.",
                )


def _adds_up(total: Claim, parts: Iterable[Claim]) -> bool:
    return adds_up(Number(total.value, total.step), [Number(one.value, one.step) for one in parts])


def check_years(claims: Iterable[Claim]) -> None:
    """A jump between two years, and a value that the report says it has restated."""
    claims = list(claims)
    chosen = {(one.metric.id, one.year): one for one in claims if one.chosen and one.year}
    for (_, earlier), (_, later) in pairwise(sorted(chosen.items(), key=lambda item: item[0])):
        for one, other in ((earlier, later), (later, earlier)):
            name = f"{other.year}, {amount(other.value, other.metric.unit)}"
            message = jump(one.value, other.value, one.metric.unit, name)
            if message and one.metric is other.metric:
                one.flag("jump", message)
    for old in claims:
        new = chosen.get((old.metric.id, old.year or 0))
        if old.is_superseded and new and not new.agrees_with(old):
            new.flag(
                "restated", f"This is a restated value. It was first reported as {old.printed}."
            )
            old.flag(
                "superseded", f"This is the old value. The report restates it as {new.printed}."
            )
