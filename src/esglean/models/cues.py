"""Plain facts on each unit of a page, which help to tell where an initiative starts and ends."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

_NEIGHBOURS = (-2, -1, 1, 2)
CUE_COUNT = len(_NEIGHBOURS) + 2


def cues_of(units: Sequence[Sequence[int]]) -> np.ndarray:
    """How far a unit shares rare tokens with each neighbour, its length, and whether it is first.

    A token is rare if few units of this page have it. All cues are about 1 in size.
    """
    tokens = [set(unit) for unit in units]
    counts = Counter(token for unit in tokens for token in unit)
    weights = {token: math.log((len(units) + 1) / count) ** 2 for token, count in counts.items()}
    sizes = [math.sqrt(sum(map(weights.__getitem__, unit))) or 1 for unit in tokens]
    cues = np.zeros((len(units), CUE_COUNT), dtype=np.float32)
    for place, unit in enumerate(tokens):
        for column, distance in enumerate(_NEIGHBOURS):
            if 0 <= (other := place + distance) < len(units):
                shared = sum(map(weights.__getitem__, unit & tokens[other]))
                cues[place, column] = 2 * math.sqrt(shared / (sizes[place] * sizes[other]))
        cues[place, -2:] = math.log1p(len(units[place])) - 3, place == 0
    return cues
