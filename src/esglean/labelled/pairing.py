"""The units that two labelled files share, whatever their order."""

import unicodedata
from collections import defaultdict, deque
from collections.abc import Hashable, Sequence

from esglean.labelled.units import LabelledUnit

Pair = tuple[LabelledUnit, LabelledUnit]


def shared_units_by_report(
    first: Sequence[LabelledUnit], second: Sequence[LabelledUnit]
) -> dict[str, list[Pair]]:
    """Pair units of the same report, page and text. Repeats of a text pair up in order."""
    firsts, seconds = _by_report(first), _by_report(second)
    pairs = {name: _pairs(units, seconds[name]) for name, units in firsts.items()}
    return {name: shared for name, shared in pairs.items() if shared}


def _by_report(units: Sequence[LabelledUnit]) -> dict[str, list[LabelledUnit]]:
    reports = defaultdict(list)
    for unit in units:
        reports[unit.report].append(unit)
    return reports


def _pairs(first: list[LabelledUnit], second: list[LabelledUnit]) -> list[Pair]:
    both_have_pages = all(any(unit.page for unit in side) for side in (first, second))

    def identity(unit: LabelledUnit) -> Hashable:
        text = "".join(unicodedata.normalize("NFKC", unit.text).split())
        return unit.page if both_have_pages else None, text

    waiting: dict[Hashable, deque[LabelledUnit]] = defaultdict(deque)
    for unit in second:
        waiting[identity(unit)].append(unit)
    return [(unit, same.popleft()) for unit in first if (same := waiting[identity(unit)])]
