import pytest
from hypothesis import given
from hypothesis import strategies as st

import esglean
from esglean import InputError, TopicDefinition, UsageError
from esglean.taxonomy.definitions import as_toml, parse_definitions
from esglean.workspace.own.definitions import gathered
from esglean.workspace.own.matching import Matcher

FILE = """format = 1

[[topic]]
name = "Émissions évitées"
description = "What customers did not emit."
parent = "ghg"
keywords = ["avoided", "évitées"]
patterns = ['\\bscope ?4\\b']
"""


def matches(text, **hints):
    return Matcher(TopicDefinition(name="T", description="D", **hints)).in_texts([text])[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding):
    untidy = FILE.replace("parent", " Parent\xa0").replace('"ghg"', '" Greenhouse gases "')
    (tmp_path / "a.toml").write_bytes(untidy.replace("\n", "\r\n").encode(encoding))
    (found,) = gathered(tmp_path / "a.toml")
    assert [found] == parse_definitions(FILE)
    assert (found.id, found.parent) == ("emissions-evitees", "ghg")


texts = st.text(st.characters(exclude_categories=["C"]), max_size=20)


@given(texts, st.lists(texts, max_size=3))
def test_what_is_written_reads_back(text, more):
    one = TopicDefinition(id="a", name=f"a{text}", description="d", patterns=more, examples=more)
    assert parse_definitions(as_toml([one])) == [one]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "Upgrade esglean"),
        ("keywords", "keyword", "Did you mean 'keywords'"),
        ('"ghg"', '"gg"', "Unknown parent"),
        ("Émissions évitées", "Water", "topics that ship"),
        ("What customers did not emit.", " ", "description is missing"),
        ("'", '"', "single quotes"),
        ("scope ?4", "(scope", "missing \\)"),
        ("scope ?4", "a(?=b)", "Look-ahead"),
        ("scope ?4", "(a)\\1", "Back-references"),
        ("scope ?4", "(a{900}){900}", "1,000 times"),
        ("scope ?4", "\\pL{50}", "too long to run"),
        ("scope ?4", "a||", "empty text"),
        ('"avoided"', '"%"', "no letter or digit"),
        (FILE, "", "defines 0 topics"),
    ],
)
def test_a_fault_names_the_file_and_the_cure(tmp_path, old, new, message):
    (tmp_path / "a.toml").write_text(FILE.replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=rf"a\.toml: .*{message}"):
        gathered(tmp_path / "a.toml")


def test_matching_ignores_case_and_accents():
    assert matches("Les ÉMISSIONS de CO₂", patterns=[r"\bémissions de co2\b"])
    assert matches("排放（范围一）", patterns=["（范围.）"])
    assert not matches("范围一", patterns=["（范围.）"])
    assert matches("Two living-wages", keywords=["other", "living wage"])
    assert not matches("A wage for living", keywords=["living wage"])


def test_an_expression_that_would_backtrack_for_ever_ends():
    assert not matches("a" * 50_000 + "!", patterns=["(a+)+$", "(a|aa)+b"])


def test_ready_topics_are_whole_and_found_by_name():
    ready = esglean.ready_topics()
    assert len(gathered(ready.values())) >= 30
    for one in ready.values():
        assert one.parent, one.id
        assert one.examples, one.id
        assert any("\u4e00" <= keyword[0] <= "\u9fff" for keyword in one.keywords), one.id
    assert gathered("Scope 3 from Business Travel") == [ready["scope3-travel"]]
    with pytest.raises(UsageError, match="Did you mean 'living-wage'"):
        gathered("living-wag")
