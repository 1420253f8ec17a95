"""Spearman's rank correlation, with its interval and p-value. Arrays in, numbers out.

The interval is that of Bonett and Wright (2000). Shuffling stops by the rule of Besag and
Clifford (1991). The correction for many tests is that of Benjamini and Hochberg (1995).
"""

import math
from functools import lru_cache
from itertools import permutations
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special, stats

Method = Literal["exact", "shuffled", "t"]
Floats = NDArray[np.float64]

FEWEST = 6  # with five, only a perfect order has a p-value under 0.05
CONFIDENCE = 0.95
_MOST_EXACT, _MOST_SHUFFLED = 8, 50
_MOST_TIED = 0.25  # the share of one value, on both sides, beyond which t errs in the tails
_ENOUGH_HITS = 200
_BATCHES = (2_000, 18_000, 79_999)
_MOST_CELLS = 5_000_000  # of all shuffles, which bounds the time for many companies


class RankTest(NamedTuple):
    rho: float
    low: float
    high: float
    p: float
    method: Method


def centred_ranks(values: ArrayLike) -> Floats:
    """Doubled, so that they and their products are whole numbers, which compare exactly."""
    # scipy's rankdata takes several times as long, and a join ranks thousands of arrays.
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: Floats = (2.0 * np.cumsum(counts) - counts - len(places))[places]
    return ranks


def spearman(x: ArrayLike, y: ArrayLike) -> float | None:
    """None if either has only one value."""
    return _rho(centred_ranks(x), centred_ranks(y))


def rank_test(x: ArrayLike, y: ArrayLike) -> RankTest | None:
    """Two-sided, for `FEWEST` pairs or more. None if either side has only one value."""
    first, second = centred_ranks(x), centred_ranks(y)
    if (rho := _rho(first, second)) is None:
        return None
    n = len(first)
    if n > _MOST_SHUFFLED and min(_tied_share(first), _tied_share(second)) <= _MOST_TIED:
        # The same as Student's t with n - 2 degrees of freedom, and defined for rho = 1.
        p = float(special.betainc(n / 2 - 1, 0.5, 1 - rho**2))
        return RankTest(rho, *interval(rho, n), p, "t")
    # Sorted, they give one answer in any order of rows, and share the work of equal patterns.
    patterns = np.sort(first).tobytes(), np.sort(second).tobytes()
    seen = abs(float(first @ second))
    if n <= _MOST_EXACT:
        p = float(np.mean(_by_chance(*patterns, 0) >= seen))
        return RankTest(rho, *interval(rho, n), p, "exact")
    return RankTest(rho, *interval(rho, n), _shuffled_p(patterns, seen), "shuffled")


def interval(rho: float, n: int) -> tuple[float, float]:
    # A perfect order is no proof of a perfect correlation: it counts as one swap away from it.
    nearest = 1 - 12 / (n**3 - n)
    held = min(max(rho, -nearest), nearest)
    reach = special.ndtri((1 + CONFIDENCE) / 2) * math.sqrt((1 + held**2 / 2) / (n - 3))
    centre = math.atanh(held)
    return min(math.tanh(centre - reach), rho), max(math.tanh(centre + reach), rho)


def q_values(p: ArrayLike) -> Floats:
    """Of the tests whose q is at most 0.05, no more than 5% are expected to be chance."""
    given = np.asarray(p, dtype=np.float64)
    return np.atleast_1d(stats.false_discovery_control(given)) if given.size else given


def _rho(first: Floats, second: Floats) -> float | None:
    spread = math.sqrt(float(first @ first) * float(second @ second))
    return min(max(float(first @ second) / spread, -1.0), 1.0) if spread else None


def _tied_share(ranks: Floats) -> float:
    return float(np.bincount((ranks + len(ranks)).astype(np.intp)).max() / len(ranks))


def _shuffled_p(patterns: tuple[bytes, bytes], seen: float) -> float:
    """Valid at any number of shuffles. It stops early where chance often does as well."""
    hits = done = 0
    for batch in range(len(_BATCHES)):
        sums = _by_chance(*patterns, batch)
        places = np.flatnonzero(sums >= seen)
        if hits + len(places) >= _ENOUGH_HITS:
            return _ENOUGH_HITS / (done + int(places[_ENOUGH_HITS - hits - 1]) + 1)
        hits, done = hits + len(places), done + len(sums)
    return (hits + 1) / (done + 1)


@lru_cache(maxsize=64)
def _by_chance(first: bytes, second: bytes, batch: int) -> Floats:
    x, y = np.frombuffer(first), np.frombuffer(second)
    orders, step = _orders(len(x), batch), max(2**16 // len(x), 1)  # pieces that fit the cache
    pieces = [x.take(orders[at : at + step]) @ y for at in range(0, len(orders), step)]
    sums: Floats = np.concatenate([np.empty(0), *pieces])
    return np.abs(sums)


@lru_cache(maxsize=48)
def _orders(n: int, batch: int) -> NDArray[np.unsignedinteger]:
    kind = np.min_scalar_type(n)
    if n <= _MOST_EXACT:
        return np.array(list(permutations(range(n))), dtype=kind)
    count = min(_BATCHES[batch], max(_MOST_CELLS // n - sum(_BATCHES[:batch]), 0))
    rows = np.tile(np.arange(n, dtype=kind), (count, 1))
    return np.random.default_rng((n, batch)).permuted(rows, axis=1, out=rows)
