import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.profiles.comparison.records import ComparedFigure
from esglean.profiles.portraits import repeats
from esglean.profiles.portraits.groups import ALIKE, gather
from esglean.profiles.portraits.moves import topic_moves
from esglean.profiles.portraits.outlook import outlook
from esglean.profiles.portraits.phrases import figure_change
from esglean.profiles.portraits.repeats import first_tellings
from esglean.workspace.summaries.records import Counts


@pytest.mark.parametrize(
    "texts",
    [
        (
            "Our Green Roofs programme covered 12 depots.",
            "We trained our drivers in first aid.",
            "In 2024 the green roof programme reached 31 depots.",
        ),
        (
            "Nous avons installé des bornes de recyclage dans nos magasins.",
            "Nous avons formé nos chauffeurs aux premiers secours.",
            "Des bornes de recyclage sont installées dans 40 magasins.",
        ),
        ("本行为老年客户开设颐年网点。", "本行更换了节能灯具。", "2021年，我们继续开设颐年网点。"),
    ],
)
def test_a_programme_told_again_with_other_numbers_is_the_same(texts):
    assert first_tellings(texts) == [0, 1, 0]


def test_one_summary_does_not_join_two_programmes_that_are_often_told():
    texts = ["Green Roofs covered depots.", "Safe Miles trained drivers."]
    firsts = first_tellings([" ".join(texts), *texts * 5])
    assert len(set(firsts[1::2])) == len(set(firsts[2::2])) == 1
    assert firsts[1] != firsts[2]


@given(st.lists(st.text("ab 1水电.", max_size=12), max_size=12))
def test_each_text_follows_a_first_one_and_equal_texts_the_same(texts):
    firsts = first_tellings(texts)
    assert all(first <= at and firsts[first] == first for at, first in enumerate(firsts))
    assert all(firsts[texts.index(text)] == firsts[at] for at, text in enumerate(texts))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(repeats, "_ROWS_AT_ONCE", 5)
        assert first_tellings(texts) == firsts


@given(st.integers(0, 10**6), st.integers(1, 30), st.integers(1, 2))
def test_groups_have_one_initiative_of_each_company_and_the_largest_comes_first(seed, size, fewest):
    random = np.random.default_rng(seed)
    vectors = random.normal(size=(size, 3))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    likeness, companies = vectors @ vectors.T, np.sort(random.integers(5, size=size))
    groups = gather(likeness, companies, random.random(size), fewest)
    members = [one for group in groups for one in group]
    assert len(members) == len(set(members))
    assert list(map(len, groups)) == sorted(map(len, groups), reverse=True)
    assert groups or fewest > 1
    for group in groups:
        assert len(set(companies[group])) == len(group) >= fewest
        assert (likeness[group[0], group] >= ALIKE).all()


def test_the_outlook_learns_which_talk_goes_with_a_goal():
    talk = np.array([[40, 0], [0, 40]] * 20)
    found = outlook(talk, talk > 0, np.ones(40), np.array([40, 0]))
    assert found.chances[0] > 0.8 > 0.2 > found.chances[1]
    assert found.pulls[:, 0].argmax() == 0


@pytest.mark.parametrize(
    ("before", "after", "move"),
    [
        ((50, 500), (100, 1000), None),  # only the report is longer
        ((1, 10), (3, 10), None),  # too few to tell
        ((20, 500), (80, 500), "rose"),
        ((0, 500), (30, 500), "started"),
        ((30, 500), (1, 500), "stopped"),
        ((0, 0), (0, 0), None),
    ],
)
def test_a_topic_moves_only_by_more_than_length_and_chance(before, after, move):
    years = [({"water": Counts(passages)}, length) for passages, length in (before, after)]
    assert [one.move for one in topic_moves(["water"], *years)] == [move] * bool(move)


@pytest.mark.parametrize(
    ("before", "after", "change", "unit", "words"),
    [
        (200, 150, -0.25, "t", "−25%"),
        (40, 42.5, 0.0625, "percent", "+2.5 points"),
        (40, 39, -0.025, "percent", "−1 point"),
        (0, 2, None, "count", "+2"),
        (0, 0, None, "count", "no change"),
    ],
)
def test_a_figures_change_in_words(before, after, change, unit, words):
    trend = (2022, before), (2024, after), (2025, 1)
    assert (
        figure_change(ComparedFigure("m", "found", 2024, after, change=change, trend=trend), unit)
        == words
    )
