import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from esglean.profiles.financials.ranks import interval, q_values, rank_test, spearman

PAIRS = st.lists(st.tuples(st.integers(0, 9), st.integers(-50, 50)), min_size=6, max_size=14)


def normal_pair(random, n, r):
    x = random.normal(size=n)
    return x, r * x + np.sqrt(1 - r * r) * random.normal(size=n)


@given(PAIRS)
def test_it_agrees_with_scipy_and_ignores_order_scale_and_side(pairs):
    x, y = np.array(pairs).T
    test = rank_test(x, y)
    if len(set(x)) == 1 or len(set(y)) == 1:
        assert test is None
        return
    assert test.rho == pytest.approx(stats.spearmanr(x, y).statistic, abs=1e-12)
    assert -1 <= test.low <= test.rho <= test.high <= 1
    assert 0 < test.p <= 1
    assert rank_test(np.exp(x)[::-1], y[::-1]) == test
    assert spearman(y, -x) == pytest.approx(-test.rho)


def test_few_companies_get_the_exact_p_value_with_ties_too():
    x, y = np.array([1, 2, 2, 4, 5, 6, 7]), np.array([3, 1, 4, 4, 5, 9, 8])
    ranks = stats.rankdata(y) - 4

    def size(shuffled, axis):
        return np.abs((stats.rankdata(shuffled, axis=axis) * ranks).sum(axis=axis))

    exact = stats.permutation_test((x,), size, permutation_type="pairings", alternative="greater")
    assert rank_test(x, y).p == pytest.approx(exact.pvalue)
    assert rank_test(x, y).method == "exact"


def test_a_perfect_order_of_six_proves_little():
    test = rank_test(range(6), range(6))
    assert (test.rho, test.high, test.p) == (1, 1, pytest.approx(2 / 720))
    assert test.low < 0.5


def test_many_companies_get_the_p_value_of_scipy_and_shuffles_come_close():
    random = np.random.default_rng(1)
    for n, method, tolerance in ((200, "t", 1e-9), (45, "shuffled", 0.25)):
        x, y = normal_pair(random, n, 0.3)
        assert rank_test(x, y).method == method
        assert rank_test(x, y).p == pytest.approx(stats.spearmanr(x, y).pvalue, rel=tolerance)


def test_one_company_apart_on_both_sides_is_no_certainty():
    lone = [1] + [0] * 99
    assert rank_test(lone, lone).p == pytest.approx(0.01, rel=0.25)  # t would say 0


@pytest.mark.parametrize(("n", "r"), [(6, 0.6), (15, 0), (60, 0.9)])
def test_the_interval_covers_the_truth(n, r):
    random, truth = np.random.default_rng(n), 6 / np.pi * np.arcsin(r / 2)
    found = [interval(spearman(*normal_pair(random, n, r)), n) for _ in range(400)]
    assert 0.92 <= np.mean([low <= truth <= high for low, high in found]) <= 0.99


def test_the_correction_holds_back_chance_and_keeps_real_relations():
    random, shares, kept = np.random.default_rng(2), [], []
    for _ in range(60):
        y = random.normal(size=30)
        xs = random.normal(size=(20, 30)) + np.outer(np.arange(20) < 3, 1.2 * y)
        clear = q_values([rank_test(x, y).p for x in xs]) <= 0.05
        shares.append(clear[3:].sum() / max(clear.sum(), 1))
        kept.append(clear[:3].mean())
    assert np.mean(shares) <= 0.08  # 0.05, and the error of 60 runs
    assert np.mean(kept) > 0.9


def test_q_values():
    assert q_values([0.04, 0.01, 0.5]) == pytest.approx([0.06, 0.03, 0.5])
    assert (q_values([]).tolist(), q_values([0.2]).tolist()) == ([], [0.2])
