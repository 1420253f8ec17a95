"""The library, search and models pages, and what all pages share, in a real browser."""

import shutil

from playwright.sync_api import expect

from esglean.web import limits
from esglean.workspace.facade import Workspace
from tests.web.library import MARKUP, write_report

NAME = "<img src=x onerror=alert(1)> 年报.pdf"


def test_reports_are_added_and_failures_are_shown(page, workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UPLOAD_BYTES", 50_000)
    pdf = write_report(tmp_path / "elm.pdf", [["We halved the water use of our quarries."], []])
    files = {
        NAME: pdf.read_bytes(),
        "broken.pdf": b"%PDF-1.4 and no more",
        "copy.pdf": workspace.entry(1).file.read_bytes(),
        "huge.pdf": b"x" * 50_001,
    }
    with page.expect_file_chooser() as chooser:
        page.goto("/")
        page.keyboard.press("a")
    chooser.value.set_files([{"name": n, "mimeType": "", "buffer": b} for n, b in files.items()])
    page.fill("#adding [name=company]", MARKUP)
    page.fill("#adding [name=year]", "soon")
    page.keyboard.press("Enter")
    expect(page.locator("#adding .error")).to_contain_text('The year "soon" is not clear')
    page.fill("#adding [name=year]", "FY24")
    page.keyboard.press("Enter")
    expect(page.locator("#transfers .ended")).to_contain_text(
        ["copy.pdf is in the library already, as alder-2024.pdf", "huge.pdf: The file is larger"]
    )
    good, bad = (page.locator(f"tbody[data-id='{id}']") for id in (5, 6))
    expect(good.locator("a.name[href='/reports/5']")).to_have_text(NAME)
    expect(good.locator("[name=company]")).to_have_value(MARKUP)
    expect(bad).to_contain_text("Could not be read: not a PDF")
    expect(page.locator("#work")).to_contain_text("1 report could not be read")
    assert (workspace.entry(5).year, workspace.entry(5).state) == (2024, "ready")
    with page.expect_response("**/api/library/6/reread") as answer:
        bad.get_by_role("button", name="Try again").click()
    assert answer.value.ok


def test_a_dropped_file_is_offered_for_adding(page):
    page.goto("/")
    page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["words"], "notes.txt"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }""")
    expect(page.get_by_role("dialog", name="Add 1 report")).to_contain_text("notes.txt")


def test_the_library_is_edited_sorted_and_thinned_by_keyboard(page, workspace):
    page.goto("/")
    names, keyboard = page.locator("a.name"), page.keyboard
    keyboard.type("jjjeÉcorce Haulage\n")
    expect(page.locator("#announcer")).to_have_text("Saved the company.")
    keyboard.press("e")
    keyboard.press("Tab")
    keyboard.type("24th\n")
    expect(page.locator(".toast")).to_contain_text('Not saved. The year "24th"')
    assert (workspace.entry(3).company, workspace.entry(3).year) == ("Écorce Haulage", 2024)
    keyboard.type("fecorce")
    expect(names).to_have_text(["birch-2024.pdf"])
    page.reload()
    expect(names).to_have_text(["birch-2024.pdf"])
    keyboard.press("j")
    keyboard.press("Delete")
    page.get_by_role("button", name="Remove", exact=True).press("Enter")
    page.get_by_role("button", name="Show all reports").press("Enter")
    expect(names).to_have_count(3)
    page.get_by_role("button", name="Year").press("Enter")
    expect(names).to_have_text(["alder-2024.pdf", "cedar-2024.pdf", "alder-2023.pdf"])
    page.get_by_role("button", name="Findings", exact=True).press("Enter")
    most_first = sorted(workspace.reports(), key=lambda entry: -entry.finding_count)
    expect(names).to_have_text([entry.name for entry in most_first])
    assert [entry.id for entry in workspace.reports()] == [1, 2, 4]


def test_search_leads_to_the_words_in_their_report(page):
    page.goto("/models")
    page.keyboard.press("/")
    expect(page.locator("#query")).to_be_focused()
    page.wait_for_load_state()
    page.keyboard.type("wastewater\n")
    passages = page.locator(".passage")
    expect(passages).to_have_count(2)
    page.select_option("[name=company]", "Cedar Brewing")
    expect(passages).to_have_text(
        [f"Wastewater discharge {MARKUP} is treated before it reaches the river."]
    )
    expect(passages.locator("*")).to_have_text(["Wastewater"])
    page.locator("#query").press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url("**/reports/4?page=1&passage=*")
    page.go_back()
    expect(passages).to_have_count(1)


def test_retrain_and_go_back(page, workspace):
    for hit in workspace.search("water").hits:
        workspace.decide(hit.passage.id, "water", "accept")
    page.goto("/models")
    page.keyboard.press("r")
    expect(page.locator("#outcome")).to_contain_text("2 is now in use. Better")
    expect(page.locator(".history .active h2")).to_have_text("Model 2")
    expect(page.locator("#retrain")).to_be_disabled()
    page.get_by_role("button", name="Go back to model 1").click()
    page.keyboard.press("Enter")
    expect(page.locator(".history .active h2")).to_have_text("Model 1")
    uses = [(one.version, one.reviewer) for one in workspace.activations()]
    assert uses == [(1, None), (2, "analyst"), (1, "analyst")]


def test_decisions_are_exported_and_imported(page, workspace, built_workspace, tmp_path):
    (hit,) = workspace.search("cafe").hits
    page.goto("/")
    page.keyboard.press("x")
    page.get_by_role("button", name="The whole log").click()
    expect(page.locator("#transfers")).to_contain_text("There are no decisions to export")
    mine = workspace.decide(hit.passage.id, "water", "accept", note=MARKUP)
    page.keyboard.press("x")
    for _ in range(4):
        page.keyboard.press("ArrowDown")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    path = tmp_path / download.value.suggested_filename
    download.value.save_as(path)
    with Workspace(shutil.copytree(built_workspace, tmp_path / "other")) as other:
        assert other.import_decisions(path).new == 1
        theirs = other.decide(hit.passage.id, "water", "reject", reviewer="second-analyst")
        other.export(path, what="decisions")
    page.set_input_files("#decision-file", path)
    expect(page.locator("#transfers")).to_contain_text(f"{path.name}: 1 new decision, and 1 ")
    assert list(workspace.decisions()) == [mine, theirs]


def test_the_token_the_name_the_help_and_the_way_between_pages(page, site):
    page.context.clear_cookies()
    page.goto("/search?q=cafe")
    page.get_by_label("paste the token").fill(site.token)
    page.keyboard.press("Enter")
    expect(page.locator("mark")).to_have_text("café")
    page.wait_for_load_state()
    assert page.url == f"{site.url}/search?q=cafe"
    assert page.evaluate("document.cookie") == ""
    page.click("#reviewer")
    page.keyboard.insert_text(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator("#reviewer b")).to_have_text(MARKUP)
    page.wait_for_load_state()
    page.keyboard.press("?")
    expect(page.locator("#help-dialog h3")).to_have_text(["Search", "Everywhere"])
    page.keyboard.press("Escape")
    page.keyboard.type("gm")
    expect(page.locator("[aria-current=page]")).to_have_text("Models")
