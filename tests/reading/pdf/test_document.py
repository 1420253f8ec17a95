import os
import sys

import pytest

from esglean.errors import InputError, PasswordError
from tests.pdfs import read, text, write_pdf
from tests.raw_pdfs import WATER, stream, write_raw_pdf

PAGE = [text(50, 200, "Describe your use of water.")]


def test_a_file_without_pages_does_not_get_the_error_of_the_file_before(tmp_path):
    with pytest.raises(PasswordError, match="the password is wrong"):
        read(write_pdf(tmp_path / "locked.pdf", PAGE, encrypt="right"), "not UTF-8: \udce9")
    with pytest.raises(InputError, match="damaged or has no pages"):
        read(write_raw_pdf(tmp_path / "empty.pdf", []))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_need_not_be_unicode(tmp_path):
    assert read(write_raw_pdf(tmp_path / os.fsdecode(b"\xe9.pdf"), [stream(WATER)])).units


def test_a_page_of_infinite_size_is_damaged(tmp_path):
    path = write_raw_pdf(tmp_path / "a.pdf", [stream(WATER)])
    path.write_bytes(path.read_bytes().replace(b"600 800", b"600 1%s.0" % (b"0" * 39)))
    assert [(one.pages, one.message[:7]) for one in read(path).warnings] == [((1,), "Damaged")]


def test_the_answers_in_a_form_are_not_left_out_in_silence(tmp_path):
    def field(value):
        return lambda canvas: canvas.acroForm.textfield(value=value, x=50, y=300)

    pages = [*PAGE, field("Search")], [*PAGE, field("We cut freshwater withdrawal by a fifth.")]
    warnings = read(write_pdf(tmp_path / "a.pdf", *pages)).warnings
    assert [one.pages for one in warnings if "typed into the form" in one.message] == [(2,)]
