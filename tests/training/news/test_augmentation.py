from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.errors import ModelError
from esglean.training.encoder.backbone import load_base
from esglean.training.encoder.news.masked import MaskedModel, hide_tokens
from esglean.training.news.eda import eda, join_words, nearest_words, split_words
from tests.tiny import write_base, write_tokenizer


def test_chinese_is_cut_into_words_and_joined_without_spaces():
    words = split_words("公司减少碳排放，发布 ESG Report")
    assert {"公司", "减少", "排放", "ESG"} <= set(words)
    assert join_words(words) == "公司减少碳排放，发布ESG Report"


def test_synonyms_are_the_nearest_other_words():
    words = ["cut", "Cut", "trim", "rain", "snow"]
    vectors = np.array([[1, 0], [1, 0], [0.9, 0.1], [0, 1], [0.1, 0.9]])
    found = nearest_words(words, vectors)
    assert (found["cut"][0], found["rain"][0]) == ("trim", "snow")


def test_eda_has_its_four_operations():
    copies = {eda("mills cut", {"cut": ["trim"]}, 0.1, np.random.default_rng(n)) for n in range(60)}
    assert {"cut mills", "mills", "mills trim", "mills trim cut"} <= copies


@given(st.lists(st.sampled_from("abcdef"), min_size=1, max_size=30), st.integers(0, 99))
def test_eda_changes_few_words_and_leaves_some(words, seed):
    copy = eda(" ".join(words), {"a": ["z"]}, 0.1, np.random.default_rng(seed)).split()
    most = max(round(0.1 * len(words)), 1)
    assert copy
    assert (Counter(words) - Counter(copy)).total() <= most
    assert (Counter(copy) - Counter(words)).total() <= most


def test_masking_follows_berts_shares_and_spares_the_markers():
    ids = [0, *[5] * 20_000, 2]
    spoilt, places = hide_tokens(ids, 1000, 1000, np.random.default_rng(0))
    chosen = np.array(spoilt)[places]
    assert len(set(places)) == 3000
    assert (spoilt[0], spoilt[-1]) == (0, 2)
    assert [(chosen == 1000).mean(), (chosen == 5).mean()] == pytest.approx([0.8, 0.1], abs=0.02)
    assert np.delete(spoilt, places).tolist() == np.delete(ids, places).tolist()


@pytest.mark.parametrize("architecture", ["bert", "distilbert", "roberta"])
def test_substitution_changes_one_word_and_keeps_the_rest_as_typed(tmp_path, architecture):
    write_base(tmp_path, architecture)
    text = "we saved water, again"
    copy = MaskedModel(tmp_path, "tiny", "").substituted(text, 0.1, np.random.default_rng(0))
    assert sum(a != b for a, b in zip(text.split(), copy.split(), strict=True)) == 1
    assert copy.split()[2].endswith(",")


def test_an_encoder_without_its_head_is_refused(tmp_path):
    write_base(tmp_path / "whole")
    load_base(tmp_path / "whole").save_pretrained(tmp_path / "bare")
    write_tokenizer(tmp_path / "bare" / "tokenizer.json")
    with pytest.raises(ModelError, match=r"bare has no masked-language head\. Name another"):
        MaskedModel(tmp_path / "bare", "bare", "Name another.")
