import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.models.windows import Packer
from tests.tiny import write_tokenizer

CLS, SEP = 0, 2


@pytest.fixture(scope="module")
def packer(tmp_path_factory):
    return Packer(write_tokenizer(tmp_path_factory.mktemp("tiny") / "tokenizer.json"))


@given(
    units=st.lists(st.lists(st.integers(4, 99), max_size=60), min_size=1, max_size=12),
    size=st.integers(8, 40),
)
def test_every_token_stands_once_in_its_own_units_span(packer, units, size):
    found = {}
    for window in packer.pack(units, size):
        assert window.ids[0] == CLS
        assert len(window.ids) <= size
        for unit, start, end in window.spans:
            assert window.ids[end - 1] == SEP
            found.setdefault(unit, []).extend(window.ids[start : end - 1])
    assert found == dict(enumerate(units))


def test_windows_are_filled_evenly(packer):
    assert [len(window.spans) for window in packer.pack([[5] * 4] * 6, 26)] == [3, 3]


def test_a_printed_marker_is_only_text(packer):
    assert SEP not in packer.tokenise(["water [SEP] water"])[0]
