"""Agreement between two sets of labels on the same units."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching


def agreement_bounds(first: int, second: int, matched: int) -> tuple[float, float]:
    """Equations 1 and 2 of Hirlea, Bryant, Zollo and Rei (2022). Nothing over nothing is 0."""
    return matched / max(first + second - matched, 1), matched / max(min(first, second), 1)


def initiative_counts(
    first: Sequence[Hashable | None], second: Sequence[Hashable | None]
) -> np.ndarray:
    """From each unit's initiative on each side: (first, second, matched, exactly matched).

    `matched` is the most pairs that overlap with no initiative used twice.
    """
    first_sizes = Counter(name for name in first if name is not None)
    second_sizes = Counter(name for name in second if name is not None)
    shared = Counter(pair for pair in zip(first, second, strict=True) if None not in pair)
    exact = sum(first_sizes[a] == second_sizes[b] == size for (a, b), size in shared.items())
    return np.array([len(first_sizes), len(second_sizes), _most_pairs(list(shared)), exact])


def _most_pairs(pairs: Sequence[tuple[Hashable, Hashable]]) -> int:
    if not pairs:
        return 0
    numbers: dict[Hashable, int] = {}
    ends = np.array([[numbers.setdefault(name, len(numbers)) for name in pair] for pair in pairs])
    graph = csr_array((np.ones(len(pairs)), tuple(ends.T.astype(np.int32))))
    return int((maximum_bipartite_matching(graph) >= 0).sum())


def cohens_kappa(first: np.ndarray, second: np.ndarray) -> float | None:
    """None where chance alone would agree in full: both sides give every item the same label."""
    labels, codes = np.unique(np.concatenate([first, second]), return_inverse=True)
    if len(labels) < 2:
        return None
    first_shares, second_shares = (
        np.bincount(side, minlength=len(labels)) / len(side) for side in np.split(codes, 2)
    )
    by_chance = first_shares @ second_shares
    return float((np.mean(first == second) - by_chance) / (1 - by_chance))
