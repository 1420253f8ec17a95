import html
import re

from hypothesis import given
from hypothesis import strategies as st

from esglean.web.rendering import coded, link, marked
from esglean.web.uploads import file_name

PLACES = st.integers(0, 30)


@given(st.text("<>&\"'a 𠮷", max_size=30), st.lists(st.tuples(PLACES, PLACES), max_size=4))
def test_marking_adds_marks_and_nothing_else(text, spans):
    page = str(marked(text, spans))
    bare = re.sub("</?mark>", "", page)
    assert "<" not in bare
    assert html.unescape(bare) == text
    inside = html.unescape("".join(re.findall("<mark>(.*?)</mark>", page)))
    assert inside == "".join(c for at, c in enumerate(text) if any(a <= at < b for a, b in spans))


def test_commands_in_messages_are_set_as_code():
    assert coded("Run `a <b>`.") == "Run <code>a &lt;b&gt;</code>."
    assert coded("one ` <tick>") == "one ` &lt;tick&gt;"


def test_links_leave_out_what_is_empty():
    assert link("/review", topic="", company="A & B", year=None) == "/review?company=A+%26+B"


def test_a_file_name_keeps_its_ending_and_loses_its_folders():
    assert file_name("..\\up/年报\r\n2024.pdf") == "年报 2024.pdf"
    assert file_name("folder/") == "upload"
    assert file_name("x" * 999 + ".pdf") == f"{'x' * 99}…{'x' * 96}.pdf"
