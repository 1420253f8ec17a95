import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from esglean.models.merging import MINOR, RELEVANCE, RELEVANCE_BIAS, Merger
from esglean.models.windows import Window

CLS, SEP, OF, COMMA, WATER, PROFIT = range(6)
MERGER = Merger(
    {
        MINOR: np.array([0, 0, 1, 1, 0, 0]),
        RELEVANCE: np.array([0, 0, 0, 0, 12.0, -12.0]),
        RELEVANCE_BIAS: np.zeros(1),
    }
)


def window_of(units):
    window = Window([CLS], [])
    for place, unit in enumerate(units):
        window.spans.append((place, len(window.ids), len(window.ids) + len(unit) + 1))
        window.ids.extend([*unit, SEP])
    return window


def test_a_word_takes_in_up_to_three_minor_tokens():
    window = window_of([[OF, WATER, OF, COMMA, OF, COMMA, PROFIT], [COMMA]])
    assert MERGER.rows(window, np.zeros(2, bool)).tolist() == [0, 1, 2, 2, 2, 2, 3, 4, 5, 6, 7]


def test_a_skimmed_unit_has_eight_tokens_in_a_row():
    window = window_of([[PROFIT] * 10, [WATER, WATER]])
    rows = MERGER.rows(window, np.array([True, False]))
    assert rows.tolist() == [0, *[1] * 8, 2, 2, 3, 4, 5, 6]


def test_the_page_counts_towards_skimming_but_does_not_decide_it():
    assert MERGER.skimmed([[PROFIT]] * 5 + [[WATER], []], 0.2).tolist() == [1, 1, 1, 1, 1, 0, 1]
    assert not MERGER.skimmed([[WATER]] * 5 + [[PROFIT], []], 0.2).any()
    assert not MERGER.skimmed([[PROFIT]], 0).any()


@given(st.lists(st.tuples(st.lists(st.integers(OF, PROFIT)), st.booleans()), min_size=1))
def test_every_token_has_a_row_and_no_row_spans_two_units(page):
    units, skimmed = zip(*page, strict=True)
    window = window_of(units)
    rows = MERGER.rows(window, np.array(skimmed))
    assert rows[0] == 0
    assert set(np.diff(rows)) <= {0, 1}
    for _, start, end in window.spans:
        assert rows[start] > rows[start - 1]
        assert rows[end - 1] > rows[end - 2]
