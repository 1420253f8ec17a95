import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.metrics import precision_recall_fscore_support

from esglean.evaluation.metrics import best_threshold, calibration_error, score_topics

_LABELS = arrays(bool, (12, 3), fill=st.nothing())


def values(scores):
    return scores.precision.value, scores.recall.value, scores.f1.value


@given(_LABELS.filter(np.any), _LABELS)
def test_scores_agree_with_scikit_learn(truth, flagged):
    def expected(**options):
        return precision_recall_fscore_support(truth, flagged, zero_division=0, **options)[:3]

    scores = score_topics(truth, flagged, "abc", list("xyz" * 4), resamples=20)
    present = np.flatnonzero(truth.any(axis=0))
    assert values(scores.micro) == pytest.approx(expected(average="micro"))
    assert values(scores.macro) == pytest.approx(expected(average="macro", labels=present))
    assert values(scores.topics["b"]) == pytest.approx([row[1] for row in expected()])


def test_the_bootstrap_draws_reports_and_not_units():
    truth = np.ones((1000, 1), bool)
    flagged = (np.arange(1000) < 500)[:, None]
    recall = score_topics(truth, flagged, ["a"], ["good"] * 500 + ["bad"] * 500).micro.recall
    assert (recall.low, recall.value, recall.high) == (0, 0.5, 1)


def test_one_report_gives_no_interval():
    truth = np.ones((3, 1), bool)
    assert score_topics(truth, truth, ["a"], ["only"] * 3).micro.f1.low is None


def test_the_best_threshold_lies_in_the_middle_of_the_gap():
    truth = np.array([True, True, False])
    assert best_threshold(truth, np.array([0.9, 0.6, 0.2])) == (0.41, 1)


def test_calibration_error_ignores_the_easy_negatives():
    scores = np.array([0.8] * 4 + [0.0] * 100)
    assert calibration_error(np.arange(104) < 2, scores) == pytest.approx(0.3)
