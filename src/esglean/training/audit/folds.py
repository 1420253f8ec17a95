"""Folds that keep together what is alike: a company repeats its sentences from year to year."""

from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.model_selection import GroupKFold

FOLDS = 5
_FEWEST_GROUPS = 3


def folds_of(groupings: Mapping[str, Sequence[object]]) -> tuple[str, list[np.ndarray]]:
    """The name of the first grouping with enough groups, else the last, and each fold's rows.

    A single group gives a single fold, which leaves nothing to learn from.
    """
    enough = (name for name, groups in groupings.items() if len(set(groups)) >= _FEWEST_GROUPS)
    name = next(enough, list(groupings)[-1])
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groupings[name]))}
    groups = np.array([numbers[group] for group in groupings[name]])
    if len(numbers) < 2:
        return name, [np.arange(len(groups))]
    splits = GroupKFold(min(len(numbers), FOLDS)).split(groups, groups=groups)
    return name, [held for _, held in splits]
