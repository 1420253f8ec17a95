"""A newer reader may cut, spell and order a page otherwise."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.reading.files import read_file
from esglean.report import Box, Unit
from esglean.workspace import upkeep
from esglean.workspace.anchors import Locator
from esglean.workspace.records import Anchor
from tests.pdfs import column, write_pdf

SAVED = "We saved a fifth of our water at the North plant."
BUILT = "We built a wetland beside it for the birds."


def boxes(*lines, page=1):
    return tuple(Box(page, (50, 12 * line, 300, 12 * line + 13)) for line in lines)


def locate(text, lines, units, occurrence=0):
    anchor = Anchor(document="", page=1, text=text, occurrence=occurrence, boxes=boxes(*lines))
    listed = [Unit(id=n, page=1, text=its, boxes=boxes(*at)) for n, (its, *at) in enumerate(units)]
    return Locator(listed).locate(anchor)


@pytest.mark.parametrize(
    ("text", "lines", "units", "placed"),
    [
        ("A certifi ed low- carbon fleet", [1], [("A certified low-carbon fleet.", 1)], {0: True}),
        (f"{SAVED} {BUILT}", [1, 2], [("Title", 0), (SAVED, 1), (BUILT, 2)], {1: True, 2: True}),
        (f"{SAVED} {BUILT}", [1, 5], [(SAVED, 1), ("Other", 2), (BUILT, 5)], {0: True, 2: True}),
        (SAVED, [1], [(f"{SAVED} {BUILT}", 1, 2)], {0: False}),
        (SAVED.replace("fifth", "fth"), [1], [(SAVED, 1), (BUILT, 2)], {0: True}),
        (SAVED, [7], [(SAVED, 1), (SAVED, 7), (SAVED, 8)], {1: True}),
        ("water", [9], [(SAVED, 1)], {}),
        (SAVED, [1], [(BUILT, 1)], {}),
        # Files without boxes
        (SAVED, [], [(BUILT,), (f"{BUILT} {SAVED}",)], {1: False}),
        (SAVED.replace("fifth", "fth"), [], [(BUILT,), (SAVED,)], {1: True}),
        ("water", [], [(SAVED,)], {}),
        (f"{SAVED} 2023", [], [(f"{SAVED} 2024",)], {}),
    ],
)
def test_words_are_found_again_or_not_at_all(text, lines, units, placed):
    assert locate(text, lines, units) == placed


@given(st.lists(st.sampled_from([SAVED, SAVED.upper(), BUILT, "Yes", "—", "水", ""]), min_size=1))
def test_each_unit_finds_itself(texts):
    for place, text in enumerate(texts):
        found = locate(text, [], [(one,) for one in texts], texts[:place].count(text))
        assert found == {place: True}


def test_a_rejection_does_not_spread_to_words_that_nobody_read(
    empty_workspace, tmp_path, monkeypatch
):
    workspace, pdf = empty_workspace, write_pdf(tmp_path / "a.pdf", column(50, 99, [SAVED, BUILT]))
    workspace.add(pdf)
    saved, built = workspace.report(1).passages
    workspace.decide(saved.id, "water", "accept")
    workspace.decide(saved.id, "ecology", "reject")
    joined = Unit(id=0, page=1, text=f"{SAVED} {BUILT}", boxes=saved.unit.boxes + built.unit.boxes)
    newer = [(replace(read_file(pdf)[0].report, units=(joined,)), [])]
    with monkeypatch.context() as patch:
        patch.setattr(upkeep, "read_ahead", lambda *_: ((lambda _: newer) for _ in "1"))
        workspace.reread(1)
        workspace.update()
    assert set(workspace.report(1).passages[0].verdicts) == {"water"}
    workspace.reread(1)
    workspace.update()
    assert [set(one.verdicts) for one in workspace.report(1).passages] == [
        {"water", "ecology"},
        set(),
    ]
