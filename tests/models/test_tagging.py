import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.models.spans import LETTERS
from esglean.models.tagging import around, middle_tag, of_usual_length, spans_of
from esglean.models.windows import Packer
from tests.tiny import write_tokenizer


def spans(letters, by_rule=True):
    return spans_of([LETTERS.index(letter) for letter in letters], by_rule)


@pytest.mark.parametrize(
    ("letters", "expected"),
    [
        ("OSBIIEO", [(1, 2), (2, 6)]),
        ("BEBIE", [(0, 2), (2, 5)]),
        ("BIIIE", [(0, 5)]),
        ("BIIIIE", [(place, place + 1) for place in range(6)]),
        ("OIEO", [(1, 2), (2, 3)]),
        ("BIOE", [(0, 1), (1, 2), (3, 4)]),
        ("BBE", [(0, 1), (1, 3)]),
        ("OO", []),
    ],
)
def test_the_papers_shapes_are_spans_and_the_rest_singletons(letters, expected):
    assert spans(letters) == expected


def test_without_the_rule_neighbours_are_one_span():
    assert spans("SBIIEOS", by_rule=False) == [(0, 5), (6, 7)]


@given(st.text(LETTERS, max_size=20), st.booleans())
def test_each_tagged_sentence_is_in_exactly_one_span(letters, by_rule):
    covered = [place for span in spans(letters, by_rule) for place in range(*span)]
    assert covered == [place for place, letter in enumerate(letters) if letter != "O"]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("We saved 1,200.5 t", False),
        ("We saved 12 t.", True),
        ("a " * 100, True),
        ("a " * 101, False),
    ],
)
def test_very_short_and_very_long_sentences_are_not_read(text, kept):
    assert of_usual_length(text, 5, 100) is kept


def test_each_sentence_follows_its_own_marker(tmp_path):
    packer = Packer(write_tokenizer(tmp_path / "tokenizer.json"))
    assert packer.join(around([[5, 6], [7]], 0, 1), 16) == ([0, 2, 5, 6, 2, 7, 2], [0, 1, 4])
    assert packer.join([[5] * 20, [6] * 2, [7] * 9], 16) == (
        [0, *[5] * 5, 2, 6, 6, 2, *[7] * 5, 2],
        [0, 6, 9],
    )


def test_the_crf_lets_the_neighbours_decide_a_doubtful_middle():
    logits = np.array([[0, 9], [0.1, 0], [0, 9.0]])
    tag, chances = middle_tag(logits, {})
    assert (tag, chances[0]) == (0, pytest.approx(1 / (1 + np.exp(-0.1))))
    assert middle_tag(logits, {"transitions": np.eye(2)})[0] == 1
