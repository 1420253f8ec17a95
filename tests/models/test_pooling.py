import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.models.pooling import PARTS, POOLINGS, haar_details, leading_mode, wavelet_details


@pytest.mark.parametrize("delays", [1, 2])
def test_the_leading_mode_is_what_lasts_through_a_sentence(delays):
    lasting, fading = np.array([1.0, 2, 0, 0]), np.array([0.0, 1, 3, 1])
    tokens = np.array([lasting + fading * 0.3**place for place in range(12)])
    assert leading_mode(tokens, delays) == pytest.approx(lasting, abs=1e-5)


def test_haar_details_are_half_differences_at_each_scale():
    tokens = np.array([[9.0], [7], [3], [5]])
    assert [level.ravel().tolist() for level in haar_details(tokens)] == [[1, -1], [2]]
    assert wavelet_details(tokens) == pytest.approx([np.sqrt(2), 2])


@pytest.mark.parametrize("name", POOLINGS)
def test_unlike_the_mean_a_pooling_hears_the_order(name):
    tokens = np.random.default_rng(0).normal(size=(8, 6))
    assert not np.allclose(POOLINGS[name](tokens), POOLINGS[name](tokens[::-1]), atol=0.05)


@pytest.mark.parametrize("name", POOLINGS)
@given(st.integers(0, 999), st.integers(1, 40), st.sampled_from(["mixed", "same", "zeros", "late"]))
def test_any_unit_gets_a_finite_summary_that_scales_with_it(name, seed, length, shape):
    tokens = np.random.default_rng(seed).normal(size=(length, 6)).astype(np.float32)
    if shape == "same":
        tokens[:] = tokens[0]
    tokens[: {"zeros": length, "late": length - 1}.get(shape, 0)] = 0
    summary = POOLINGS[name](tokens)
    assert (summary.shape, summary.dtype) == ((PARTS * 6,), np.float32)
    assert POOLINGS[name](4 * tokens) == pytest.approx(4 * summary, rel=1e-3, abs=1e-3)
