"""A linear-chain CRF in numpy.

`steps[place, previous tag, tag]` scores each move. The chain starts from tag 0, so the first row
of the first step scores the opening tags. `closing` scores the last tag.
"""

import numpy as np


def viterbi(steps: np.ndarray, closing: np.ndarray) -> np.ndarray:
    """The likeliest tags."""
    best, pointers = steps[0, 0], []
    for step in steps[1:]:
        candidates = best[:, None] + step
        pointers.append(candidates.argmax(axis=0))
        best = candidates.max(axis=0)
    backwards = [int((best + closing).argmax())]
    for pointer in reversed(pointers):
        backwards.append(int(pointer[backwards[-1]]))
    return np.array(backwards[::-1])


def forward_backward(steps: np.ndarray, closing: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each place and tag, the log weight of all that leads to it and of all that follows it.

    They are scaled so that exp(before + after) is the probability of that tag at that place.
    """
    before, after = np.empty((2, *steps.shape[:2]))
    before[0], after[-1] = steps[0, 0], closing
    for place in range(1, len(steps)):
        before[place] = np.logaddexp.reduce(before[place - 1, :, None] + steps[place], axis=0)
        after[-place - 1] = np.logaddexp.reduce(steps[-place] + after[-place], axis=1)
    return before, after - np.logaddexp.reduce(before[-1] + closing)
