from pathlib import Path
from statistics import median

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.profiles.comparison import measures

VALUES = st.lists(st.integers(0, 6).map(float), min_size=2, max_size=12)


def others(values):
    return [values[:place] + values[place + 1 :] for place in range(len(values))]


@given(VALUES)
def test_a_percentile_is_the_share_of_the_others_below_with_ties_as_half(values):
    expected = [
        100 * sum((other < own) + (other == own) / 2 for other in rest) / len(rest)
        for own, rest in zip(values, others(values), strict=True)
    ]
    assert measures.percentiles(np.array(values)) == pytest.approx(expected)


@given(VALUES)
def test_a_median_leaves_the_company_itself_out(values):
    found = measures.medians_of_others(np.array([values, values[::-1]]).T)
    assert found[:, 0].tolist() == found[::-1, 1].tolist() == list(map(median, others(values)))


@given(st.integers(0, 500), st.integers(0, 500), st.integers(1, 40))
def test_coverage_is_the_same_for_a_report_many_times_as_long(passages, length, times):
    covered = measures.coverage(passages, length)
    assert 0 <= covered <= 100
    assert measures.coverage(passages * times, length * times) == covered


@given(st.floats(0, 100), st.floats(0, 100), st.floats(0, 100), st.floats(0, 1))
def test_more_coverage_never_raises_the_risk(one, other, peers, talk):
    short = measures.shortfall(np.array(sorted([one, other])), np.full(2, peers), np.full(2, True))
    less, more = measures.risk(short, np.full(2, talk))
    assert 0 <= more <= less <= 100


def test_a_stray_passage_in_a_long_report_is_not_reporting_unless_it_was_accepted():
    passages, accepted = np.array([0, 2, 2, 3, 1]), np.array([0, 0, 1, 0, 0])
    covered = measures.coverage(passages, np.array([10, 900, 900, 900, 20]))
    reported = measures.is_reported(passages, accepted, covered)
    assert reported.tolist() == [False, False, True, True, True]


def test_stray_passages_of_peers_cause_no_shortfall():
    passages = np.array([[0, 0], [1, 9], [2, 9], [1, 0]])
    covered = measures.coverage(passages, np.full((4, 1), 900))
    usual = measures.is_usual(measures.is_reported(passages, 0 * passages, covered))
    short = measures.shortfall(covered, measures.medians_of_others(covered), usual)
    assert short[0].tolist() == [0, 1]


def test_without_kinds_the_formula_and_the_score_are_the_shortfall_alone():
    method = measures.method(has_kinds=False)
    assert "talk" not in method.formula + "".join(dict(method.terms))
    assert measures.risk(np.array([0.25]), None) == 25


def test_the_manual_gives_the_method_word_for_word():
    manual = " ".join((Path(__file__).parents[3] / "docs/compare.md").read_text("utf-8").split())
    method = measures.method()
    for words in (method.formula, method.caveat, *dict(method.terms).values()):
        assert words in manual
