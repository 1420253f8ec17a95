import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from esglean.evaluation.issues import issue_f1, issue_threshold


@given(st.integers(0, 999))
def test_f1_is_scikit_learns(seed):
    truth, flagged = np.random.default_rng(seed).random((2, 12, 5)) < 0.3
    truth[0, 0] = True
    for kind, value in issue_f1(truth, flagged).items():
        labels = np.flatnonzero(truth.any(axis=0)) if kind == "macro" else None
        expected = f1_score(truth, flagged, labels=labels, average=kind, zero_division=0)
        assert value == pytest.approx(expected)


def test_a_large_source_does_not_outvote_a_small_one():
    truth = np.array([[True, False]] * 21)
    scores = np.array([[0.9, 0.5]] * 20 + [[0.3, 0.1]])
    assert issue_threshold(truth, scores, ["large"] * 21, single=False)[0] > 0.5
    assert issue_threshold(truth, scores, ["large"] * 20 + ["small"], single=False)[0] <= 0.3
