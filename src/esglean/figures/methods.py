"""The method of a Scope 2 figure whose own label names none."""

from collections.abc import Iterable
from functools import cache

from esglean.figures.claims import Claim
from esglean.figures.choosing import SURE
from esglean.figures.lexicon import fold
from esglean.figures.naming import method_in
from esglean.figures.setting import Setting
from esglean.report import Unit
from esglean.taxonomy.metrics import Metric

_UNSTATED = 0.3  # taken off where the report also gives the figure by a stated method


def settle_methods(claims: list[Claim], metric: Metric, setting: Setting) -> None:
    """From the same value elsewhere, the row beside it, or the one method that the text names."""
    stated = [one for one in claims if one.method]
    named = _methods_named(metric, setting)
    for claim in claims:
        if claim.method:
            continue
        same_year = [one for one in stated if one.year == claim.year]
        twins = {one.method for one in same_year if one.agrees_with(claim)}
        beside = {
            one.method for one in same_year if _share_a_table(one, claim) and one.score >= SURE
        }
        near = {method for method, unit in named if unit.page == claim.unit.page}
        anywhere = {method for method, _ in named}
        if len(beside) == 1 and len(metric.methods) == 2:
            (claim.method,) = metric.methods.keys() - beside
            claim.flag("method_inferred", f"The table's other row is {beside.pop()}-based.")
        elif len(twins) == 1:
            claim.method = twins.pop()
        elif len(found := near or anywhere) == 1 and not twins:
            claim.method = found.pop()
            place = "its page" if near else "the report"
            claim.flag("method_inferred", f"Its method is the only one that {place} names.")
        elif any(one.score >= SURE for one in same_year):
            claim.score -= _UNSTATED


def _share_a_table(one: Claim, other: Claim) -> bool:
    return one.unit.table is not None and one.unit.table == other.unit.table


def _methods_named(metric: Metric, setting: Setting) -> list[tuple[str, Unit]]:
    """Only with its "based" or "method": a market is other things too."""
    found = []
    for unit in setting.report.units:
        text = fold(unit.text)
        if any(word in text for word in ("based", "metho", "基础", "基准", "别", "approach")):
            for method, words in metric.methods.items():
                if any(word in text for word in words):
                    tokens = setting.tokens(unit.text)
                    for place, token in enumerate(tokens):
                        if words in token.roles and (
                            not token.text.isascii()
                            or any(
                                one.text.startswith(("based", "metho", "approach"))
                                for one in tokens[max(place - 3, 0) : place + 3]
                            )
                        ):
                            found.append((method, unit))
    return found
