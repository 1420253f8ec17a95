"""Initiatives as IOBES tags under a linear-chain CRF. A page starts and ends outside any span."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from esglean.models.crf import forward_backward
from esglean.pages import Span

OUTSIDE, BEGIN, INSIDE, END, SINGLE = range(5)
TAG_COUNT = 5
LETTERS = "OBIES"

_OPEN = np.isin(np.arange(TAG_COUNT), (BEGIN, INSIDE))
_CONTINUES = np.isin(np.arange(TAG_COUNT), (INSIDE, END))
# Added to transitions[previous, next]. Finite, so that gradients never meet inf - inf.
FORBIDDEN = np.where(_OPEN[:, None] == _CONTINUES[None, :], 0.0, -1e4)

LONGEST_SPAN = 20  # in units; labelled initiatives have up to 5
USUAL_COST = 0.5  # until validation has chosen one
GENEROUS_COST = 0.1  # any lower only adds spans that no mode would want


@dataclass(frozen=True)
class Chances:
    """By [first unit, length - 1].

    exact: that the span is an initiative.
    overlap: that it overlaps one.
    likeness: the expected sum, over initiatives, of shared units as a share of the units in either.
    """

    exact: np.ndarray
    overlap: np.ndarray
    likeness: np.ndarray


def tags_of(spans: Iterable[Span], length: int) -> np.ndarray:
    tags = np.full(length, OUTSIDE)
    for start, end in spans:
        tags[start:end] = INSIDE
        tags[start], tags[end - 1] = (SINGLE, SINGLE) if end - start == 1 else (BEGIN, END)
    return tags


def span_chances(emissions: np.ndarray, transitions: np.ndarray) -> Chances:
    """Summed over all taggings of the page."""
    longest = min(LONGEST_SPAN, len(emissions))
    steps = transitions + FORBIDDEN + emissions[:, None, :]
    before, after = forward_backward(steps, FORBIDDEN[:, OUTSIDE])
    exact, overlap = np.zeros((2, len(steps), longest))
    exact[:, 0] = np.exp(before + after)[:, SINGLE]
    overlap[:, 0] = 1 - np.exp(before + after)[:, OUTSIDE]
    # For each first unit, the weights of a span that is still open, and of no span so far.
    begun, outside, last = before[:, BEGIN], before[:, OUTSIDE], BEGIN
    for more in range(1, longest):
        step, rest = steps[more:], after[more:]
        outside = outside[:-1] + step[:, OUTSIDE, OUTSIDE]
        overlap[:-more, more] = 1 - np.exp(outside + rest[:, OUTSIDE])
        exact[:-more, more] = np.exp(begun[:-1] + step[:, last, END] + rest[:, END])
        begun, last = begun[:-1] + step[:, last, INSIDE], INSIDE
    near = sliding_window_view(np.pad(exact, ((longest - 1,) * 2, (0, 0))), 2 * longest - 1, axis=0)
    likeness = np.einsum("sod,lod->sl", near, _likenesses(longest))
    return Chances(exact.clip(0, 1), overlap.clip(0, 1), likeness)


@cache
def _likenesses(longest: int) -> np.ndarray:
    """Of two spans, by the length of each and by where the second starts."""
    own, other, start = np.ogrid[1 : longest + 1, 1 : longest + 1, 1 - longest : longest]
    shared = (np.minimum(start + other, own) - np.maximum(start, 0)).clip(0)
    return np.asarray(shared / (own + other - shared))


def best_spans(chances: Chances, cost: float) -> dict[Span, float]:
    """The spans with the highest expected worth, less `cost` each, and their chance of overlap.

    A span is worth 1 if it is exactly right, plus its likeness. The likeliest tagging would miss
    initiatives whose chance is spread over several spans.
    """
    gains = (chances.exact + chances.likeness - cost).tolist()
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


def doubtful_spans(chances: Chances, kept: Iterable[Span]) -> dict[Span, float]:
    """What a far lower cost finds, apart from the `kept` spans."""
    taken = tags_of(kept, len(chances.exact)) != OUTSIDE
    spans = best_spans(chances, GENEROUS_COST)
    return {span: chance for span, chance in spans.items() if not taken[slice(*span)].any()}
