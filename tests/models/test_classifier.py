import numpy as np
import pytest

from esglean.models.catalogue import load_classifier

BUSINESS = (
    "Revenue rose by 4% in the third quarter. The board proposed an unchanged dividend. "
    "Two warehouses were sold, and the bonds were refinanced. "
)
WATER = "The programme brought safe drinking water and toilets to forty villages. "


@pytest.fixture(scope="module")
def model():
    return load_classifier("goals")


def goals_of(model, text):
    (scores,) = model.probabilities([text])
    assert ((scores >= 0) & (scores <= 1)).all()
    cuts = [model.card.thresholds[label] for label in model.card.labels]
    return set(np.flatnonzero(scores >= cuts) + 1)


@pytest.mark.parametrize("text", ["", " \n", "12 + 7", "\u200b", "qwzx vbnm plok", BUSINESS])
def test_business_and_nonsense_get_no_goal(model, text):
    assert goals_of(model, text) == set()


def test_each_sentence_can_bring_its_own_goal(model):
    assert goals_of(model, WATER) == {6}
    assert goals_of(model, f"{WATER}Overfishing is emptying the oceans.") == {6, 14}


def test_a_long_text_is_read_to_its_end_and_length_adds_no_goal(model):
    assert goals_of(model, BUSINESS * 20) == set()
    assert goals_of(model, BUSINESS * 20 + WATER) == {6}


def test_a_text_without_sentences_is_read_to_its_end(model):
    assert 6 in goals_of(model, "and so on " * 200 + WATER.lower().replace(".", "") * 12)


def test_a_result_does_not_depend_on_the_other_texts(model):
    (alone,) = model.probabilities([WATER])
    *_, among_others = model.probabilities([BUSINESS, "", WATER])
    assert (alone == among_others).all()
