"""How long work tells its caller where it stands."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")

# Called with the name of the stage, the steps done and the steps in all.
Progress = Callable[[str, int, int], None]


def silent(stage: str, done: int, total: int) -> None:
    """The default: report nothing."""


def titled(progress: Progress, title: str) -> Progress:
    return lambda stage, done, total: progress(f"{stage} {title}", done, total)


def tracked(items: Iterable[_Item], total: int, stage: str, progress: Progress) -> Iterator[_Item]:
    for done, item in enumerate(items, start=1):
        progress(stage, done, total)
        yield item
