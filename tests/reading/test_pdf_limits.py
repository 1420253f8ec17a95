import zlib
from contextlib import closing

import pytest

from esglean import InputError
from esglean.reading import limits
from esglean.reading.pdf.document import open_pdf
from esglean.reading.pdf.streams import damaged_pages
from esglean.workers.guard import resident_bytes
from tests.raw_pdfs import WATER, deflated, stream, write_raw_pdf

PACKED = zlib.compress(b"".join(b"(%d) Tj " % n**5 for n in range(99)))


def spoilt(entries=b""):
    return stream(PACKED[:200], entries + b"/Filter/FlateDecode")


def test_too_many_pages_are_refused(tmp_path):
    path = write_raw_pdf(tmp_path / "a.pdf", [stream(b"")] * (limits.MAX_PAGES + 1))
    refusal = pytest.raises(InputError, match=r"10,001 pages, and the limit is 10,000\. Split")
    with refusal, open_pdf(path, None):
        pass


def test_too_large_a_file_is_refused(tmp_path):
    with (path := tmp_path / "a.pdf").open("wb") as file:
        file.truncate(limits.MAX_PDF_BYTES + 2**20)
    refusal = pytest.raises(InputError, match=r"2,049 MB, and the limit is 2,048 MB\. Split")
    with refusal, open_pdf(path, None):
        pass


def test_the_pictures_of_pages_read_are_let_go(tmp_path):
    entries = b"/Subtype/Image/Width 1024/Height 1024/BitsPerComponent 8/ColorSpace/DeviceGray"
    pages = [stream(WATER + b"/X%d Do" % number) for number in range(3, 203)]
    path = write_raw_pdf(tmp_path / "a.pdf", pages, [stream(bytes(2**20), entries)] * 200)
    before = resident_bytes()
    with open_pdf(path, None) as document, closing(document[0]) as kept:
        for index in range(200):
            document[index].close()
        assert resident_bytes() - before < 120 * 2**20
        assert "freshwater" in kept.get_textpage().get_text_range()
    path.unlink()


def test_damage_is_traced_to_its_pages(tmp_path):
    pages = [deflated(WATER), spoilt(), deflated(WATER), spoilt()]
    assert damaged_pages(write_raw_pdf(tmp_path / "a.pdf", pages)) == (2, 4)


@pytest.mark.parametrize(
    ("entries", "expected"),
    [(b"/Length1 900", None), (b"/Subtype/Image", None), (b"/Type/ObjStm/N 3/First 9", ())],
)
def test_only_damage_to_text_counts(tmp_path, entries, expected):
    path = write_raw_pdf(tmp_path / "a.pdf", [deflated(WATER)], [spoilt(entries)])
    assert damaged_pages(path) == expected


@pytest.mark.parametrize("gap", [*range(1960, 2060, 7), 2**15, 2**19])
def test_a_stream_is_found_wherever_it_lies_and_whatever_length_it_states(tmp_path, gap):
    padded = b" " * gap + deflated(WATER).replace(b"/Length ", b"/Length 1")
    path = write_raw_pdf(tmp_path / "a.pdf", [deflated(WATER), padded, b" " * gap + spoilt()])
    assert damaged_pages(path) == (3,)
