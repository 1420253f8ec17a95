"""Tests of drift that treat the company as the unit, since its passages resemble each other.

A sample is one company's new reports, or its reference reports. Each test takes a value or a row
for each sample, and asks how often shuffled samples differ as much as the real sides do.
"""

from dataclasses import dataclass
from math import erfc, sqrt

import numpy as np

SHUFFLES = 1999
FEWEST_COMPANIES = 3
# How far, in log-odds, one company's acceptance may stray from its scores without any drift.
COMPANY_SPREAD = 0.8


@dataclass(frozen=True)
class Chance:
    """A p-value, and the lowest one that so few samples could have given."""

    p: float
    lowest: float = 0.0


def contrasts(companies: np.ndarray, is_new: np.ndarray, seed: int = 0) -> np.ndarray:
    """Weights that turn samples into "new minus reference": the real ones first, then shuffles.

    A company on both sides is set against itself, and a shuffle may swap its two samples. Any
    other new company is set against the reference companies, and a shuffle deals those anew.
    """
    random = np.random.default_rng(seed)
    weights = np.zeros((1 + SHUFFLES, len(companies)))
    new, old = np.flatnonzero(is_new), np.flatnonzero(~is_new)
    _, later, earlier = np.intersect1d(companies[new], companies[old], return_indices=True)
    signs = random.choice([-1.0, 1.0], (1 + SHUFFLES, len(later)))
    signs[0] = 1
    weights[:, new[later]], weights[:, old[earlier]] = signs, -signs

    if len(strangers := np.delete(new, later)):
        others = np.delete(old, earlier)
        others = others if len(others) >= FEWEST_COMPANIES else old
        sides = np.r_[np.ones(len(strangers)), np.full(len(others), -len(strangers) / len(others))]
        dealt = random.permuted(np.tile(sides, (1 + SHUFFLES, 1)), axis=1)
        dealt[0] = sides
        weights[:, np.r_[strangers, others]] += dealt
    return weights / len(new)


def side_means(weights: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of the reference, and of the new samples."""
    return np.maximum(-weights[0], 0) @ values, np.maximum(weights[0], 0) @ values


def mean_shift(weights: np.ndarray, values: np.ndarray) -> Chance:
    return _chance(np.abs(weights @ values))


def profile_shift(
    weights: np.ndarray, companies: np.ndarray, shares: np.ndarray
) -> tuple[float, Chance]:
    """How far two sides' profiles are apart, from 0 (alike) to 1 (nothing in common).

    This is the maximum mean discrepancy of Gretton et al. (2012). Only products of different
    companies count, so neither one company's habits nor a small sample's noise can make a shift.
    """
    roots = np.sqrt(shares / np.maximum(shares.sum(axis=1, keepdims=True), 1e-12))
    apart = companies[:, None] != companies
    centred = roots - roots.mean(axis=0)
    distances = ((weights @ (centred @ centred.T * apart)) * weights).sum(axis=1)
    excess = max(distances[0] - distances[1:].mean(), 0.0)
    pairs = np.outer(np.maximum(weights[0], 0), np.maximum(-weights[0], 0)) * apart
    common = (roots @ roots.T * pairs).sum() / pairs.sum()
    return float(excess / max(excess + 2 * common, 1e-12)), _chance(distances)


def column_shifts(weights: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Each column's rise, in standard deviations of the shuffles."""
    roots = np.sqrt(shares)
    variances = ((np.cov(weights[1:400].T) @ roots) * roots).sum(axis=0)
    return np.asarray(weights[0] @ roots / np.sqrt(np.maximum(variances, 1e-12)))


def acceptance_gap(scores: np.ndarray, accepted: np.ndarray, companies: np.ndarray) -> Chance:
    """Whether more or fewer passages were accepted than their scores predicted."""
    return Chance(erfc(abs(np.mean(accepted - scores)) / gap_error(scores, companies) / sqrt(2)))


def gap_error(scores: np.ndarray, companies: np.ndarray) -> float:
    """The standard error of an acceptance rate, if the scores are right but for each company."""
    tempered = np.clip(scores, 0.05, 0.95)  # no score is so sure that one slip would be an alarm
    variances = np.bincount(np.unique(companies, return_inverse=True)[1], tempered * (1 - tempered))
    return sqrt(variances.sum() + COMPANY_SPREAD**2 * (variances**2).sum()) / len(scores)


def _chance(statistics: np.ndarray) -> Chance:
    p, lowest = (np.mean(statistics >= bar - 1e-12) for bar in (statistics[0], statistics.max()))
    return Chance(float(p), float(lowest))
