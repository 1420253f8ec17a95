from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from esglean.labelled import LabelledUnit
from esglean.models.spans import OUTSIDE, SINGLE
from esglean.training.encoder.examples import Example, cut_up, excerpt, spliced, targets_of

INITIATIVES = [None, "a", "a", "a", "b", None, "c", "c"]
PAGE = [LabelledUnit(text="", report="r", company="c", initiative=one) for one in INITIATIVES]


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(1, 3)), min_size=1, max_size=4))
def test_a_spliced_page_has_whole_initiatives_and_the_tags_of_a_real_page(cuts):
    source = Example([[place] for place in range(len(PAGE))], targets_of(PAGE))
    parts = [excerpt(source, start, length) for start, length in cuts]
    units = []
    for number, part in enumerate(parts):
        names = [INITIATIVES[place] for (place,) in part.tokens]
        assert all(names.count(name) == INITIATIVES.count(name) for name in names if name)
        units += [replace(PAGE[0], initiative=name and f"{name}{number}") for name in names]
    assert np.array_equal(spliced(parts).targets["moves"], targets_of(units)["moves"])


def test_each_part_of_a_long_page_starts_outside_any_span():
    page = [LabelledUnit(text="a", report="r", company="r", initiative=name) for name in "abc"]
    parts = list(cut_up(Example([[5]] * 3, targets_of(page)), 2))
    assert [len(part.tokens) for part in parts] == [2, 1]
    assert parts[1].targets["moves"][0, OUTSIDE, SINGLE] == 1
