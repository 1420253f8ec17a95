"""The Review and Disagreements pages, in a real browser."""

from playwright.sync_api import expect

from tests.web.library import MARKUP, write_report


def log_of(workspace):
    return [(one.answer, one.anchor.text) for one in workspace.decisions() if not one.undone]


def queued(workspace, **scope):
    return [item.passage.unit.text for item in workspace.queue("water", **scope)]


def test_review_by_keyboard_undo_and_reload(page, workspace):
    first, second, third, fourth, *_ = queued(workspace)
    page.goto("/review?topic=water")
    words, saving = page.locator("#words"), page.locator("#saving")
    expect(words).to_have_text(first)
    expect(page.locator("#sheet img")).to_be_visible()
    expect(page.locator("#sheet .selected").first).to_be_in_viewport()
    expect(page.locator("#drivers")).to_contain_text("Driven by")
    expect(words.locator("mark").first).to_be_visible()

    page.keyboard.type("ars")
    expect(words).to_have_text(fourth)
    expect(page.locator("#neighbours .badge")).to_have_count(2)
    expect(page.locator("#accepted")).to_have_text("1 accepted")
    expect(saving).to_have_text("Saved")
    assert log_of(workspace) == [("accept", first), ("reject", second), ("skip", third)]

    page.reload()
    expect(words).to_have_text(fourth)
    page.keyboard.type("uu")
    expect(words).to_have_text(second)
    page.keyboard.type(f"n{MARKUP}\na")
    expect(words).to_have_text(third)
    expect(saving).to_have_text("Saved")
    last = list(workspace.decisions())[-1]
    assert (last.answer, last.anchor.text, last.note) == ("accept", second, MARKUP)
    assert (last.reviewer, last.model) == ("analyst", workspace.models()[0].label)
    assert queued(workspace)[0] == third
    expect(page.locator("#neighbours .note")).to_have_text(MARKUP)


def test_the_order_changes_and_a_queue_ends(page, workspace):
    page.goto("/review?topic=water&company=Cedar+Brewing")
    page.select_option("[name=order]", "uncertain")
    page.wait_for_url("**order=uncertain*")
    texts = queued(workspace, company="Cedar Brewing", order="uncertain", limit=100)
    assert any(MARKUP in text for text in texts)
    for text in texts:
        expect(page.locator("#words")).to_have_text(text)
        page.keyboard.press("s")
    expect(page.locator("#ending h2")).to_have_text("This queue is finished")
    expect(page.locator("#saving")).to_have_text("Saved")
    page.get_by_role("link", name="See the skipped").press("Enter")
    expect(page.locator("#words")).to_have_text(texts[0])


def test_an_unsaved_decision_says_so_and_is_saved_once(page, workspace):
    first = queued(workspace)[0]
    # The server stores it, but its answer is lost. A route set on an open page can miss a request.
    page.route("**/api/decisions", lambda route: (route.fetch(), route.abort()))
    page.goto("/review?topic=water")
    expect(page.locator("#words")).to_have_text(first)
    page.keyboard.press("a")
    expect(page.locator("#saving")).to_have_text("Not saved")
    expect(page.locator("#unsaved")).to_contain_text("1 decision is not saved")
    page.unroute_all(behavior="wait")
    expect(page.locator("#saving")).to_have_text("Saved")
    assert log_of(workspace) == [("accept", first)]


def test_two_reviewers_disagree_and_settle(new_page, workspace):
    first = queued(workspace)[0]
    mine, theirs = new_page(), new_page("second-analyst")
    mine.goto("/review?topic=water")
    expect(mine.locator("#words")).to_have_text(first)
    mine.keyboard.type("nA figure.\na")
    expect(mine.locator("#saving")).to_have_text("Saved")

    theirs.goto("/review?topic=water&show=others")
    expect(theirs.locator("#neighbours")).to_contain_text("None yet")
    expect(theirs.locator("#words")).to_have_text(first)
    expect(theirs.locator("main")).not_to_contain_text("A figure.")
    theirs.keyboard.press("r")
    expect(theirs.locator("#last")).to_contain_text("analyst disagrees")

    mine.keyboard.type("ga")
    expect(mine.locator(".dispute blockquote")).to_have_text(first)
    expect(mine.locator(".opinions .badge")).to_have_text(["Accepted", "Rejected"])
    mine.keyboard.press("r")
    expect(mine.locator(".opinions")).to_contain_text("Settled")
    assert workspace.disagreements() == []


def test_identical_passages_of_a_company_share_a_decision(page, workspace, tmp_path):
    same = "We recycle the wastewater of our mills, and so withdraw less fresh water."
    for company, year in (("Elm", 2023), ("Elm", 2024), ("Fir", 2024)):
        path = write_report(tmp_path / f"{company}{year}.pdf", [[same, f"{company} in {year}."]])
        workspace.receive(path, company=company, year=year)
    workspace.update(workers=1)
    page.goto("/review?topic=water&company=Elm")
    words, copies, saving = (page.locator(id) for id in ("#words", "#copies", "#saving"))
    expect(copies).to_contain_text("Decide 1 identical passage")
    page.keyboard.press("a")
    expect(words).not_to_have_text(same)
    expect(saving).to_have_text("Saved")
    assert log_of(workspace) == [("accept", same)] * 2
    assert same in queued(workspace, company="Fir")

    page.keyboard.press("u")
    expect(copies).to_be_visible()
    expect(saving).to_have_text("Saved")
    assert queued(workspace, company="Elm").count(same) == 2
    page.keyboard.type("ir")
    expect(page.locator("#rejected")).to_have_text("1 rejected")
    page.keyboard.press("s")  # the passage that the undo displaced
    expect(words).to_have_text(same)


def test_the_page_says_that_it_is_loading(page):
    held = []
    page.route("**/picture", lambda route: held.append(route))
    page.goto("/review?topic=water")
    sheet = page.locator("#sheet")
    expect(sheet).to_have_attribute("aria-busy", "true")
    assert "Loading" in sheet.evaluate("pane => getComputedStyle(pane, '::before').content")
    page.unroute_all()
    expect(sheet.locator("img")).to_be_visible()
    expect(sheet).not_to_have_attribute("aria-busy", "true")
