import json
import sys
from dataclasses import replace

import lxml.html
import pandas
import pytest

import esglean
from esglean.report import ReportWarning
from tests.export.samples import sample, with_every_unit, with_figures

TABLES = ["findings", "initiatives", "figures", "targets"]


@pytest.mark.parametrize("table", TABLES)
def test_a_frame_holds_what_the_parquet_file_does(tmp_path, table):
    esglean.write(with_figures(), f"{tmp_path}/", format="parquet")
    stored, frame = (
        pandas.read_parquet(tmp_path / f"{table}.parquet"),
        with_figures().to_pandas(table),
    )
    assert list(frame) == list(stored)
    assert len(frame) > 0
    assert json.loads(frame.to_json()) == json.loads(stored.to_json())


@pytest.mark.parametrize("table", [*TABLES, "warnings"])
def test_an_empty_frame_keeps_its_columns_and_types(table):
    empty = sample(units=(), initiatives=()).to_pandas(table)
    assert len(empty) == 0
    assert dict(empty.dtypes) == dict(with_figures().to_pandas(table).dtypes)


def test_a_missing_number_leaves_the_others_whole():
    assert sample().to_pandas(topics="water")["initiative"].tolist() == [1, 1, pandas.NA]


def test_units_are_all_there_with_a_score_for_each_topic_asked():
    frame = sample().to_pandas("units", topics="water, waste")
    assert frame["unit_id"].tolist() == [0, 1, 2, 3, 4, 5]
    assert frame["score_water"].tolist()[:3] == [0.9, 0.7, 0.6]
    assert frame["topics"].tolist()[1:5] == [["waste", "water"], ["water"], [], []]
    assert "score_safety" not in frame


def test_a_name_that_is_not_utf_8_still_makes_a_frame():
    assert sample(source="caf\udce9.pdf").to_pandas()["source"][0] == "caf?.pdf"


def test_mistakes_and_a_missing_extra_are_explained(monkeypatch):
    with pytest.raises(esglean.UsageError, match="Unknown table 'figure'"):
        sample().to_pandas("figure")
    with pytest.raises(esglean.UsageError, match="cannot find initiatives"):
        sample(model_finds_initiatives=False).to_pandas("initiatives")
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(esglean.UsageError, match=r'\[data\] with: pip install "pandas'):
        sample().to_pandas()


def rows_shown(report):
    page = lxml.html.fromstring(report._repr_html_())
    return [[cell.text_content() for cell in row] for row in page.iter("tr")]


def test_a_notebook_shows_the_topics_and_the_latest_figures():
    rows = rows_shown(with_figures())
    assert rows[1][1:] == ["3", "2", "1", "1", "We fitted rain tanks."]
    assert [row[1:4] for row in rows[-2:]] == [["2024", "12,500 tCO2e", "4"], ["2024", "0", "6"]]


def test_a_notebook_shows_a_reports_words_as_text():
    words = "<script>alert(1)</script> <img src=x>"
    report = with_every_unit(sample(source=words), text=words)
    report = replace(report, warnings=(ReportWarning(message=words),))
    page = lxml.html.fromstring(report._repr_html_())
    assert not page.xpath("//script | //img")
    assert page.text_content().count(words) == 5


def test_a_notebook_says_when_nothing_was_found():
    assert "No passage was flagged" in sample(units=(), initiatives=())._repr_html_()
