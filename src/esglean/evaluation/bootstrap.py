"""Intervals from a bootstrap over reports, since the units of one report err together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

RESAMPLES = 2000


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval. One report alone gives no interval."""

    value: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Scores:
    precision: Estimate
    recall: Estimate
    f1: Estimate
    support: int


def resampled_totals(
    counts: np.ndarray, reports: Sequence[str], resamples: int = RESAMPLES, seed: int = 0
) -> np.ndarray:
    """Sums of the rows of `counts`: first as they are, then for each resample of their reports."""
    names, report_of = np.unique(reports, return_inverse=True)
    by_report = np.zeros((len(names), *counts.shape[1:]))
    np.add.at(by_report, report_of, counts)
    draws = np.random.default_rng(seed).multinomial(
        len(names), np.full(len(names), 1 / len(names)), resamples if len(names) > 1 else 0
    )
    return np.tensordot(np.vstack([np.ones(len(names)), draws]), by_report, axes=1)


def estimate(values: np.ndarray, usable: np.ndarray) -> Estimate:
    """From a value for each row of `resampled_totals`. A resample with no label is not `usable`."""
    resampled = values[1:][usable[1:]]
    bounds = np.percentile(resampled, [2.5, 97.5]).tolist() if len(resampled) else []
    return Estimate(float(values[0]), *bounds)


def summarise(rows: np.ndarray, usable: np.ndarray, support: int) -> Scores:
    """As `estimate`, for rows of (precision, recall, F1)."""
    precision, recall, f1 = (estimate(column, usable) for column in rows.T)
    return Scores(precision, recall, f1, int(support))
