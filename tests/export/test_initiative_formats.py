import csv
import json
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import esglean
from esglean.report import Initiative, Unit
from tests.export.samples import TEXTS, from_a_tagger, sample, with_every_unit, written

SUFFIXES = ["txt", "json", "jsonl", "csv", "html"]


def csv_rows(report, folder, **options):
    return list(csv.DictReader(written(report, folder / "a.csv", **options).splitlines()))


def test_python_gets_an_initiatives_units_and_text():
    first, *_ = sample().initiative_findings()
    assert (first.number, first.page, first.topics) == (1, 1, ("waste", "water"))
    assert (first.units, first.text) == (sample().units[:2], " ".join(TEXTS[:2]))
    assert [one.number for one in sample().initiative_findings("safety")] == [2]


def test_json_keeps_every_unit_but_flags_only_those_of_initiatives(tmp_path):
    content = written(sample(), tmp_path / "a.json", initiatives=True, topics="water")
    (report,) = json.loads(content)["reports"]
    assert [unit["topics"] for unit in report["units"]] == [["water"]] * 2 + [[]] * 4
    assert report["initiatives"] == [
        {"units": [0, 1], "score": 0.91, "sdgs": [6, 12], "doubtful": False, "number": 1, "page": 1}
        | {"topics": ["waste", "water"], "text": "We fitted rain tanks. They saved 4 ML."}
    ]


def test_a_findings_row_names_its_initiative_and_one_without_a_row_is_told(tmp_path, caplog):
    columns = ("unit_id", "initiative", "initiative_score", "sdgs")
    assert [" ".join(map(row.get, columns)).strip() for row in csv_rows(sample(), tmp_path)] == [
        *("0 1 0.91 6; 12", "1 1 0.91 6; 12", "2", "1 1 0.91 6; 12", "4 2 0.72 8")
    ]
    assert "a.pdf: 1 initiative on page 3 has no topic" in caplog.text


def test_each_initiative_has_one_row(tmp_path):
    first, _, last = csv_rows(sample(), tmp_path, initiatives=True)
    assert (first["unit_ids"], first["kinds"], first["score"]) == ("0; 1", "action; figure", "0.91")
    assert (last["text"], last["sdg_names"], last["topics"]) == (TEXTS[5], "Quality education", "")
    lines = written(sample(), tmp_path / "a.jsonl", initiatives=True).splitlines()
    assert [json.loads(line)["sdgs"] for line in lines] == [[6, 12], [8], [4]]


def test_the_table_counts_by_goal_and_marks_passages(tmp_path):
    table = written(sample(), tmp_path / "a.txt")
    assert "They saved 4 ML. [initiative 1]" in table
    assert re.search(r"12 +Responsible consumption and production +1 ", table)
    assert re.search(r"1 +1 +0.91 +6, 12 +We fitted rain tanks. \[action\]", table)


@pytest.mark.parametrize("suffix", ["txt", "jsonl", "csv", "html"])
def test_only_initiatives_on_the_topic_are_shown(tmp_path, suffix):
    report = with_every_unit(sample(), page=None)  # so that HTML shows no neighbours
    content = written(report, tmp_path / f"a.{suffix}", initiatives=True, topics="waste")
    assert [text for text in TEXTS if text in content] == TEXTS[:2]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_it_is_said_when_there_are_none(tmp_path, caplog, suffix):
    path = tmp_path / f"a.{suffix}"
    for report, topics, message in [
        (sample(initiatives=()), None, "No initiatives were found."),
        (sample(), "tax", "No initiatives were found on tax. The report has 3 in all."),
        (from_a_tagger(), "tax", "The m model gives no topics. Leave out --topic"),
    ]:
        content = written(report, path, initiatives=True, topics=topics)
        assert (message in content) == (suffix in ("txt", "html"))
        assert (message in caplog.text) == (suffix != "txt")


def test_a_lexical_model_is_told_from_one_that_found_none(tmp_path):
    report = sample(initiatives=(), model_finds_initiatives=False)
    with pytest.raises(esglean.UsageError, match=r"cannot find initiatives.*--model english"):
        esglean.write(report, tmp_path / "a.csv", initiatives=True)
    assert list(tmp_path.iterdir()) == []
    for name in ("a.txt", "a.html"):
        assert "The m model cannot find initiatives" in written(report, tmp_path / name)
    assert '"model_finds_initiatives": false' in written(report, tmp_path / "a.json")


@pytest.mark.parametrize("only", [False, True])
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_model_may_give_nothing_but_initiatives(tmp_path, suffix, only):
    content = written(from_a_tagger(), tmp_path / f"a.{suffix}", initiatives=only)
    assert all(TEXTS[id] in content for id in (0, 1, 4, 5))
    assert not re.search("Nothing was flagged|SDG|None", content)


def test_an_initiatives_text_stays_text(tmp_path):
    report = with_every_unit(sample(), text="=[red]<img src=x>\x1b[0m")
    assert csv_rows(report, tmp_path, initiatives=True)[1]["text"] == "'=[red]<img src=x> [0m"
    assert "=[red]<img src=x> [0m" in written(report, tmp_path / "a.txt", initiatives=True)
    assert "<img" not in written(report, tmp_path / "a.html", initiatives=True)


@st.composite
def reports(draw):
    topics = st.lists(st.sampled_from(["water", "tax"]), unique=True).map(tuple)
    goals = st.lists(st.integers(1, 17), unique=True, max_size=2).map(tuple)
    kinds, scores = st.sampled_from(list(esglean.KINDS)), {"water": 0.5, "tax": 0.5}
    units, initiatives = [], []
    for length in draw(st.lists(st.integers(1, 3), max_size=5)):
        ids = tuple(range(len(units), len(units) + length))
        blank = Unit(id=0, text="Text.", page=1, scores=scores)
        units += [replace(blank, id=id, topics=draw(topics), kind=draw(kinds)) for id in ids]
        if draw(st.booleans()):
            initiatives.append(Initiative(units=ids, score=0.5, sdgs=draw(goals)))
    return sample(units=tuple(units), initiatives=tuple(initiatives))


@given(reports(), st.sampled_from([None, "water"]), st.booleans())
def test_the_formats_agree_and_no_link_is_dead(tmp_path_factory, report, topic, only):
    folder, options = tmp_path_factory.getbasetemp(), {"topics": topic, "initiatives": only}
    expected = [
        str(number)
        for number, one in enumerate(report.initiatives, start=1)
        if not topic or any(topic in report.units[id].topics for id in one.units)
    ]
    page = written(report, folder / "a.html", **options)
    ids = re.findall(r' id="(.*?)"', page)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#(.*?)"', page)) <= set(ids)
    assert sorted(re.findall(r'id="r1-i(\d+)"', page)) == expected
    rows = csv_rows(report, folder, **options)
    if only:
        assert [row["initiative"] for row in rows] == expected
    else:
        assert len(rows) == sum(one.deeds + one.talk for one in report.balance(topic).values())
