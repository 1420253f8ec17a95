"""Initiatives as IOBES tags under a linear-chain CRF. A page starts and ends outside any span."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from esglean.models.crf import forward_backward

OUTSIDE, BEGIN, INSIDE, END, SINGLE = range(5)
TAG_COUNT = 5
LETTERS = "OBIES"

_OPEN = np.isin(np.arange(TAG_COUNT), (BEGIN, INSIDE))
_CONTINUES = np.isin(np.arange(TAG_COUNT), (INSIDE, END))
# Added to transitions[previous, next]. Finite, so that gradients never meet inf - inf.
FORBIDDEN = np.where(_OPEN[:, None] == _CONTINUES[None, :], 0.0, -1e4)

# What a span that overlaps an initiative is worth, on top of 1 for being exactly right.
OVERLAP_WORTH = 0.4

Span = tuple[int, int]  # the first unit, and the one after the last


@dataclass(frozen=True)
class Chances:
    """By [first unit, length - 1]: that the span is an initiative, and that it overlaps one."""

    exact: np.ndarray
    overlap: np.ndarray


def tags_of(spans: Iterable[Span], length: int) -> np.ndarray:
    tags = np.full(length, OUTSIDE)
    for start, end in spans:
        tags[start:end] = INSIDE
        tags[start], tags[end - 1] = (SINGLE, SINGLE) if end - start == 1 else (BEGIN, END)
    return tags


def span_chances(emissions: np.ndarray, transitions: np.ndarray, longest: int) -> Chances:
    """Summed over all taggings of the page, for each span of up to `longest` units."""
    steps = transitions + FORBIDDEN + emissions[:, None, :]
    before, after = forward_backward(steps, FORBIDDEN[:, OUTSIDE])
    exact, overlap = np.zeros((2, len(steps), longest))
    exact[:, 0] = np.exp(before + after)[:, SINGLE]
    overlap[:, 0] = 1 - np.exp(before + after)[:, OUTSIDE]
    # For each first unit, the weights of a span that is still open, and of no span so far.
    begun, outside, last = before[:, BEGIN], before[:, OUTSIDE], BEGIN
    for more in range(1, min(longest, len(steps))):
        step, rest = steps[more:], after[more:]
        outside = outside[:-1] + step[:, OUTSIDE, OUTSIDE]
        overlap[:-more, more] = 1 - np.exp(outside + rest[:, OUTSIDE])
        exact[:-more, more] = np.exp(begun[:-1] + step[:, last, END] + rest[:, END])
        begun, last = begun[:-1] + step[:, last, INSIDE], INSIDE
    return Chances(exact.clip(0, 1), overlap.clip(0, 1))


def best_spans(chances: Chances, cost: float) -> dict[Span, float]:
    """The spans with the highest expected worth, less `cost` each, and their chance of overlap.

    The likeliest tagging would miss initiatives whose chance is spread over several spans.
    """
    gains = (chances.exact + OVERLAP_WORTH * chances.overlap - cost).tolist()
    totals, lengths = [0.0] * (len(gains) + 1), [0] * len(gains)
    for start in reversed(range(len(gains))):
        totals[start] = totals[start + 1]
        for length, gain in enumerate(gains[start][: len(gains) - start], start=1):
            if gain + totals[start + length] > totals[start]:
                totals[start], lengths[start] = gain + totals[start + length], length
    spans, start = {}, 0
    while start < len(gains):
        if length := lengths[start]:
            spans[start, start + length] = float(chances.overlap[start, length - 1])
        start += length or 1
    return spans
