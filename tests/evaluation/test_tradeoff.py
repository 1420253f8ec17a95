import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import fbeta_score, precision_recall_curve

from esglean.evaluation.tradeoff import (
    CUTS,
    best_cut,
    cut_for_recall,
    f_beta,
    precision_at_recall,
    safe_cut_for_recall,
)

SEEDS, RECALLS = st.integers(0, 10_000), st.floats(0.5, 0.99)


def calibrated(seed, size=300):
    random = np.random.default_rng(seed)
    scores = random.beta(0.4, 1.5, size).round(4).clip(0.0001)
    return random.random(size) < scores, scores


def test_f_beta_of_the_papers_result():
    assert f_beta(0.71, 0.98, 8) == pytest.approx(65 * 0.71 * 0.98 / (64 * 0.71 + 0.98))
    assert f_beta(0.0, 0.0, 2) == 0


@given(SEEDS, st.integers(2, 10))
def test_no_cut_beats_the_best_one(seed, beta):
    truth, scores = calibrated(seed)
    best = fbeta_score(truth, scores >= best_cut(truth, scores, beta), beta=beta)
    flags = scores >= CUTS[:, None]
    right = (flags & truth).sum(axis=1)
    all_cuts = (1 + beta**2) * right / (beta**2 * truth.sum() + flags.sum(axis=1))
    assert best == pytest.approx(all_cuts.max())


@given(SEEDS)
def test_a_higher_beta_never_raises_the_cut(seed):
    cuts = [best_cut(*calibrated(seed), beta) for beta in range(2, 11)]
    assert cuts == sorted(cuts, reverse=True)


@given(SEEDS, RECALLS)
def test_the_cut_for_a_recall_is_the_highest_that_reaches_it(seed, recall):
    _, scores = calibrated(seed)
    cut = cut_for_recall(scores, recall, weights=scores)
    found, beyond = (scores[scores >= one].sum() for one in (cut, CUTS[cut < CUTS][0]))
    assert found + 1e-6 >= recall * scores.sum() > beyond


@given(SEEDS, RECALLS)
def test_precision_at_a_recall_is_on_the_curve(seed, recall):
    truth, scores = calibrated(seed)
    precisions, recalls, _ = precision_recall_curve(truth, scores)
    last = np.flatnonzero(recalls >= recall - 1e-12)[-1]
    assert precision_at_recall(truth, scores, recall) == pytest.approx(precisions[last])


def test_the_margin_grows_with_confidence_and_with_unlike_companies():
    scores = np.linspace(0.01, 0.99, 600)
    alike, unlike = np.tile(list("abcdef"), 100), np.repeat(list("abcdef"), 100)
    plain = cut_for_recall(scores, 0.8)
    assert safe_cut_for_recall(scores, ["one"] * 600, 0.8, 0.9) == plain
    assert safe_cut_for_recall(scores, alike, 0.8, 0.9) == pytest.approx(plain, abs=0.011)
    usual, sure = (safe_cut_for_recall(scores, unlike, 0.8, one) for one in (0.75, 0.95))
    assert sure < usual < plain
