"""Min Match and Exact Match over spans (Hirlea, Bryant, Zollo and Rei, 2022)."""

from collections.abc import Iterable, Sequence

import numpy as np

from esglean.pages import Span

# The columns of `span_counts`. One span may overlap two, so each side has its own count of hits.
FOUND, LABELLED, FOUND_OVERLAPPING, LABELLED_OVERLAPPING, EXACT = range(5)


def shared_units(first: Sequence[Span], second: Sequence[Span]) -> np.ndarray:
    """How many units each span of `first` (rows) has in common with each of `second`."""
    rows = np.array(first, dtype=int).reshape(-1, 1, 2)
    columns = np.array(second, dtype=int).reshape(1, -1, 2)
    shared = np.minimum(rows, columns)[..., 1] - np.maximum(rows, columns)[..., 0]
    return np.asarray(shared.clip(0))


def judged_spans(
    found: Iterable[Span], labelled: Sequence[Span], known: Sequence[bool]
) -> list[Span]:
    """Those that overlap a labelled span, or whose units are all known to be in none."""
    spans = list(found)
    overlaps = np.asarray(shared_units(spans, labelled).any(axis=1))
    pairs = zip(spans, overlaps, strict=True)
    return [(start, end) for (start, end), hit in pairs if hit or all(known[start:end])]


def span_counts(labelled: Sequence[Span], found: Sequence[Span]) -> np.ndarray:
    """One page's counts. Those of many pages add up."""
    overlap = shared_units(labelled, found) > 0
    exact = len(set(labelled) & set(found))
    return np.array(
        [len(found), len(labelled), overlap.any(axis=0).sum(), overlap.any(axis=1).sum(), exact]
    )


def span_precision_recall_f1(counts: np.ndarray) -> np.ndarray:
    """The last axis becomes (Min Match, Exact Match) by (precision, recall, F1)."""
    hits = counts[..., [[FOUND_OVERLAPPING, LABELLED_OVERLAPPING], [EXACT, EXACT]]]
    rates = hits / np.maximum(counts[..., [[FOUND, LABELLED]]], 1)
    total = rates.sum(axis=-1, keepdims=True)
    f1 = 2 * rates.prod(axis=-1, keepdims=True) / np.where(total > 0, total, 1)
    return np.concatenate([rates, f1], axis=-1)


def span_f1(counts: np.ndarray) -> tuple[float, float]:
    """Min Match F1 and Exact Match F1. Nothing over nothing is 0."""
    min_match, exact_match = span_precision_recall_f1(counts)[:, 2].tolist()
    return min_match, exact_match
