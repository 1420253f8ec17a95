"""The goals that a company is likely to act on, from what it talks about and what others do.

A ridge regression for each goal, fitted to the other companies alone. Its inputs are the
logarithm of the passages of talk on each topic, and being in the company's sector.
"""

from typing import NamedTuple

import numpy as np

FEWEST_OTHERS = 5  # for a chance
ENOUGH_OTHERS = 20  # for it not to be called rough
_PENALTY = 100.0
_SUREST = 0.98


class Outlook(NamedTuple):
    """`chances` has one for each goal. `pulls` has what each topic, a row, adds to each."""

    chances: np.ndarray
    pulls: np.ndarray


def outlook(talk: np.ndarray, acts: np.ndarray, in_sector: np.ndarray, own: np.ndarray) -> Outlook:
    """`talk`, `acts` and `in_sector` have a row for each other company. `own` is its own talk."""
    inputs = np.column_stack([np.log1p(talk), in_sector])
    middle, usual = inputs.mean(axis=0), acts.mean(axis=0)
    inputs -= middle
    slopes = np.linalg.solve(
        inputs.T @ inputs + _PENALTY * np.eye(len(middle)), inputs.T @ (acts - usual)
    )
    apart = np.append(np.log1p(own), 1) - middle
    start = (acts.sum(axis=0) + 0.5) / (len(acts) + 1)
    chances = (start + apart @ slopes).clip(1 - _SUREST, _SUREST)
    # Silence on a topic can raise a chance too, but is no reason to give an analyst.
    return Outlook(chances, (apart.clip(0)[:, None] * slopes)[:-1])
