import io
import textwrap

import docx
from hypothesis import given
from hypothesis import strategies as st

from esglean import InputError
from esglean.reading.files import read_file

WORDS = st.sampled_from("water staff the of Oslo 2023 4.5% énergie (net) low-carbon".split())
SENTENCES = st.lists(WORDS, min_size=2, max_size=15).map(
    lambda words: f"We {' '.join(words)} fell."
)
PARAGRAPHS = st.lists(st.lists(SENTENCES, min_size=1, max_size=3), min_size=1, max_size=4)
KINDS = st.sampled_from(["docx", "html", "md", "txt"])


def written(kind, paragraphs, width=60):
    texts = [" ".join(sentences) for sentences in paragraphs]
    if kind == "docx":
        document = docx.Document()
        for text in texts:
            document.add_paragraph(text)
        document.save(file := io.BytesIO())
        return file.getvalue()
    wrapped = [textwrap.fill(text, width, break_on_hyphens=False) for text in texts]
    return ("<html><p>" + "<p>".join(wrapped) if kind == "html" else "\n\n".join(wrapped)).encode()


@given(KINDS, PARAGRAPHS, st.integers(40, 100))
def test_no_text_is_lost_or_doubled(tmp_path_factory, kind, paragraphs, width):
    path = tmp_path_factory.mktemp("whole") / f"a.{kind}"
    path.write_bytes(written(kind, paragraphs, width))
    found = " ".join(unit.text for unit in read_file(path)[0].report.units)
    assert found == " ".join(" ".join(sentences) for sentences in paragraphs)


def check_result_or_error(path):
    try:
        said = str(read_file(path)[0].report.units)
    except InputError as error:
        said = str(error)
    assert said != "()"
    assert "report this as a bug" not in said


@given(KINDS, PARAGRAPHS, st.data())
def test_a_damaged_file_gives_a_result_or_a_foreseen_error(tmp_path_factory, kind, prose, data):
    content = bytearray(written(kind, prose))
    places = st.integers(0, len(content) - 1)
    for place, byte in data.draw(st.lists(st.tuples(places, st.integers(0, 255)), max_size=8)):
        content[place] = byte
    path = tmp_path_factory.mktemp("damaged") / f"a.{kind}"
    path.write_bytes(content[: data.draw(st.none() | places)])
    check_result_or_error(path)


PIECES = """<table>,</table>,<tr>,<td>,<td rowspan=2>,<th colspan=3>,<p>,<li>,<h1>,<br>,<pre>,<sup>,
,<nav>,<hr style="break-after:page">,
,\f,\t,|,   ,•,- ,1.,¹,$,12,%,),We cut.,of,水，,\xad,---""".split(",")


@given(st.sampled_from(["html", "md", "txt"]), st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_jumble_of_markup_gives_a_result_or_a_foreseen_error(tmp_path_factory, kind, pieces):
    path = tmp_path_factory.mktemp("jumble") / f"a.{kind}"
    path.write_text("".join(pieces), encoding="utf-8")
    check_result_or_error(path)
