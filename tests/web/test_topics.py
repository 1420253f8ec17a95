"""The Topics page, and an own topic on the other pages."""

import pytest
from playwright.sync_api import expect

from tests.web.library import MARKUP


def test_every_page_and_export_takes_an_own_topic(client, workspace, tmp_path):
    definition = {
        "id": "mine",
        "name": MARKUP[:100],
        "description": "Water use.",
        "keywords": "water",
    }
    assert client.post("/api/topics", json={"definition": definition}).json()["scored"]
    assert "already" in client.post("/api/topics", json={"definition": definition}).text
    first = client.get("/api/queue?topic=mine").json()["items"][0]
    client.post("/api/decisions", json={"passage": first["passage"]["id"], "topic": "mine"})
    assert "uncalibrated" in client.get("/api/tally?topic=mine").json()["advice"]
    pages = (
        "topics review review?topic=mine search?q=water&topic=mine reports/1 recall models drift"
    )
    for page in pages.split():
        answer = client.get(f"/{page}")
        assert answer.status_code == 200
        assert MARKUP[:100] not in answer.text
    assert 'id = "mine"' in client.get("/topics.toml").text
    assert workspace.export(tmp_path / "copies", format="pdf", topics="mine").count


@pytest.mark.parametrize("definition", [{}, {"name": 1}, {"name": "a", "description": ["b"]}])
def test_a_faulty_definition_is_refused(client, definition):
    assert client.post("/api/topics", json={"definition": definition}).status_code == 400


def test_the_form_adds_edits_and_removes(page, workspace):
    page.goto("/topics")
    page.select_option("#ready", "water-withdrawal")
    page.fill("[name=patterns]", "(water")
    page.click("#save")
    expect(page.locator("#fault")).to_contain_text("missing )")
    page.fill("[name=patterns]", "water")
    page.click("#save")
    page.click("[data-do=edit]")
    page.fill("#definition [name=name]", "Water taken")
    page.click("#save")
    expect(page.locator("#own h2")).to_have_text("Water taken")
    assert workspace.own_topics()["water-withdrawal"].patterns == ("water",)

    page.click("#own a.button")
    expect(page.locator("#score")).to_contain_text("Uncalibrated")
    page.keyboard.type("aa")
    expect(page.locator("#score")).to_contain_text("No keyword")
    expect(page.locator("#saving")).to_have_text("Saved")

    page.goto("/topics")
    page.click("[data-do=remove]")
    page.click("dialog .danger")
    expect(page.locator("#own h2")).to_have_text("No topics of your own yet")
    assert len(list(workspace.decisions())) == 2
