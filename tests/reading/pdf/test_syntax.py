import time
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.reading.pdf import streams
from esglean.reading.pdf.page_tree import packed_objects, pages_using
from esglean.reading.pdf.streams import damaged_pages

PACKED = zlib.compress(b"".join(b"(%d) Tj " % n**5 for n in range(99)))
DAMAGED = b"""%%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Kids[3 0 R]>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/Contents 4 0 R>>endobj
4 0 obj<</Filter/FlateDecode/Length 200>>stream
%bendstream endobj
""" % PACKED[:200]
TOKENS = b""">>stream\n,endstream,endobj,/Length 999999999999,/Kids[,/Annots[,1 0 R ,1 0 obj,9,\0,
,/ObjStm/First 9,/Filter/ASCII85Decode/FlateDecode,/Type/Catalog/Pages 1 0 R""".split(b",")


@given(st.lists(st.tuples(st.integers(0, 400), st.integers(0, 9), st.sampled_from(TOKENS))))
def test_any_edit_gives_a_verdict(tmp_path_factory, edits):
    content = bytearray(DAMAGED)
    for start, length, token in edits:
        content[start : start + length] = token
    (path := tmp_path_factory.mktemp("edited") / "a.pdf").write_bytes(content)
    assert all(page > 0 for page in damaged_pages(path) or ())


@pytest.mark.parametrize(
    ("before", "token"), [(b"/Filter", b" "), (b"", b"/Kids["), (b"", b"/Annots[")]
)
def test_a_long_run_is_read_quickly(tmp_path, before, token):
    run = before + token * (500_000 // len(token))
    (path := tmp_path / "a.pdf").write_bytes(DAMAGED.replace(b"/Filter", run + b"/X/Filter"))
    start = time.process_time()
    assert damaged_pages(path) == (1,)
    assert time.process_time() - start < 5


def test_packed_objects_never_overlap():
    assert list(packed_objects(b"/First 8", b"7 0 8 2 aabb")) == [(7, b"aa"), (8, b"bb")]
    assert list(packed_objects(b"/First 12", b"7 0 8 4 9 0 aabb")) == []


def test_a_long_chain_of_damaged_objects_is_traced_once():
    objects = {number: b"/Next %d 0 R" % (number + 1) for number in range(2, 20_000)}
    objects[1] = b"/Type/Catalog/Pages 2 0 R"
    assert pages_using(set(range(3, 20_000)), objects) == (1,)


def test_past_the_limit_the_rest_is_taken_on_trust(tmp_path, monkeypatch):
    whole = b"5 0 obj<</Filter/FlateDecode>>stream\n%bendstream endobj\n" % PACKED
    (path := tmp_path / "a.pdf").write_bytes(whole + DAMAGED)
    assert damaged_pages(path) == (1,)
    monkeypatch.setattr(streams, "_MOST_IN_ALL", 100)
    assert damaged_pages(path) is None
