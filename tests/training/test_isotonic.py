import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.evaluation.metrics import reliability_curve
from esglean.models.voting import along, soft_vote
from esglean.training.isotonic import best_shares, fit_alignment, fit_isotonic


def test_it_straightens_a_bent_reliability_curve():
    random = np.random.default_rng(0)
    chances = random.random(40_000)
    truth, bent, edges = random.random(40_000) < chances, chances**3, np.linspace(0, 1, 6)

    def worst(scores):
        means, rates, _ = reliability_curve(truth[20_000:], scores[20_000:], edges).T
        return np.abs(means - rates).max()

    assert worst(bent) > 0.3
    assert worst(along(fit_isotonic(bent[:20_000], truth[:20_000]), bent)) < 0.03


@given(st.integers(0, 999), st.integers(1, 3000), st.sampled_from([1, 3, 8]), st.floats(0, 1))
def test_a_curve_keeps_the_order_of_scores(seed, size, decimals, noise):
    random = np.random.default_rng(seed)
    scores = random.random(size).round(decimals)
    truth = random.random(size) < scores * (1 - noise) + noise / 2
    mapped = along(fit_isotonic(scores, truth), np.linspace(0, 1, 200))
    assert (np.diff(mapped) > 0).all()
    assert 0 <= mapped[0] < mapped[-1] <= 1


def test_a_vote_is_a_weighted_mean():
    scores = [np.array([0.9]), np.array([0.5])]
    assert soft_vote(scores, [0.75, 0.25], "probability") == pytest.approx([0.8])
    assert soft_vote(scores, [0.5, 0.5], "logit") == pytest.approx([0.75])


def test_equal_voters_share_the_vote_and_a_guesser_gets_none():
    random = np.random.default_rng(0)
    truth = random.random(6000) < 0.3
    scores = [
        1 / (1 + np.exp(1 - 2 * sense * truth + random.normal(size=6000))) for sense in (1, 1, 0)
    ]
    assert best_shares(scores, truth, "logit") == pytest.approx([0.5, 0.5, 0], abs=0.11)


def test_an_alignment_recovers_another_encoders_vectors():
    random = np.random.default_rng(0)
    meaning = random.normal(size=(500, 3))
    own, wanted = meaning @ random.normal(size=(3, 8)) + 1, meaning @ random.normal(size=(3, 5)) - 2
    found = fit_alignment(own, wanted, 3)
    assert own @ found["in"] @ found["out"] + found["bias"] == pytest.approx(wanted, abs=0.3)
