from playwright.sync_api import expect


def test_bad_choices_are_refused(client, workspace):
    assert client.put("/api/recall/mode", json={"mode": "<b>"}).status_code == 400
    for topic, target in (("water", "7"), ("wet", 0.9), ("", 0.9)):
        body = {"topic": topic, "target": target}
        assert client.put("/api/recall/target", json=body).status_code == 400
    assert workspace.recall().history == ()


def test_a_click_picks_a_mode_and_a_field_sets_a_target(page, workspace):
    page.goto("/recall")
    page.locator("svg [data-mode=f8]").click()
    expect(page.locator("#mode-f8")).to_have_text("In use")
    field = page.locator("[data-topic=water] input")
    field.fill("120")
    field.press("Enter")
    expect(page.locator(".toast.failed")).to_contain_text("from 50% to 99%")
    field.fill("0.9")
    field.press("Enter")
    expect(field).to_have_value("90%")
    expect(page.locator("#setter-water")).to_contain_text("analyst")
    settings = workspace.recall()
    assert (settings.mode, settings.topics["water"].target) == ("f8", 0.9)


def test_it_says_what_it_counts(client):
    assert "These numbers count <b>findings</b>" in client.get("/recall").text
