"""Initiatives arranged as the formats show them."""

from collections.abc import Iterable

from esglean.report import InitiativeFinding
from esglean.taxonomy import SDGS


def by_unit(initiatives: Iterable[InitiativeFinding]) -> dict[int, InitiativeFinding]:
    return {unit.id: initiative for initiative in initiatives for unit in initiative.units}


def by_goal(initiatives: Iterable[InitiativeFinding]) -> dict[int | None, list[InitiativeFinding]]:
    """Each under every goal that it serves. Those with no goal come last, under None."""
    groups: dict[int | None, list[InitiativeFinding]] = {goal: [] for goal in (*SDGS, None)}
    for initiative in initiatives:
        for goal in initiative.sdgs or (None,):
            groups[goal].append(initiative)
    return {goal: group for goal, group in groups.items() if group}
