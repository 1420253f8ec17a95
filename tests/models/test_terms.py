import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.models.lexical import vectoriser
from esglean.models.terms import Terms

WORDS = [
    "Water",
    "water",
    "Émissions",
    "emissions",
    "CO₂",
    "a",
    "ﬁne",
    "İzmir",
    "水資源",
    "x_1",
    "-",
]
FITTED = vectoriser().fit([" ".join(WORDS), " ".join(WORDS[::-2]), "water water"])


@given(st.lists(st.lists(st.sampled_from(WORDS) | st.text(max_size=4)).map(" ".join), min_size=1))
def test_the_weights_are_those_of_the_library_that_fitted_them(texts):
    terms = Terms(FITTED.get_feature_names_out().tolist(), FITTED.idf_.astype(np.float32))
    assert terms.weigh(texts) @ np.eye(len(FITTED.idf_)) == pytest.approx(
        FITTED.transform(texts).toarray(), abs=1e-6
    )


def test_a_chinese_word_is_found_inside_a_sentence():
    fitted = vectoriser().fit(["用水"])
    terms = Terms(fitted.get_feature_names_out().tolist(), fitted.idf_.astype(np.float32))
    assert terms.weigh(["本公司2024年用水量下降", "本公司"]).rows.tolist() == [0, 0, 0]
