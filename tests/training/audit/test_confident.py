import numpy as np
import pytest
from hypothesis import assume
from hypothesis import given as for_all
from hypothesis import strategies as st

from esglean.training.audit import confident


@st.composite
def problems(draw, fewest=1):
    """Labels, scores that know something of them, and which are known."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = draw(st.integers(fewest, 400)), draw(st.integers(1, 4))
    truth = random.random(shape) < draw(st.floats(0.15, 0.6))
    scores = 1 / (1 + np.exp(-(4 * truth - 2 + random.normal(0, 1.5, shape))))
    given = truth ^ (random.random(shape) < draw(st.floats(0, 0.25)))
    return given, scores, random.random(shape) < draw(st.floats(0.5, 1))


def test_a_case_worked_by_hand():
    given = np.array([[1, 1, 1, 1, 0, 0, 0, 0, 0, 0]], bool).T
    scores = np.array([[0.9, 0.9, 0.5, 0.1, 0.0, 0.1, 0.1, 0.4, 0.4, 0.8]]).T
    known = np.ones_like(given)
    thresholds = confident.class_thresholds(given, scores, known)
    assert thresholds[0] == pytest.approx([0.7, 0.6])
    joint = confident.confident_joint(given, scores, known, thresholds)
    assert joint.tolist() == [[[3, 1], [1, 2]]]
    calibrated = confident.calibrated_joint(joint, confident.label_counts(given, known))
    assert calibrated.ravel() == pytest.approx([4.5, 1.5, 4 / 3, 8 / 3])
    doubts = confident.doubted(given, scores, known)
    assert confident.ranked(given, scores, doubts).tolist() == [[3, 0], [9, 0]]


def test_a_slip_in_an_easy_topic_is_doubted_though_its_score_is_below_the_mean():
    given, scores = np.arange(40)[:, None] < 20, np.repeat([0.99, 0.93, 0.01], [20, 1, 19])[:, None]
    assert np.flatnonzero(confident.doubted(given, scores, np.ones_like(given))).tolist() == [20]


@for_all(problems())
def test_the_calibrated_joint_keeps_each_class_s_count(problem):
    counts = confident.label_counts(problem[0], problem[2])
    joint = confident.confident_joint(*problem, confident.class_thresholds(*problem))
    assert confident.calibrated_joint(joint, counts).sum(axis=2) == pytest.approx(counts)


@for_all(problems())
def test_unknown_pairs_and_other_topics_change_nothing(problem):
    given, scores, known = problem
    doubts = confident.doubted(*problem)
    assert not doubts[~known].any()
    rows = known[:, 0]
    alone = confident.doubted(given[rows, :1], scores[rows, :1], known[rows, :1])
    assert (alone[:, 0] == doubts[rows, 0]).all()


@for_all(problems())
def test_yes_and_no_are_treated_alike(problem):
    given, scores, known = problem
    assert (confident.doubted(*problem) == confident.doubted(~given, 1 - scores, known)).all()


@for_all(problems())
def test_scores_that_favour_every_label_doubt_none(problem):
    given, scores, known = problem
    assert not confident.doubted(given, (given + scores) / 2, known).any()


@for_all(problems(fewest=200))
def test_it_agrees_with_cleanlab(problem):
    count = pytest.importorskip("cleanlab.count")
    find_label_issues = pytest.importorskip("cleanlab.filter").find_label_issues
    given, scores, known = problem
    rows = known[:, 0]
    labels, chances = given[rows, 0].astype(int), np.c_[1 - scores[rows, 0], scores[rows, 0]]
    thresholds, counts = confident.class_thresholds(*problem), confident.label_counts(given, known)
    assume((confident.capped(thresholds, counts) == thresholds).all())
    joint = confident.confident_joint(*problem, thresholds)
    assert thresholds[0] == pytest.approx(count.get_confident_thresholds(labels, chances))
    assert (joint[0] == count.compute_confident_joint(labels, chances, calibrate=False)).all()
    calibrated = confident.calibrated_joint(joint, counts)[0]
    assert calibrated == pytest.approx(count.compute_confident_joint(labels, chances), abs=0.501)
    theirs = find_label_issues(labels, chances, filter_by="prune_by_noise_rate", n_jobs=1)
    ties = np.isclose(calibrated[[0, 1], [1, 0]] % 1, 0.5).sum()  # may be rounded either way
    assert (theirs != confident.doubted(*problem)[rows, 0]).sum() <= ties
