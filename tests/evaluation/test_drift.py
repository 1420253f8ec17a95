import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.evaluation import drift


def sides(new, reference):
    companies = np.array([*new, *reference])
    return drift.contrasts(companies, np.arange(len(companies)) < len(new)), companies


def test_a_company_on_both_sides_is_set_against_itself():
    weights, _ = sides("abz", "bapqr")
    assert weights[0] * 3 == pytest.approx([1, 1, 1, -1, -1, -1 / 3, -1 / 3, -1 / 3])
    assert (weights[:, 0] == -weights[:, 4]).all()


@given(*[st.sets(st.integers(0, 12), min_size=3)] * 2)
def test_what_all_samples_share_is_no_difference(new, reference):
    weights, _ = sides(sorted(new), sorted(reference))
    assert weights.sum(axis=1) == pytest.approx(0, abs=1e-9)
    assert drift.side_means(weights, np.full(weights.shape[1], 7.0)) == pytest.approx((7, 7))


def test_pairs_show_a_small_rise_that_differences_between_companies_would_hide():
    before = np.arange(6.0) * 10
    values = np.r_[before + 1, before]
    paired = drift.mean_shift(sides("abcdef", "abcdef")[0], values)
    assert paired.p == paired.lowest == pytest.approx(2 / 2**6, abs=0.01)
    assert drift.mean_shift(sides("abcdef", "uvwxyz")[0], values).p > 0.5


def test_without_a_shift_small_p_values_are_as_rare_as_they_say():
    random = np.random.default_rng(0)
    weights, companies = sides(range(8), range(4, 24))
    means, profiles = [], []
    for _ in range(200):
        habits = random.gamma(0.5, size=(24, 30))[companies]
        shares = random.poisson(5 * habits) / 30
        means.append(drift.mean_shift(weights, shares[:, 0]).p)
        profiles.append(drift.profile_shift(weights, companies, shares)[1].p)
    for values in (means, profiles):
        assert 0.04 < np.mean(np.array(values) <= 0.1) < 0.16


def test_a_profile_shifts_only_if_several_companies_do():
    weights, companies = sides(range(10), range(10, 30))
    shares = np.tile([0.5, 0.5, 0.0], (30, 1))
    shares[0] = [0, 0, 1]
    assert drift.profile_shift(weights, companies, shares)[1].p > 0.2
    shares[:10] = [0, 0, 1]
    distance, chance = drift.profile_shift(weights, companies, shares)
    assert (distance, chance.p) == pytest.approx((1, 1 / 2000))
    assert np.sign(drift.column_shifts(weights, shares)).tolist() == [-1, -1, 1]


def test_a_gap_in_one_company_says_less_than_the_same_gap_in_twenty():
    scores, accepted = np.full(100, 0.7), np.arange(100) % 2
    assert drift.acceptance_gap(scores, accepted, np.zeros(100)).p > 0.2
    assert drift.acceptance_gap(scores, accepted, np.arange(100) // 5).p < 0.001
