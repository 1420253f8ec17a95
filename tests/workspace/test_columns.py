from uuid import uuid4

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from esglean.workspace.columns import remembered_numbers
from esglean.workspace.readings import passage_id


def column_of(reading):
    return np.arange(5, dtype="<u2") + 10 * reading


@given(st.sets(st.tuples(st.integers(1, 6), st.integers(0, 4))), st.sets(st.integers(1, 6)))
def test_each_passage_gets_its_number_and_a_column_is_read_once(pairs, scored):
    model, asked = uuid4().hex, []

    def fetch(readings):
        asked.extend(readings)
        return [(reading, column_of(reading)) for reading in readings]

    passages = np.array([passage_id(*pair) for pair in sorted(pairs)], np.int64)
    digests = {reading: f"text {reading}" for reading in scored}
    expected = [10 * one + place if one in scored else -1 for one, place in sorted(pairs)]
    for _ in range(2):
        assert remembered_numbers(model, "water", passages, digests, fetch, -1).tolist() == expected
    assert asked == sorted(scored & {reading for reading, _ in pairs})


def test_another_model_topic_or_text_is_read_afresh():
    model, passages = uuid4().hex, np.array([passage_id(1, 0)])
    cases = [(model, "water", "a"), (model, "water", "b"), (model, "air", "a"), ("b", "air", "a")]
    for number, (key, name, digest) in enumerate(cases):
        stored = [(1, column_of(number))]
        found = remembered_numbers(key, name, passages, {1: digest}, lambda _, now=stored: now, 0)
        assert found.tolist() == [10 * number]
