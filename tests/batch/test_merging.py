import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.batch.merging import FULL_BYTES, next_merge
from esglean.batch.parts import Part


def settled(sizes):
    """The parts at the end of a run that saved these, and the bytes that it copied."""
    parts, copied = {}, 0
    for step, size in enumerate([*sizes, None]):
        if size:
            parts[f"{step:06}"] = Part(f"{step:06}", 1, {"units": size}, [])
        while old := next_merge(parts.values(), is_last=size is None):
            whole = sum(parts.pop(one.name).sizes["units"] for one in old)
            name, copied = f"{step:06}.{copied}", copied + whole
            parts[name] = Part(name, sum(one.files for one in old), {"units": whole}, [])
    return list(parts.values()), copied


@given(st.lists(st.integers(10, 28).map(lambda power: 2**power), min_size=1, max_size=80))
def test_a_run_leaves_one_small_part_at_most_and_no_huge_one(sizes):
    parts, _ = settled(sizes)
    ends = [part.sizes["units"] for part in parts]
    assert sum(ends) == sum(sizes)
    assert sum(size < FULL_BYTES / 8 for size in ends) <= 1
    assert max(ends) <= 1.5 * FULL_BYTES
    assert next_merge(parts, is_last=True) == []


@pytest.mark.parametrize("size", [2**17, 2**22, 2**25])
def test_a_row_is_copied_only_a_few_times(size):
    assert settled([size] * 1500)[1] <= 5 * size * 1500
