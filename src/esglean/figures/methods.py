"""The method of a Scope 2 figure whose own label names none."""

from collections.abc import Iterator

from esglean.figures.choosing import SURE
from esglean.figures.claims import Claim
from esglean.figures.setting import Setting
from esglean.taxonomy.metrics import Metric

_UNSTATED = 0.35  # off the score, where the report also gives the figure by a stated method
_METHOD_WORDS = ("based", "metho", "approach", "基础", "基准", "别")
_REACH = 3  # words


def settle_methods(claims: list[Claim], metric: Metric, setting: Setting) -> None:
    """From the row beside it, the same value elsewhere, or the one method that the text names.

    Beside figures by both methods, one without is a part or a copy, and its score becomes 0.
    """
    stated = [one for one in claims if one.method]
    unstated = [one for one in claims if not one.method]
    named = set(_methods_named(metric, setting)) if unstated else set()
    for claim in unstated:
        same_year = [one for one in stated if one.year == claim.year]
        sure = [one for one in same_year if one.score >= SURE]
        twins = {one.method for one in same_year if one.agrees_with(claim)}
        beside = {one.method for one in sure if one.shares_a_table_with(claim)}
        near = {method for method, page in named if page == claim.unit.page}
        if len(beside) == 1 and len(metric.methods) == 2 and not claim.is_narrowed:
            (claim.method,) = metric.methods.keys() - beside
            claim.flag("method_inferred", f"The table's other row is {beside.pop()}-based.")
        elif len(twins) == 1:
            claim.method = twins.pop()
        elif len(found := near or {method for method, _ in named}) == 1 and not twins:
            claim.method = found.pop()
            place = "its page" if near else "the report"
            claim.flag("method_inferred", f"Its method is the only one that {place} names.")
        elif sure:
            has_all = {one.method for one in sure} == metric.methods.keys()
            claim.score = 0 if has_all else claim.score - _UNSTATED


def _methods_named(metric: Metric, setting: Setting) -> Iterator[tuple[str, int | None]]:
    """Only beside a word such as "based", and on a page about it: a market is other things too."""
    pages = set()
    found = []
    for unit, text in zip(setting.report.units, setting.folded, strict=True):
        if "scope 2" in text or "范畴二" in text or "范围二" in text:
            pages.add(unit.page)
        if not any(word in text for word in _METHOD_WORDS):
            continue
        for method, words in metric.methods.items():
            tokens = setting.tokens(unit.text) if any(word in text for word in words) else []
            for at, token in enumerate(tokens):
                near = " ".join(one.text for one in tokens[max(at - _REACH, 0) : at + 2])
                if words in token.roles and any(word in near for word in _METHOD_WORDS):
                    found.append((method, unit.page))
    return (one for one in found if one[1] in pages)
