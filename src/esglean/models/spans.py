"""Initiatives as IOBES tags under a linear-chain CRF. A page starts and ends outside any span."""

from collections.abc import Iterable

import numpy as np

OUTSIDE, BEGIN, INSIDE, END, SINGLE = range(5)
TAG_COUNT = 5

_OPEN = np.isin(np.arange(TAG_COUNT), (BEGIN, INSIDE))
_CONTINUES = np.isin(np.arange(TAG_COUNT), (INSIDE, END))
# Added to transitions[previous, next]. Finite, so that gradients never meet inf - inf.
FORBIDDEN = np.where(_OPEN[:, None] == _CONTINUES[None, :], 0.0, -1e4)

Span = tuple[int, int]  # the first unit, and the one after the last


def tags_of(spans: Iterable[Span], length: int) -> np.ndarray:
    tags = np.full(length, OUTSIDE)
    for start, end in spans:
        tags[start:end] = INSIDE
        tags[start], tags[end - 1] = (SINGLE, SINGLE) if end - start == 1 else (BEGIN, END)
    return tags


def best_spans(emissions: np.ndarray, transitions: np.ndarray) -> dict[Span, float]:
    """The spans of the likeliest tagging, each with the probability of exactly that span."""
    steps = (transitions + FORBIDDEN)[None] + emissions[:, None, :]
    before = np.empty((len(steps) + 1, TAG_COUNT))
    after = np.empty_like(before)
    before[0] = np.where(np.arange(TAG_COUNT) == OUTSIDE, 0.0, -np.inf)
    after[-1] = FORBIDDEN[:, OUTSIDE]

    best, pointers = before[0], []
    for place, step in enumerate(steps):
        before[place + 1] = np.logaddexp.reduce(before[place, :, None] + step, axis=0)
        after[-place - 2] = np.logaddexp.reduce(steps[-place - 1] + after[-place - 1], axis=1)
        candidates = best[:, None] + step
        pointers.append(candidates.argmax(axis=0))
        best = candidates.max(axis=0)
    backwards = [int((best + after[-1]).argmax())]
    for pointer in pointers[:0:-1]:
        backwards.append(int(pointer[backwards[-1]]))
    tags = np.array(backwards[::-1])

    starts = np.flatnonzero(np.isin(tags, (BEGIN, SINGLE))).tolist()
    ends = (np.flatnonzero(np.isin(tags, (END, SINGLE))) + 1).tolist()
    spans = {}
    for start, end in zip(starts, ends, strict=True):
        within = sum(steps[place, tags[place - 1], tags[place]] for place in range(start + 1, end))
        total = before[start + 1, tags[start]] + within + after[end, tags[end - 1]]
        spans[start, end] = float(np.exp(total - after[0, OUTSIDE]))
    return spans
