import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean import InputError
from esglean.labelled import labelled_spans, read_labelled


def sentence(*ids, **fields):
    goals = {"sdg1": "6" if ids else None, "sdg2": None}
    return {"text": 'A "well" [new], {dug}.', "initiative_ids": list(ids)} | goals | fields


def write(path, sentences, language="en", indent=4):
    report = {"pdfurl": None, "predicted_language": language, "tokenised_sentences": sentences}
    path.write_text(json.dumps(report, indent=indent))
    return path


def test_a_report_is_one_run_without_topics(tmp_path):
    sentences = [sentence(), sentence("N1", sdg2="13"), sentence("N2", sdg1=""), sentence()]
    (page,) = read_labelled(write(tmp_path / "NRG_2015.json", sentences))
    assert labelled_spans(page) == [(1, 2), (2, 3)]
    assert [unit.sdgs for unit in page] == [(), (6, 13), (), ()]
    unit = page[0]
    assert (unit.report, unit.company, unit.page, unit.has_topics) == (
        "NRG_2015",
        "nrg",
        None,
        False,
    )


def test_a_folder_gives_its_own_json_files_in_the_wanted_languages(tmp_path):
    (tmp_path / "held-out").mkdir()
    files = {"b": "en", "a": "UNKNOWN", "c": "fr", "held-out/d": "en", "._a": "en"}
    for name, language in files.items():
        write(tmp_path / f"{name}.json", [sentence("N1")], language)
    write(tmp_path / "scanned.json", [])
    (tmp_path / "notes.txt").write_text("Not labels.")
    assert [page[0].report for page in read_labelled(tmp_path, ["en"])] == ["a", "b"]


def test_a_folder_without_reports_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"no \.json file in this folder"):
        read_labelled(tmp_path)


@given(st.lists(st.integers(0, 5), min_size=1, max_size=20))
def test_a_long_report_is_never_cut_inside_an_initiative(tmp_path_factory, lengths):
    sentences = []
    for name, length in enumerate(lengths):
        sentences += [sentence(f"N{name}")] * length or [sentence()]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("esglean.labelled.paging.MAX_PAGE_UNITS", 6)
        pages = read_labelled(write(tmp_path_factory.mktemp("long") / "a.json", sentences))
    assert sum(map(len, pages)) == len(sentences)
    assert max(map(len, pages)) <= 6
    read = [end - start for page in pages for start, end in labelled_spans(page)]
    assert read == [length for length in lengths if length]


@pytest.mark.parametrize(
    ("third", "cause"),
    [
        (sentence("N2", "N3"), "initiatives 'N2' and 'N3' overlap"),
        (sentence("N1"), "initiative 'N1' goes on after 'N2'"),
        (sentence("N3", sdg2=18), '"sdg2" has 18'),
        ({"text": "a"}, '"initiative_ids" is missing'),
        ({"initiative_ids": []}, '"text" is missing'),
        ({"text": "a", "initiative_ids": ["N3"]}, '"sdg1" is missing'),
        ("a bare string", '"text" is missing'),
    ],
)
@pytest.mark.parametrize(("indent", "line"), [(4, 21), (None, 1)])
def test_a_bad_sentence_is_named_by_line_and_number(tmp_path, third, cause, indent, line):
    path = write(tmp_path / "a.json", [sentence("N1"), sentence("N2"), third], indent=indent)
    with pytest.raises(InputError, match=f"a.json: line {line}, sentence 3: {cause}"):
        read_labelled(path)


def test_broken_json_is_named_by_its_own_line(tmp_path):
    path = write(tmp_path / "a.json", [sentence()])
    path.write_text(path.read_text().replace('"sdg1": null', '"sdg1": None'))
    with pytest.raises(InputError, match="line 8: not valid JSON"):
        read_labelled(path)


def test_other_json_is_told_what_it_lacks(tmp_path):
    (tmp_path / "a.json").write_text('{"num_sentences": 3}')
    with pytest.raises(InputError, match='line 1: "tokenised_sentences" is missing'):
        read_labelled(tmp_path)
