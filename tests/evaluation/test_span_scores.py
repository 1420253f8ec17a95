import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.evaluation.initiatives import goal_counts, score_initiatives
from esglean.evaluation.spans import span_counts, span_f1, span_precision_recall_f1


@st.composite
def spans(draw):
    cuts = sorted(draw(st.sets(st.integers(0, 12))))
    return [cuts[i : i + 2] for i in range(len(cuts) - 1) if draw(st.booleans())]


_SPANS = spans().map(lambda pairs: list(map(tuple, pairs)))


def test_min_match_counts_each_side_by_itself():
    counts = span_counts([(0, 3), (5, 6), (8, 9)], [(0, 1), (2, 3), (5, 6), (7, 8)])
    expected = [[3 / 4, 2 / 3, 12 / 17], [1 / 4, 1 / 3, 2 / 7]]
    assert span_precision_recall_f1(counts) == pytest.approx(np.array(expected))
    assert span_f1(counts) == pytest.approx((12 / 17, 2 / 7))


@pytest.mark.parametrize("pair", [([], []), ([(0, 2)], []), ([], [(0, 2)]), ([(0, 2)], [(2, 3)])])
def test_nothing_shared_scores_zero(pair):
    assert span_f1(span_counts(*pair)) == (0, 0)


@given(_SPANS, _SPANS)
def test_counts_agree_with_sets_of_units(labelled, found):
    def touching(ours, theirs):
        covered = {unit for span in theirs for unit in range(*span)}
        return sum(not covered.isdisjoint(range(*span)) for span in ours)

    counts = span_counts(labelled, found)
    assert counts[2:4].tolist() == [touching(found, labelled), touching(labelled, found)]
    min_match, exact_match = span_f1(counts)
    assert 0 <= exact_match <= min_match <= 1
    assert span_f1(span_counts(found, labelled)) == pytest.approx((min_match, exact_match))


@given(_SPANS, _SPANS, _SPANS, _SPANS)
def test_two_pages_add_up_to_one_long_page(labelled, found, next_labelled, next_found):
    def joined(first, second):
        return first + [(start + 12, end + 12) for start, end in second]

    whole = span_counts(joined(labelled, next_labelled), joined(found, next_found))
    assert (whole == span_counts(labelled, found) + span_counts(next_labelled, next_found)).all()


def test_a_goal_is_judged_by_the_span_that_it_overlaps_most():
    labelled = {(0, 1): (7,), (1, 4): (6, 14), (5, 6): ()}
    assert goal_counts(labelled, {(0, 4): (14, 1)}) == (1, 1)
    assert goal_counts(labelled, {(0, 4): (7, 6)}) == (0, 1)
    assert goal_counts(labelled, {(5, 6): (7,), (8, 9): (7,)}) == (0, 0)


def test_the_bootstrap_draws_reports_and_not_pages():
    page = {(0, 1): (6,)}
    scores = score_initiatives([page] * 100, [page] * 50 + [{}] * 50, ["good"] * 50 + ["bad"] * 50)
    recall = scores.exact_match.recall
    assert (recall.low, recall.value, recall.high) == (0, 0.5, 1)
    assert (scores.sdg_accuracy.low, scores.sdg_support) == (1, 50)
