import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean import InputError
from esglean.labelled import labelled_spans, read_labelled


def tagged(tags, **fields):
    return [{"text": "a", "tag": tag} | fields for tag in tags]


def named(ids, **fields):
    return [{"text": "a", "initiative": None if name == "." else name} | fields for name in ids]


def spans(path):
    return [labelled_spans(page) for page in read_labelled(path)]


@given(st.lists(st.integers(0, 6), min_size=1, max_size=8))
def test_tags_and_ids_mark_the_same_spans(tmp_path_factory, lengths):
    tags, ids, expected = "", "", []
    for name, length in enumerate(lengths, start=1):
        expected += [(len(tags), len(tags) + length)] if length else []
        tags += "OS"[length] if length < 2 else "B" + "I" * (length - 2) + "E"
        ids += str(name) * length or "."
    path = tmp_path_factory.mktemp("tags") / "units.jsonl"
    together = [a | b for a, b in zip(tagged(tags), named(ids), strict=True)]
    for rows in (tagged(tags), named(ids, page=1), together):
        path.write_text(json.dumps(rows))
        assert spans(path) == [expected]


def test_only_a_file_of_initiatives_may_leave_topics_out(jsonl):
    assert not read_labelled(jsonl(tagged("S")))[0][0].has_topics
    assert read_labelled(jsonl(tagged("S", topics=[])))[0][0].has_topics
    with pytest.raises(InputError, match='line 1: "topics" is missing'):
        read_labelled(jsonl([{"text": "a"}]))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (tagged("OX"), "line 2: \"tag\" is 'X', which is unknown. Use O"),
        (tagged(["O", "BI"]), "line 2: \"tag\" is 'BI', which is unknown"),
        (tagged(["O", ""]), "line 2: \"tag\" is '', which is unknown"),
        ([*tagged("O"), {"text": "a"}], 'line 2: "tag" is missing'),
        (tagged("SIE"), "line 2: .* no initiative was begun"),
        (tagged("OBIO"), "line 4: .* begun on line 2 has no E"),
        (tagged("BBE"), "line 2: .* begun on line 1 has no E"),
        (tagged("OB", report="x") + tagged("E", report="y"), "line 2: .* ends with no E"),
        (tagged("SS", initiative="a"), 'line 2: .* does not fit "initiative"'),
        (named("aba", page=1), "line 3: initiative 'a' goes on after 'b', so the two overlap"),
        (named("aba"), "line 3: initiative 'a' goes on after 'b'"),
        (named([["a", "b"]]), "line 1: initiatives 'a' and 'b' overlap"),
        (named([True]), 'line 1: "initiative" is not an id'),
        (named("a" * 501), "line 1: .* 501 units, over the limit of 500"),
        (named("a", sdgs=0), 'line 1: "sdgs" has 0. Use a goal\'s number from 1 to 17'),
        (named("a", sdgs=[6.1]), 'line 1: "sdgs" has 6.1'),
        (named("a", kind="action, target"), 'line 1: "kind" has action and target'),
        (named(".") + named(".", topics=[]), 'line 1: "topics" is missing'),
    ],
)
def test_bad_labels_are_refused_with_their_line(jsonl, rows, message):
    with pytest.raises(InputError, match=f"units.jsonl: {message}"):
        read_labelled(jsonl(rows))


@pytest.mark.parametrize(
    "rows",
    [tagged("OB", page=1) + tagged("IE", page=2), named(".a", page=1) + named("aa", page=2)],
)
def test_a_page_break_parts_an_initiative(jsonl, caplog, rows):
    assert spans(jsonl(rows)) == [[(1, 2)], [(0, 2)]]
    assert "line 3: an initiative goes on after a gap or a page break." in caplog.text


def test_an_id_that_comes_back_is_another_initiative(jsonl, caplog):
    (page,) = read_labelled(jsonl(named("a.b.aa.a", page=1)))
    assert labelled_spans(page) == [(0, 1), (2, 3), (4, 6), (7, 8)]
    assert len({unit.initiative for unit in page} - {None}) == 4
    assert "line 5: an initiative goes on after a gap or a page break (and in 1" in caplog.text


def test_units_without_pages_stand_alone_unless_an_initiative_joins_them(jsonl):
    assert spans(jsonl(named("a.b"))) == [[(0, 1)], [], [(0, 1)]]
    assert spans(jsonl(named("aa.b"))) == [[(0, 2), (3, 4)]]


def test_goals_given_on_any_unit_hold_for_the_whole_initiative(jsonl):
    rows = tagged("B", sdgs="SDG 6; 07") + tagged("I") + tagged("E", sdgs=[14.0, 6])
    assert [unit.sdgs for unit in read_labelled(jsonl(rows))[0]] == [(6, 7, 14)] * 3
