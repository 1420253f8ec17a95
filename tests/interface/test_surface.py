"""A program written against a release keeps working in every later one."""

import pytest

from tests.interface.python import arguments_of
from tests.interface.study import keys_of
from tests.interface.surface import PARTS, lacking, present, released


@pytest.mark.parametrize("part", PARTS)
def test_all_that_was_released_is_there_and_all_that_is_there_is_recorded(part, study):
    now, before = present(part, study), released(part)
    assert not lacking(before, now), "This breaks users' programs. Keep the old beside the new."
    assert not lacking(now, before), (
        "If this is meant to be public: python -m tests.interface.surface"
    )


@pytest.mark.parametrize(
    ("later", "is_a_break"),
    [
        (lambda path, output=None, *, mode="a", more=1: None, False),
        (lambda path, output=None, mode="a": None, False),
        (lambda file, output=None, *, mode="a": None, True),
        (lambda path, more=1, output=None, *, mode="a": None, True),
        (lambda path, output=None, *, mode="a", more: None, True),
        (lambda path, output=None, *, mode="b": None, True),
        (lambda path, output=None: None, True),
    ],
)
def test_a_changed_signature_is_a_break_only_if_an_old_call_could_fail(later, is_a_break):
    before = {"f": set(arguments_of(lambda path, output=None, *, mode="a": None))}
    assert bool(lacking(before, {"f": set(arguments_of(later))})) == is_a_break


def test_a_lost_name_or_key_is_a_break():
    assert lacking({"f": {"-"}}, {}) == {"f": []}
    keys = dict(keys_of({"rows": [{"scores": {"water": {"low": 1}}}]}))
    assert keys == {".": ["rows"], ".rows[]": ["scores"], ".rows[].scores.*": ["low"]}
