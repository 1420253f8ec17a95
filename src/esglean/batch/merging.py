"""Which parts to merge. Results are saved often, and must still end up in few files."""

import math
from collections.abc import Collection

from esglean.batch.parts import Part

FULL_BYTES, FULL_FILES = 2**28, 2_000
_AT_ONCE = 8


def fullness(size: int, files: int) -> float:
    return max(size / FULL_BYTES, files / FULL_FILES)


def next_merge(parts: Collection[Part], is_last: bool) -> list[Part]:
    """Parts of a like size, so that a row is copied only a few times on its way to a full one.

    At the end of a run, all the small ones. Nothing, if no merge is worth its while.
    """
    classes: dict[int, list[Part]] = {}
    for part in sorted(parts, key=lambda one: one.name):
        if (share := _share(part)) < 1 / 2:
            rank = math.floor(math.log(share, _AT_ONCE))
            classes.setdefault(max(rank, -2) if is_last else rank, []).append(part)
    for rank, alike in sorted(classes.items()):
        chosen: list[Part] = []
        for part in alike:
            chosen.append(part)
            if sum(map(_share, chosen)) >= 1:
                return chosen
        if len(chosen) >= (2 if is_last and rank == -2 else _AT_ONCE):
            return chosen
    return []


def _share(part: Part) -> float:
    return fullness(sum(part.sizes.values()), part.files)
