"""The method of a Scope 2 figure whose own label names none."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter

from esglean.figures.choosing import SURE
from esglean.figures.claims import Claim
from esglean.figures.setting import Setting
from esglean.taxonomy.metrics import Metric

_UNSTATED = 0.35  # off the score, where the report also gives the figure by a stated method
_METHOD_WORDS = ("based", "metho", "approach", "基础", "基准", "别")
_REACH = 3  # words

_value = attrgetter("value")


class _Stated:
    """The methods that one year's claims state, kept so that no claim is set against them all."""

    def __init__(self) -> None:
        self.sure: set[str] = set()
        self.by_table: dict[int | None, set[str]] = defaultdict(set)  # of the sure ones
        self._claims: dict[str, list[Claim]] = defaultdict(list)

    def add(self, claim: Claim) -> None:
        """In the order of their values."""
        if claim.method:
            self._claims[claim.method].append(claim)
        if claim.method and claim.score >= SURE:
            self.sure.add(claim.method)
            if claim.unit.table is not None:
                self.by_table[claim.unit.table].add(claim.method)

    def agreeing_with(self, claim: Claim) -> set[str]:
        return {method for method, own in self._claims.items() if _has_twin(claim, own)}


def settle_methods(claims: list[Claim], metric: Metric, setting: Setting) -> None:
    """From its total, the row beside it, the same value elsewhere, or the text's one method.

    Beside figures by both methods, one without is a part or a copy, and its score becomes 0.
    """
    unstated = [one for one in claims if not one.method]
    by_page: dict[int | None, set[str]] = defaultdict(set)
    for method, page in _methods_named(metric, setting) if unstated else ():
        by_page[page].add(method)
    named, years = set().union(*by_page.values()), defaultdict[int | None, _Stated](_Stated)
    for claim in sorted(claims, key=_value):
        years[claim.year].add(claim)
    totalled: dict[int | None, set[str]] = defaultdict(set)  # by table
    for claim in unstated:
        if claim.totals_method and claim.unit.table is not None:
            totalled[claim.unit.table].add(claim.totals_method)
    for claim in unstated:
        stated, near = years[claim.year], by_page[claim.unit.page]
        twins, beside = stated.agreeing_with(claim), stated.by_table[claim.unit.table]
        own = {claim.totals_method} if claim.totals_method else totalled[claim.unit.table]
        if len(own) == 1 and (claim.totals_method or not beside):
            (claim.method,) = own
            _flag(claim, "like the total that its table adds up to")
        elif len(beside) == 1 and len(metric.methods) == 2 and not claim.is_narrowed:
            (claim.method,) = metric.methods.keys() - beside
            _flag(claim, f"since the table's other row is {min(beside)}-based")
        elif len(twins) == 1:
            claim.method = twins.pop()
        elif len(found := near or named) == 1 and not twins:
            (claim.method,) = found
            where = "its page" if len(named) > 1 else "the report"
            _flag(claim, f"the only one that {where} names")
        elif stated.sure:
            has_all = stated.sure == metric.methods.keys()
            claim.score = 0 if has_all else claim.score - _UNSTATED


def _flag(claim: Claim, reason: str) -> None:
    taken = f"It is taken as {claim.method}-based, {reason}."
    claim.flag("method_inferred", f"No method is printed beside this number. {taken}")


def _has_twin(claim: Claim, ordered: list[Claim]) -> bool:
    """From its own value outwards, for as long as one could agree."""
    middle = bisect(ordered, claim.value, key=_value)
    for places in (range(middle - 1, -1, -1), range(middle, len(ordered))):
        for other in map(ordered.__getitem__, places):
            if not claim.is_near(other):
                break
            if claim.agrees_with(other):
                return True
    return False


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
