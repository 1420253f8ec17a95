"""Which tokens of a window share a row in the encoder, so that its layers have less to do.

Before the first layer, a word takes in the minor tokens that follow it. Further up, rows pair
off. A unit that looks far from ESG is skimmed: many of its tokens share each row. It still gets
scores and a vector, so nothing is skipped. No row ever spans two units.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from esglean.models.windows import Window

MINOR, RELEVANCE, RELEVANCE_BIAS = "merging.minor", "merging.relevance", "merging.relevance_bias"
MINOR_LOGIT = -2.0  # a minor token's weight in its row, before what is learnt

_MOST_IN_A_ROW = 4
_MOST_IN_A_SKIMMED_ROW = 8
_PAGE_SHARE = 0.5
_DAMPING = 4  # added to a unit's count of tokens, so that one word alone is weak evidence


@dataclass(frozen=True)
class Rows:
    """`words` has each token's row, and `pairs` the row that each of those goes into later."""

    words: np.ndarray
    pairs: np.ndarray


class Merger:
    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self._minor = weights[MINOR] > 0
        self._relevance, self._bias = weights[RELEVANCE], weights[RELEVANCE_BIAS]

    def skimmed(self, units: Sequence[Sequence[int]], below: float) -> np.ndarray:
        """For each of a page's units, whether its tokens and the page's put ESG `below` that."""
        if not below or not units:
            return np.zeros(len(units), dtype=bool)
        owners, tokens, values = token_values(units)
        own = np.bincount(owners, values * self._relevance[tokens], len(units)) + self._bias
        logits = (1 - _PAGE_SHARE) * own + _PAGE_SHARE * own.mean()
        return np.asarray(logits < np.log(below / (1 - below)))

    def rows(self, window: Window, skimmed: np.ndarray) -> Rows:
        units, starts, ends = np.array(window.spans).T
        opens_unit, is_skimmed = np.zeros((2, len(window.ids)), dtype=bool)
        opens_unit[0] = opens_unit[starts] = True
        is_skimmed[starts[0] :] = np.repeat(skimmed[units], ends - starts)
        opens_word = opens_unit | ~(self._minor[window.ids] | is_skimmed)
        opens_row = _cut(opens_word, np.where(is_skimmed, _MOST_IN_A_SKIMMED_ROW, _MOST_IN_A_ROW))
        return Rows(opens_row.cumsum() - 1, _cut(opens_unit[opens_row], 2).cumsum() - 1)


def token_values(units: Sequence[Sequence[int]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The first stage's features, as a sparse matrix's rows, columns and values."""
    distinct = [sorted(set(unit)) for unit in units]
    sizes = np.array(list(map(len, distinct)))
    owners = np.repeat(np.arange(len(units)), sizes)
    tokens = np.array([token for unit in distinct for token in unit], dtype=np.int64)
    return owners, tokens, (sizes[owners] + _DAMPING) ** -0.5


def _cut(opens: np.ndarray, most: np.ndarray | int) -> np.ndarray:
    """With further openings, so that no run is longer than `most`."""
    places = np.arange(len(opens))
    return np.asarray((places - np.maximum.accumulate(places * opens)) % most == 0)
