from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit, softmax

from esglean.training.feedback import regression
from esglean.training.feedback.comparison import Comparison, Incumbent, Measures, compare
from esglean.training.feedback.fitting import fit_head
from esglean.training.feedback.lessons import KIND, Background, Lessons
from esglean.training.feedback.remaining import BINS, estimate_remaining, histogram

# A library in which direction 0 is topic 0, 1 is topic 1, and 2 is a sort that the model ignores.
UNITS = 3000
RANDOM = np.random.default_rng(0)
VECTORS = RANDOM.normal(size=(UNITS, 12)).astype(np.float16)
TOPICS = expit(5 * VECTORS[:, :2].astype(np.float32) - 7)
KINDS = softmax(3 * VECTORS[:, 3:7].astype(np.float32), axis=1)
TRUTH = RANDOM.random(UNITS) < TOPICS[:, 0]
SORT = VECTORS[:, 2] > 0
SUREST = np.argsort(-TOPICS[:, 0])
BACKGROUND = Background(TOPICS, KINDS, VECTORS)
THRESHOLDS = np.array([0.3, 0.3])


def lessons(rows, answers, question=0):
    questions, answers = np.full(len(rows), question), answers[rows].astype(int)
    return Lessons(questions, answers, rows % 4, rows, TOPICS[rows], KINDS[rows], VECTORS[rows])


def rescored(decided):
    return fit_head(decided, BACKGROUND).topics(TOPICS, VECTORS)


def test_a_rejected_sort_is_learnt_from_forty_decisions():
    scores, unread = rescored(lessons(SUREST[:40], ~SORT))[:, 0], SUREST[40:140]
    assert TOPICS[unread, 0].min() > 0.5
    assert ((scores[unread] > 0.5) == ~SORT[unread]).mean() > 0.75


@pytest.mark.parametrize("answer", [True, False])
def test_the_surest_decisions_leave_the_unlikely_units_in_place(answer):
    scores, unlikely = rescored(lessons(SUREST[:60], np.full(UNITS, answer))), TOPICS[:, 0] < 0.01
    assert scores[unlikely, 0].sum() == pytest.approx(TOPICS[unlikely, 0].sum(), rel=0.3)
    assert ((scores[SUREST[:60], 0] > 0.3) == answer).all()


def test_decisions_that_agree_change_little():
    assert abs(rescored(lessons(SUREST[:200], TRUTH)) - TOPICS).max() < 0.15


def test_a_missed_sort_is_learnt_without_lifting_the_rest():
    missed = VECTORS[:, 8] > 2
    added = np.flatnonzero(missed)[:30]
    scores = rescored(lessons(added, missed))[:, 0]
    unread = missed & ~np.isin(np.arange(UNITS), added)
    assert (scores[unread] > 0.3).mean() > 0.5
    assert np.median(scores[~missed]) < 0.01


def test_corrected_kinds_do_not_teach_that_the_model_is_always_wrong():
    before = KINDS.argmax(axis=1)
    corrections = (before + np.random.default_rng(1).integers(1, 4, UNITS)) % 4
    head = fit_head(lessons(np.arange(100), corrections, KIND), BACKGROUND)
    assert (head.kinds(KINDS, VECTORS).argmax(axis=1) == before).mean() > 0.75


@settings(max_examples=20)
@given(st.lists(st.integers(0, UNITS - 1), min_size=1, max_size=30), st.integers(0, 99))
def test_any_decisions_leave_other_topics_and_kinds_exactly_as_they_were(rows, seed):
    decided = lessons(np.array(rows), np.random.default_rng(seed).random(UNITS) < 0.5)
    head = fit_head(decided, BACKGROUND)
    scores = head.topics(TOPICS, VECTORS)
    assert ((scores >= 0) & (scores <= 1)).all()
    assert (scores[:, 1] == TOPICS[:, 1]).all()
    assert (head.kinds(KINDS, VECTORS) == KINDS).all()
    assert (rescored(decided) == scores).all()


def test_the_solver_for_many_decisions_finds_the_same_weights(monkeypatch):
    decided = lessons(SUREST[:120], ~SORT)
    exact = rescored(decided)
    monkeypatch.setattr(regression, "_EVIDENCE_ROWS", 119)
    assert rescored(decided) == pytest.approx(exact, abs=0.03)


def test_a_library_of_one_repeated_unit_can_be_learnt_from():
    same = np.zeros(5, dtype=int)
    background = Background(TOPICS[same] * 0, KINDS[same], VECTORS[same])
    assert np.isfinite(fit_head(lessons(same, SORT), background).topics(TOPICS, VECTORS)).all()


def test_no_model_is_judged_on_a_company_that_it_learnt_from():
    # Two companies want opposite things, so only a leak could make a head look good.
    rows = SUREST[:120]
    decided = replace(lessons(rows, np.arange(UNITS) % 2 == SORT), company=rows % 2)
    first = compare(decided, BACKGROUND, THRESHOLDS)
    assert first.new.f1 < 0.3 < first.old.f1
    assert "F1 fell" in first.reason
    incumbent = Incumbent(fit_head(decided, BACKGROUND), decided)
    assert compare(decided, BACKGROUND, THRESHOLDS, incumbent).old == first.new


def test_companies_that_share_no_topic_cannot_be_compared():
    rows = SUREST[:20]
    decided = replace(lessons(rows, TRUTH), company=rows % 2, question=rows % 2)
    assert compare(decided, BACKGROUND, THRESHOLDS) is None


@pytest.mark.parametrize(
    ("new", "reason"),
    [
        ((0.4, 0.8, 0.7), "No worse on 9 decisions held out by company."),
        ((0.3, 0.8, 0.7), "by company. With fewer than 100 decisions, that may be chance."),
        ((0.5, 0.9, 0.7), "log loss rose from 0.400 to 0.500."),
        ((0.3, 0.8, 0.6), "kind accuracy fell from 0.700 to 0.600."),
    ],
)
def test_a_setback_on_any_measure_counts(new, reason):
    assert Comparison(Measures(0.4, 0.8, 0.7), Measures(*new), 9, 2).reason.endswith(reason)


def test_a_gain_on_many_decisions_is_doubted_only_if_it_is_small():
    sides = Measures(0.4, 0.8, 0.7), Measures(0.3, 0.8, 0.7)
    assert Comparison(*sides, 200, 2).reason.endswith("so small that it may be chance.")
    assert Comparison(*sides, 200, 2, is_clear=True).reason.endswith("held out by company.")


def test_the_estimate_starts_from_the_scores_and_follows_the_reviewer():
    decided, unread = SUREST[:150], SUREST[150:]
    counts, scores = histogram(TOPICS[unread, 0]), TOPICS[decided, 0]
    expected, low, high = estimate_remaining(counts, scores, TRUTH[decided])
    assert expected == pytest.approx(TOPICS[unread, 0].sum(), rel=0.15)
    assert expected / 2 < low <= TRUTH[unread].sum() <= high < expected * 2
    assert estimate_remaining(counts, scores, (TRUTH & SORT)[decided])[0] < 0.75 * expected


@given(st.lists(st.floats(0, 1)), st.lists(st.tuples(st.floats(0, 1), st.booleans())))
def test_the_range_holds_the_estimate_and_fits_what_is_unreviewed(unread, decided):
    counts = histogram(np.array(unread))
    assert (len(counts), counts.sum()) == (len(BINS) - 1, len(unread))
    expected, low, high = estimate_remaining(counts, *np.array(decided).reshape(-1, 2).T)
    assert 0 <= low <= expected <= high <= len(unread)
