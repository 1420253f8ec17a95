import pytest
from hypothesis import given
from hypothesis import strategies as st

import esglean
from esglean.classification.articles import sentence_spans
from esglean.models.catalogue import load_classifier
from esglean.models.news import even_runs


@pytest.fixture(scope="module")
def news_model():
    return load_classifier("news")


@pytest.mark.parametrize(
    ("headline", "top"),
    [
        ("Retailer admits hackers stole the data of two million customers", ["S07"]),
        ("Un industriel inaugure un parc solaire de 200 mégawatts", ["E11"]),
        ("工厂发生安全事故，三名工人受伤", ["S02"]),
        ("Home side wins the cup final after extra time", []),
    ],
)
def test_the_shipped_model_on_plain_cases(news_model, headline, top):
    assert esglean.classify("issues", [headline], model=news_model)[0].labels[:1] == top


def test_one_clear_sentence_at_the_end_of_a_long_article_is_found(news_model):
    last = "The chemical company was fined for dumping toxic waste into the river."
    neutral = [f"The band played concert number {number} of its tour." for number in range(60)]
    (row,) = esglean.classify("issues", [" ".join([*neutral, last])], model=news_model)
    assert row.evidence["E08"] == last


def test_the_card_credits_its_data(news_model):
    assert "DynamicESG" in news_model.card.data["credit"]
    assert "CC BY-SA 4.0" in news_model.card.data["credit"]
    assert not [name for name in news_model.card.data["sha256"] if "FinESG" in name]


def test_every_issue_maps_to_known_topics():
    assert len(esglean.ISSUES) == 44
    assert all(one.topics and {*one.topics} <= {*esglean.TOPICS} for one in esglean.ISSUES.values())


@given(st.lists(st.integers(0, 40)))
def test_runs_keep_every_sentence_and_fit(lengths):
    runs = [lengths[run] for run in even_runs(lengths, 30)]
    assert [length for run in runs for length in run] == lengths
    assert all(sum(run) <= 30 or sum(map(bool, run)) == 1 for run in runs)


@given(st.text("aB水。.! \n\r1", max_size=60))
def test_sentences_hold_every_letter_once(text):
    joined = "".join(text[start:end] for start, end in sentence_spans(text))
    assert list(filter(str.isalpha, joined)) == list(filter(str.isalpha, text))
