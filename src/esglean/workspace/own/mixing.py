"""Against keyword bias: the queue of a topic with keywords also shows passages that have none.

Deshayes and Murnaghan reviewed only sentences with one, and so trained "a clever word matcher".
"""

from collections.abc import Sequence
from typing import TypeVar

EVERY = 3  # at least one passage in so many has no keyword

_Item = TypeVar("_Item")


def keyword_column(topic: str) -> str:
    """Beside a topic's scores: 1 for each unit that has a keyword or matches a pattern."""
    return f"{topic}:keyword"


def mixed(ranked: Sequence[_Item], without: Sequence[_Item], start: int) -> list[_Item]:
    """As many items as are `ranked`, with the best of those `without` a keyword moved up.

    `start` counts the passages that were reviewed before, so that a short queue has its turn too.
    """
    taken: dict[_Item, None] = {}
    best, best_without = (filter(lambda one: one not in taken, some) for some in (ranked, without))
    for place in range(start, start + len(ranked)):
        moved = next(best_without, None) if place % EVERY == EVERY - 1 else None
        taken[next(best) if moved is None else moved] = None
    return list(taken)
