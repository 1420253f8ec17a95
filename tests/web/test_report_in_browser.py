"""The Report page, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.web.library import MARKUP


def find(workspace, words):
    return workspace.search(words).hits[0].passage


def open_at(page, passage):
    page.goto(f"/reports/{passage.report.id}?passage={passage.id}")
    expect(page.locator("#words")).to_have_text(passage.unit.text)


def test_a_click_on_a_finding_marks_its_words_on_the_page(page, workspace):
    passage = workspace.queue("ghg", report=1)[0].passage
    page.goto("/reports/1")
    page.locator(f".finding[data-passage='{passage.id}']").click()
    expect(page.locator("#words")).to_have_text(passage.unit.text)
    expect(page.locator("#sheet img")).to_be_visible()
    paper = page.locator("#sheet img").bounding_box()
    mark = page.locator("#sheet .selected").bounding_box()
    scale = workspace.page_picture(1, 1).width / paper["width"]
    left, top = (mark["x"] - paper["x"]) * scale, (mark["y"] - paper["y"]) * scale
    drawn = (left, top, left + mark["width"] * scale, top + mark["height"] * scale)
    assert drawn == pytest.approx(passage.unit.boxes[0].box, abs=3)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#where")).to_have_text("Page 2")


def test_a_missed_topic_is_added_and_a_kind_is_changed(page, workspace):
    passage = find(workspace, "town hall")
    assert passage.unit.topics == ()
    open_at(page, passage)
    page.keyboard.type("twater\n")
    page.get_by_role("button", name="Target", exact=True).click()
    expect(page.locator("#saving")).to_have_text("Saved")
    unit = workspace.passage(passage.id).unit
    assert (unit.topics, unit.kind) == (("water",), "target")

    page.reload()
    expect(page.locator("[data-topic=water] .chip.accepted")).to_be_visible()
    page.keyboard.type("uu")
    expect(page.locator("#saving")).to_have_text("Saved")
    assert workspace.passage(passage.id).unit == passage.unit


def test_an_initiative_is_drawn_fixed_and_rejected(page, workspace):
    start = find(workspace, "installed")
    open_at(page, start)

    def after(keys):
        page.keyboard.type(keys)
        expect(page.locator("#saving")).to_have_text("Saved")
        standing = workspace.report(1).initiatives
        return [(one.passages, one.sdgs) for one in standing if one.verdict.accepted]

    assert after("i}}t6\nc") == [((start.id, start.id + 1, start.id + 2), (6,))]
    assert after("i{t12\nc") == [((start.id, start.id + 1), (6, 12))]
    assert after("x") == []


def test_a_file_without_pages_is_shown_as_text(page, workspace, tmp_path):
    path = tmp_path / "note.txt"
    path.write_text(f"Water use {MARKUP} fell by a tenth at our mills.\n\nThe rest is unchanged.")
    workspace.add(path, workers=1)
    passage = find(workspace, "tenth")
    open_at(page, passage)
    expect(page.locator("#sheet .selected")).to_contain_text(MARKUP)
    expect(page.locator("#sheet img, #sheet b")).to_have_count(0)
