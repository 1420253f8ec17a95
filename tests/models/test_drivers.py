from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean import UsageError
from esglean.models.drivers import driving_words
from esglean.models.protocol import PageScores


class WordModel:
    """Scores by three words, and counts the characters that it is given."""

    card = SimpleNamespace(topics=["water"])
    read = 0

    def score(self, pages, languages=()):
        for (text,) in pages:
            self.read += len(text)
            worth = {"water": 4, "用水": 4, "river": 2, "revenue": -3}
            logit = sum(value for word, value in worth.items() if word in text.lower()) - 3
            yield PageScores(np.array([[1 / (1 + np.exp(-logit))]]), np.zeros((1, 0)))


def words(model, text):
    return [(text[start:end], weight) for start, end, weight in driving_words(model, text, "water")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Water, river water and revenue.", [("Water", 1), ("river", 0.5), ("water", 1)]),
        ("公司减少用水总量。", [("用水", 1)]),
        ("Revenue rose.", []),
        (" 12, of the ", []),
    ],
)
def test_the_words_that_raise_the_score_are_marked(text, expected):
    assert words(WordModel(), text) == expected


def test_a_long_passage_costs_little():
    model, filler = WordModel(), " ".join(f"word{number}" for number in range(200))
    assert words(model, f"{filler} water {filler * 50}") == [("water", 1)]
    assert model.read < 7000


@given(st.text(), st.text())
def test_spans_lie_in_the_text_in_order(before, after):
    text = f"{before} water {after}"
    edges = [edge for *span, _ in driving_words(WordModel(), text, "water") for edge in span]
    assert edges == sorted(edges)
    assert 0 <= edges[0] < edges[-1] <= len(text)


def test_the_encoder_points_at_the_subject(default_model):
    found = words(default_model, "Last year our two plants in Spain reused more of their water.")
    assert ("water", 1) in found
    with pytest.raises(UsageError, match="no topic 'wine'"):
        driving_words(default_model, "Water", "wine")


def test_words_that_say_the_same_are_not_overlooked(default_model):
    text = (
        "In 2023, Alder is pleased to announce that the Group has set a target to reduce Scope 1 "
        "and 2 GHG emissions by 42% by 2030, and a long-term target of net zero emissions by 2050."
    )
    found = {text[start:end] for start, end, _ in driving_words(default_model, text, "ghg")}
    assert {"GHG", "emissions"} <= found
    assert not {"Alder", "pleased"} & found
