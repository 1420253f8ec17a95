"""The queue of figures, one cell, and a report's figures, in a real browser."""

from urllib.parse import urlencode

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.web.library import MARKUP

ALDER = "Alder & Sons"
RING = "#sheet .spot.shown"


def address(path, **query):
    return f"{path}?{urlencode(query)}"


def cell_address(metric, year=2024):
    return address("/figures/cell", company=ALDER, year=year, metric=metric)


def log_of(workspace):
    lines = (one for one in workspace.decisions() if not one.undone and one.answer != "undo")
    return [(one.answer, one.value.way, one.value.value, one.note) for one in lines]


def expect_ring_on(page, figure):
    """Around the number, and so narrower than any sentence."""
    ((x0, y0, x1, _),) = (box.box for box in figure.boxes)
    expect(page.locator("#sheet img")).to_have_attribute("alt", f"Page {figure.page}")
    expect(page.locator(RING)).to_be_in_viewport()
    drawn = page.locator(f"{RING} rect").evaluate(
        "r => [r.x, r.y, r.width].map(v => v.baseVal.value)"
    )
    assert drawn == pytest.approx([x0, y0, x1 - x0], abs=4)
    assert x1 - x0 < 50


def test_a_rival_shows_its_page_and_a_correction_reaches_the_workbook(page, workspace):
    own, later = (one.figure for one in workspace.figures.cell(ALDER, 2023, "scope1").candidates)
    page.goto(cell_address("scope1", 2023))
    expect(page.locator("#summary .standing")).to_have_text("54,500 tCO2eNot reviewed")
    expect(page.locator("#summary [data-flag=restated]")).to_contain_text("56,100")
    expect_ring_on(page, own)
    page.keyboard.press("2")
    expect(page.locator("#source")).to_have_text("alder-2024.pdf")
    expect_ring_on(page, later)
    page.keyboard.press("a")
    expect(page.locator("#history")).to_contain_text("Picked 56,100 tCO2e")

    page.click("#years a:has-text('2024')")
    expect(page.locator("#summary .value")).to_have_text("48,000 tCO2e")
    page.keyboard.type("t12 litres\n")
    expect(page.locator("#reading.error")).to_contain_text("is no value of Scope 1 emissions")
    page.fill("[name=value]", "48.6 kt")
    page.fill("[name=page]", "9")
    page.keyboard.press("Enter")
    expect(page.locator("#reading.error")).to_contain_text("has pages 1 to 2")
    page.fill("[name=page]", "")
    page.fill("#note", f"={MARKUP}")
    page.keyboard.press("Enter")
    expect(page.locator("#history .note")).to_have_text(f"={MARKUP}")
    expect(page.locator("#summary .standing")).to_have_text("48,600 tCO2e✓ Typed")

    page.goto("/")
    page.click("#export summary")
    with page.expect_download() as download:
        page.click("[data-export='findings.xlsx']")
    with download.value.path().open("rb") as file:
        head, *rows = openpyxl.load_workbook(file)["trends"].values
    found = {row[1]: dict(zip(head, row, strict=True)) for row in rows if row[0] == ALDER}
    values = {year: row["Scope 1 emissions (tCO2e)"] for year, row in found.items()}
    assert values == {2024: 48600, 2023: 56100}
    assert found[2024]["Scope 1 emissions: review"] == f"typed by analyst; note: ={MARKUP}"


def test_the_queue_by_keyboard_with_undo_after_a_reload(page, workspace):
    page.goto(address("/figures", company=ALDER, year=2024))
    order = [one.metric for one in workspace.figures.queue(company=ALDER, year=2024).items]
    card, saving = page.locator("#figure:visible"), page.locator("#saving")

    def expect_on(place):
        expect(card).to_have_attribute("data-key", f"{order[place]} 2024 company {ALDER}")

    values = page.locator("#items .value")
    zero, missing = (values.get_by_text(text, exact=True).first for text in ("0", "Not found"))
    expect(zero).to_have_css("font-style", "normal")
    expect(missing).to_have_css("font-style", "italic")
    expect(page.locator("#items .sign.open")).to_have_count(len(order))
    for place, keys in enumerate(["a", "s", "d"]):
        expect_on(place)
        page.keyboard.type(keys)
    expect(page.locator("#counts [data-name=reviewed]")).to_have_text("2 reviewed")
    expect(values.nth(2)).to_have_text("Not disclosed")
    expect(saving).to_have_text("Saved")
    assert [line[0] for line in log_of(workspace)] == ["accept", "skip", "reject"]

    page.reload()
    expect_on(3)
    page.keyboard.press("u")
    expect_on(2)
    expect(page.locator("#history")).to_contain_text("Not disclosed (undone)")
    page.keyboard.type("t0\n")
    expect_on(3)
    expect(saving).to_have_text("Saved")
    assert log_of(workspace)[2:] == [("accept", "typed", 0, "")]

    page.select_option("[name=show]", "skipped")
    expect_on(1)
    page.keyboard.press("a")
    expect(page.locator("#ending h2")).to_have_text("No skipped key figures are left")


def test_an_unsaved_decision_says_so_and_a_dispute_shows_both_values(new_page, workspace):
    workspace.figures.decide(ALDER, 2024, "scope1", value="47 kt", reviewer="Bea")
    page = new_page()
    # The server stores it, but its answer is lost. A route set on an open page can miss a request.
    page.route("**/api/figures/decisions", lambda route: (route.fetch(), route.abort()))
    page.goto("/figures?show=others")
    expect(page.locator("#summary")).to_contain_text("Bea typed it")
    page.keyboard.type("2a")
    expect(page.locator("#unsaved")).to_contain_text("1 decision is not saved")
    page.unroute_all(behavior="wait")
    expect(page.locator("#saving")).to_have_text("Saved")
    assert [line[2] for line in log_of(workspace)] == [47000, 48000]

    page.goto("/disagreements")
    page.get_by_role("link", name="1 key figure").click()
    expect(page.locator(".opinions li")).to_have_text(["Bea: 47,000 tCO2e", "You: 48,000 tCO2e"])


def test_a_missing_figure_is_looked_up_and_taken_from_the_page(page, workspace):
    page.goto(cell_address("waste_total"))
    expect(page.locator("#summary .value")).to_have_text("Not found")
    expect(page.locator("#hits mark")).to_have_text("Waste")
    expect(page.locator("#sheet .selected")).to_be_in_viewport()
    page.locator("#sheet .spot", has_text="Take 12.3").click()
    expect(page.locator("#reading")).to_have_text("Will be saved as 12,300 t, from page 2.")
    page.keyboard.press("Enter")
    expect(page.locator("#summary .state")).to_have_text("✓ Typed")
    expect(page.locator(RING)).to_be_in_viewport()
    figure = workspace.figures.cell(ALDER, 2024, "waste_total").figure
    assert (figure.value, figure.printed, figure.page) == (12300, "12.3 kt", 2)


def test_the_page_on_show_is_cited_only_by_choice(page, workspace):
    def cited():
        return workspace.figures.cell(ALDER, 2024, "waste_total").figure.page

    page.goto(cell_address("waste_total"))
    expect(page.locator("#sheet .selected")).to_be_in_viewport()
    page.keyboard.type("t48,000\n")
    expect(page.locator("#history li")).to_have_count(1)
    assert cited() is None
    page.keyboard.type("t48,000")
    page.get_by_role("button", name="Cite page 1").click()
    page.keyboard.press("Enter")
    expect(page.locator("#history li")).to_have_count(2)
    assert cited() == 1


def test_the_queue_keeps_to_the_chosen_metrics(page):
    names = page.locator("#items .name")
    page.goto("/figures")
    page.keyboard.press("m")
    page.locator("#choosing legend", has_text="Water").click()
    page.locator("#choosing [value=scope3]").check()
    page.get_by_role("button", name="Show these").click()
    page.wait_for_url("**metric=scope3%2Cwater_withdrawal*")
    page.goto("/figures", wait_until="commit")
    expect(page.locator("#choose")).to_contain_text("2 of ")
    expect(names.first).to_be_visible()
    assert set(names.all_inner_texts()) == {"Scope 3 emissions", "Water withdrawal"}
    page.keyboard.press("m")
    page.get_by_role("button", name="Show all metrics").click()
    expect(page.locator("#choose")).to_contain_text("all")


def test_a_file_without_pictures_marks_the_number_in_its_text(page):
    page.goto("/figures/cell?report=3&year=2024&metric=employees")
    expect(page.locator(RING)).to_have_text("1,240")  # after a letter of two UTF-16 units
    expect(page.locator("#sheet")).to_contain_text(MARKUP)
    page.goto("/figures/cell?report=3&year=2023&metric=energy_use")
    expect(page.locator("#summary .value")).to_have_text("17,900 MWh")
    expect(page.locator("#sheet th")).to_have_text(["Indicator", "Unit", "2024", "2023"])
    expect(page.locator("#sheet td:nth-child(4) .shown")).to_have_text("17.9")
    expect(page.locator("#rivals .cell small")).to_have_text(["Unit", "2024", "2023"])
    expect(page.locator("#rivals .cell:nth-child(4) .shown")).to_have_text("17.9")


def test_a_report_lists_its_figures_and_targets(page, workspace):
    workspace.figures.decide(ALDER, 2024, "scope1", note="Checked.")
    restated = workspace.figures.cell(ALDER, 2023, "scope1").candidates[1].figure
    page.goto("/reports/1?show=figures")
    lines = page.locator("[data-metric=scope1] .fact")
    expect(lines.locator(".value")).to_have_text(["48,000 tCO2e", "56,100 tCO2e"])
    expect(page.locator("#facts .missing")).to_contain_text("Scope 3 emissions")
    lines.last.get_by_role("button").click()
    expect_ring_on(page, restated)

    page.keyboard.type("vj")
    expect(page.locator("#facts [aria-current]")).to_contain_text("30% by 2030, from 2020")
    (target,) = workspace.report(1).report.targets
    passages = workspace.report(1).passages
    marked = str(passages[target.unit_id].id)
    expect(page.locator("#sheet .selected")).to_have_attribute("data-passage", marked)
    page.locator("#sheet .unit").nth(1).click()
    expect(page.locator("#history")).to_contain_text("Taken as a key figure: 48,000")

    page.click("#tabs [data-name=figures]")
    lines.last.get_by_role("link").click()
    expect(page.locator("#rivals [aria-current] .amount")).to_contain_text("56,100")


def test_ready_metrics_are_turned_on(page, workspace):
    page.goto("/figures/metrics")
    page.click("[data-ready=scope1_2]")
    expect(page.locator("[data-metric=scope1_2]")).to_be_visible()
    expect(page.locator("[data-ready]")).to_have_count(1)
    assert "scope1_2" in workspace.figures.metrics().by_id


def test_the_example_file_of_metrics_is_added_and_removed(page, workspace):
    def choose(content):
        file = {"name": "air.toml", "mimeType": "text/plain", "buffer": content.encode()}
        page.set_input_files("#picker", file)

    page.goto("/figures/metrics")
    choose("[metrics.nox]\ncolour = 1")
    expect(page.locator("#fault")).to_contain_text("air.toml: ")
    choose(page.inner_text("#example"))
    expect(page.locator("[data-metric=nox]")).to_contain_text("Yours")
    page.get_by_role("button", name="Remove").click()
    page.locator("dialog .danger").click()
    expect(page.locator("[data-metric=nox]")).to_have_count(0)
    assert workspace.figures.metric_files() == []
