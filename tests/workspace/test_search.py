import sqlite3
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from esglean import UsageError
from esglean.workspace import readings, search
from esglean.workspace.words import fold, origins


def marked(results):
    return [[hit.passage.unit.text[start:end] for start, end in hit.marks] for hit in results.hits]


@pytest.mark.parametrize(
    ("words", "marks"),
    [
        ("SOCIETE baissé", ["société", "baissé"]),
        ("socie\u0301te\u0301", ["société"]),
        ("co2", ["CO₂"]),
        ("oeuvre", ["Œuvre"]),
        ("温室气体", ["温室气体"]),
        ("用水，排放", ["排放", "用水"]),
        ("温室气体下降", ["温室", "气体", "下降"]),
        ("net zero", ["net", "zero"]),
        ("“net zero”", ["net-zero"]),
        ("R&D", ["R&D"]),
        ("148,200 (tCO2e)", ["148,200", "tCO2e"]),
        ("４,５ %", ["4,5"]),
        ('"freshwater', ["Freshwater"]),
        ("freshw*", ["Freshwater"]),
        ("recycled", ["recycling"]),
        ("-dividend: ^share'", ["dividend", "share"]),
        ("injury AND", ["injury", "and"]),
    ],
)
def test_words_are_found_as_people_type_them(workspace, words, marks):
    assert marked(workspace.search(words)) == [marks]


def test_filters(workspace):
    def reports(**filters):
        return {hit.passage.report.id for hit in workspace.search("water", **filters).hits}

    assert reports() == {1, 2, 3}
    assert (
        reports(company="societe celeste") == reports(sector="energy") == reports(report=3) == {3}
    )
    assert reports(company="Alder Mills", year="2025") == {2}
    (hit,) = workspace.search("water", kind="target", topics=["water", "tax"]).hits
    assert hit.passage.unit.text.startswith("By 2030")
    with pytest.raises(UsageError, match="Did you mean 'Alder Mills'"):
        reports(company="alder")
    with pytest.raises(UsageError, match="Unknown kind"):
        reports(kind="deed")
    with pytest.raises(UsageError, match="2,000 characters"):
        workspace.search("a " * 1001)


def test_phrases_come_first_and_bare_headings_last(workspace):
    assert workspace.search("water").hits[-1].passage.unit.text == "Water"
    assert marked(workspace.search("our water"))[0] == ["our", "water"]
    assert workspace.search("our water").hits[0].passage.unit.text.startswith("By 2030")
    pages = [workspace.search("water", limit=2, offset=n).hits for n in (0, 2, 4)]
    assert sum(pages, ()) == workspace.search("water").hits


@pytest.mark.parametrize(
    ("words", "filters", "remark"),
    [
        ("?!", {}, "no letter or digit"),
        ("water zebra", {}, "has “zebra”"),
        ("water dividend", {}, "no passage has them all"),
        ("dividend", {"topics": "water"}, "1 passage has these words, but not that topic"),
        ("water", {"year": 1999}, "No report fits"),
    ],
)
def test_nothing_found_says_why(workspace, words, filters, remark):
    results = workspace.search(words, **filters)
    assert (results.hits, results.total) == ((), 0)
    assert remark in results.remark


def test_a_large_library_gives_the_same_and_says_where_it_stops(workspace, monkeypatch):
    expected = workspace.search("water"), workspace.search("water", year=2025)
    monkeypatch.setattr(search, "_FEW_REPORTS", 0)
    assert (workspace.search("water"), workspace.search("water", year=2025)) == expected
    monkeypatch.setattr(search, "MAX_MATCHES", 2)
    capped = workspace.search("water")
    assert {hit.passage.report.id for hit in capped.hits} == {2, 3}
    assert "Only the 2 matches" in capped.remark


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from(['"', "*", "NEAR(", " OR ", "water", ":", "\0", "\udc80"]) | st.text())
)
def test_no_query_is_an_error(workspace, parts):
    results = workspace.search("".join(parts)[:2000])
    assert results.hits or results.remark


@given(st.text())
def test_each_folded_character_knows_its_origin(text):
    assert len(origins(text)) == len(fold(text))


def test_joining_words_are_optional_unless_quoted(workspace):
    assert marked(workspace.search("revenue and euros")) == [["Revenue", "euros"]]
    assert not workspace.search('revenue "and" euros').hits
    assert workspace.search("of the").hits
    together, apart = (workspace.search(f"Board {word} Directors").hits for word in ("of", "and"))
    assert together[0].score == pytest.approx(apart[0].score + 1)


def test_joining_words_at_the_ends_are_no_part_of_the_phrase(workspace):
    assert workspace.search("in Board of Directors to") == workspace.search("Board of Directors")


def test_an_import_leaves_the_index_in_one_piece(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(readings, "_PAGES_A_STEP", 1)
    path = tmp_path / "long.txt"
    path.write_text("\n\n".join(f"The site s{n} recycles its slag." for n in range(950)))
    workspace.add(path)
    with closing(sqlite3.connect(workspace.folder / "workspace.db")) as db:
        assert db.execute("SELECT count(DISTINCT segid) FROM search_idx").fetchone() == (1,)
        db.execute("INSERT INTO search (search, rank) VALUES ('integrity-check', 1)")
    assert workspace.search("slag").total == 950
