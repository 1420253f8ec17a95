"""Which tokens of a window share a row in the encoder, so that its layers have less to do.

A unit that looks far from ESG is skimmed: many of its tokens share each row. It still gets scores
and a vector, so nothing is skipped. If the model names minor tokens, such as marks and "of", a word
takes in those that follow it. No row ever spans two units.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from esglean.models.windows import Window

MINOR, RELEVANCE, RELEVANCE_BIAS = "merging.minor", "merging.relevance", "merging.relevance_bias"
MINOR_LOGIT = -2.0  # a minor token's weight in its row, before what is learnt

_MOST_IN_A_ROW = 4
_MOST_IN_A_SKIMMED_ROW = 8
_PAGE_SHARE = 0.5
_DAMPING = 4  # added to a unit's count of tokens, so that one word alone is weak evidence


def merges(recipe: Mapping[str, Any]) -> bool:
    return bool(recipe.get("merge_tokens") or recipe.get("skim_below"))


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

    def rows(self, window: Window, skimmed: np.ndarray) -> np.ndarray:
        """Each token's row. `skimmed` has an entry for each unit of the window's page."""
        units, starts, ends = np.array(window.spans).T
        is_skimmed = np.zeros(len(window.ids), dtype=bool)
        is_skimmed[starts[0] :] = np.repeat(skimmed[units], ends - starts)
        opens = ~(self._minor[window.ids] | is_skimmed)
        # Markers keep their own rows: the encoder rests its attention on them.
        opens[0] = opens[starts] = opens[ends - 1] = True
        places = np.arange(len(opens))
        since_opening = places - np.maximum.accumulate(places * opens)
        most = np.where(is_skimmed, _MOST_IN_A_SKIMMED_ROW, _MOST_IN_A_ROW)
        return np.cumsum(since_opening % most == 0, dtype=np.int64) - 1


def token_values(units: Sequence[Sequence[int]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The first stage's features, as a sparse matrix's rows, columns and values."""
    distinct = [sorted(set(unit)) for unit in units]
    sizes = np.array(list(map(len, distinct)))
    owners = np.repeat(np.arange(len(units)), sizes)
    tokens = np.array([token for unit in distinct for token in unit], dtype=np.int64)
    return owners, tokens, (sizes[owners] + _DAMPING) ** -0.5
