"""The columns of scores that were used last, kept in memory.

A search filters tens of thousands of matches by them. Reading a column of a large library again
would take longer than finding the matches.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

import numpy as np

from esglean.workspace.readings import MAX_UNITS, PLACE_BITS

_MOST_COLUMNS = 12  # 6 MB each for three million units

Fetch = Callable[[list[int]], Iterable[tuple[int, np.ndarray]]]


def remembered_numbers(
    model: str, name: str, passages: np.ndarray, digests: Mapping[int, str], fetch: Fetch, gap: int
) -> np.ndarray:
    """For passages in rising order. Those of a reading that `digests` lacks get `gap`."""
    if not len(passages):
        return np.zeros(0, np.int64)
    known, owners, places = _remembered(model, name), passages >> PLACE_BITS, passages % MAX_UNITS
    starts = [0, *(np.flatnonzero(np.diff(owners)) + 1).tolist()]
    readings = owners[starts].tolist()
    if lacking := [one for one in readings if one in digests and digests[one] not in known]:
        known.update({digests[reading]: column for reading, column in fetch(lacking)})
    numbers = np.full(len(passages), gap)
    for reading, start, end in zip(readings, starts, [*starts[1:], None], strict=True):
        if (column := known.get(digests.get(reading, ""))) is not None:
            numbers[start:end] = column.take(places[start:end], mode="clip")
    return numbers


@lru_cache(maxsize=_MOST_COLUMNS)
def _remembered(model: str, name: str) -> dict[str, np.ndarray]:
    """By the digest of a reading's text. The model is a hash too, so nothing here goes stale."""
    return {}
