"""What follows from the log for one cell. It is worked out when it is read."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from esglean.workspace.records import Decision, FigureAnswer


def answer_of(decision: Decision) -> FigureAnswer:
    assert isinstance(decision.value, FigureAnswer)
    return decision.value


@dataclass(frozen=True, slots=True)
class Opinions:
    """`answers` has each reviewer's latest that accepts or rejects, oldest first.

    `skippers` skipped it after the last of those. An `outdated` answer is in a unit that its
    metric no longer has, and does not count.
    """

    answers: tuple[Decision, ...] = ()
    skippers: tuple[str, ...] = ()
    outdated: Decision | None = None

    @property
    def verdict(self) -> Decision | None:
        return self.answers[-1] if self.answers else None

    @property
    def disputed(self) -> bool:
        """Reviewers agree if they gave the same number, wherever they found it."""
        values = [answer_of(one).value for one in self.answers]
        return not all(_same(values[0], value) for value in values[1:])


def opinions_of(decisions: Iterable[Decision], unit: str) -> Opinions:
    latest: dict[str, Decision] = {}
    skippers: set[str] = set()
    outdated = None
    for one in sorted(decisions, key=lambda one: (one.made_at, one.id)):
        if one.undone:
            continue
        if one.answer == "skip":
            skippers.add(one.reviewer)
        elif one.answer == "accept" and answer_of(one).unit != unit:
            outdated = one
        elif one.answer in ("accept", "reject"):
            latest.pop(one.reviewer, None)  # so that the latest comes last
            latest[one.reviewer] = one
            skippers.clear()
    return Opinions(tuple(latest.values()), tuple(sorted(skippers)), None if latest else outdated)


def _same(one: float | None, other: float | None) -> bool:
    return one == other if one is None or other is None else math.isclose(one, other)
