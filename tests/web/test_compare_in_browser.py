"""The dashboard in a real browser: in the app, and as the page that stands alone."""

import re
import shutil
from dataclasses import replace

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from esglean.profiles.comparison.building import compare
from esglean.taxonomy import TOPICS
from esglean.workspace.facade import Workspace
from tests.export.samples import sheets_of
from tests.web.compared import EMISSIONS, ODD_NAME, ODD_WORDS, build_compared
from tests.web.library import MARKUP

LEADING = {"topics": 4, "figures": 3}  # columns before the first topic or metric


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    return build_compared(tmp_path_factory.mktemp("dashboard"))


@pytest.fixture
def workspace(compared, tmp_path):
    with Workspace(shutil.copytree(compared, tmp_path / "workspace")) as copy:
        yield copy


def row_of(page, company):
    name = page.get_by_title(company, exact=True)
    return page.locator(".grid tbody tr", has=name).locator("> *")


def topic_cell(page, company, topic):
    return row_of(page, company).nth(LEADING["topics"] + list(TOPICS).index(topic))


def figure_cell(page, workspace, company, metric):
    place = list(workspace.figures.metrics().by_id).index(metric)
    return row_of(page, company).nth(LEADING["figures"] + place)


def box_on_paper(page, selector, workspace, report, number):
    """In the points of the PDF."""
    picture = page.locator(".paper img")
    expect(picture).to_be_visible()
    paper, mark = picture.bounding_box(), page.locator(selector).bounding_box()
    scale = workspace.page_picture(report, number).width / paper["width"]
    left, top = (mark["x"] - paper["x"]) * scale, (mark["y"] - paper["y"]) * scale
    return left, top, left + mark["width"] * scale, top + mark["height"] * scale


def test_a_cell_leads_to_the_highlighted_number_and_to_the_highlighted_words(page, workspace):
    number = workspace.figures.cell("Oak & Sons", 2024, "scope1").candidates[0]
    sentence = workspace.passage(number.passage).unit.boxes[0].box
    page.goto("/compare?view=figures")
    cell = figure_cell(page, workspace, "Oak & Sons", "scope1")
    expect(cell).to_have_text("48,000")
    cell.click()
    drawn = box_on_paper(page, "#sheet .spot.shown", workspace, number.report, 2)
    assert drawn == pytest.approx(number.figure.boxes[0].box, abs=4)
    assert drawn[2] - drawn[0] < (sentence[2] - sentence[0]) / 3

    page.go_back()
    expect(cell).to_be_focused()
    page.keyboard.press("1")
    topic_cell(page, "Oak & Sons", "ghg").click()
    page.get_by_role("link", name=EMISSIONS).click()
    drawn = box_on_paper(page, "#sheet .selected", workspace, number.report, 2)
    assert drawn == pytest.approx(sentence, abs=3)
    page.go_back()
    expect(page.locator("#panel h2")).to_have_text("Greenhouse gases")


def test_the_heat_map_shows_the_scores_and_is_worked_by_keyboard(page, workspace):
    comparison, keyboard = compare(workspace), page.keyboard
    names, water = page.locator(".grid tbody th"), comparison.row("Alder Mills").topics["water"]
    page.goto("/compare")
    cell = topic_cell(page, "Alder Mills", "water")
    for text in ("40", f"{water.percentile:.0f}", f"{water.risk:.0f}", f"+{water.change:.0f}"):
        expect(cell).to_have_text(text)
        keyboard.press("m")
    expect(page.locator("#notes")).to_contain_text("or risk for 4 of the 10 companies")
    expect(row_of(page, "Granite Bank").nth(3)).to_have_text("–")

    keyboard.type("fCELESTE, mills f")
    expect(names).to_have_text(["Banque Céleste", "Fir Mills"])
    keyboard.type("x y z")
    expect(names).to_have_text(["Banque Céleste"])
    page.fill("#find", "nobody")
    page.get_by_role("button", name="Show all companies").click()
    page.select_option("#sector", "Paper")
    expect(page.locator("#notes")).to_be_empty()
    expect(page.locator("#sector-profile")).to_have_attribute("href", "/sector?name=Paper")
    keyboard.press("Enter")
    for _ in range(LEADING["topics"] + list(TOPICS).index("water")):
        keyboard.press("ArrowRight")
    keyboard.press("s")
    expect(names).to_contain_text(["Elm", "Alder", "Birch", "Cedar", "Dogwood", "Fir"])
    keyboard.press("Enter")
    expect(page.locator("#panel .own li")).to_have_count(5)

    keyboard.type("ss")
    expect(page.locator("[aria-selected]")).to_be_focused()

    keyboard.press("Control+End")  # the panel follows, to a cell without passages
    expect(page.locator("#panel")).to_contain_text("A gap: 5 of its 5 peers report on this topic")
    expect(page.locator("#panel .peers .whose").first).to_have_text("Elm Mills 2024")
    keyboard.press("Escape")
    expect(page.locator("#panel")).to_be_hidden()
    keyboard.press("3")
    expect(row_of(page, "Alder Mills")).to_contain_text(["+17.8", "22", "40"])
    expect(page.locator("#legend")).to_contain_text("not how well the company does")
    row_of(page, "Alder Mills").nth(3).click()
    expect(page.locator("#panel .source").first).to_contain_text("alder-2023.jsonl")
    keyboard.press("4")
    gaps = sum(len(row.gaps) for row in comparison.rows)
    expect(names).to_have_count(gaps)
    expect(page.locator("#summary")).to_have_text(f"{gaps} gaps among 6 of 10 companies")

    page.select_option("[name=year]", "2023")
    expect(page.locator("#frame")).to_contain_text("Too few peers to find gaps")
    expect(page.locator("#notes summary")).to_contain_text("Left out: 7")


def test_a_figures_state_shows_and_a_correction_reaches_the_downloads(page, workspace, tmp_path):
    workspace.figures.decide("Alder Mills", 2024, "scope1", value=11_000_000, reviewer="second")
    workspace.figures.decide("Birch Mills", 2024, "scope1", "reject")
    workspace.figures.decide("Elm Mills", 2024, "fatalities", value=0)
    page.goto("/compare?view=figures")
    for company, metric, text, state in [
        ("Alder Mills", "scope1", "11,000,000", "typed flagged"),
        ("Birch Mills", "scope1", "not disclosed", "not_disclosed"),
        ("Cedar Mills", "scope1", "30,500", "found"),
        ("Cedar Mills", "fatalities", "not found", "not_found"),
        ("Elm Mills", "fatalities", "0", "typed"),
    ]:
        cell = figure_cell(page, workspace, company, metric)
        expect(cell).to_have_text(text)
        expect(cell).to_contain_class(state)
    expect(page.locator("#frame").get_by_role("img", name="reviewed")).to_have_count(3)

    page.select_option("#sector", "Paper")
    with page.expect_download() as download:
        page.get_by_role("button", name="XLSX").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert re.fullmatch(r"workspace-comparison-Paper-[\d-]+\.xlsx", path.name)
    values = {value for sheet in load_workbook(path) for row in sheet.values for value in row}
    assert values & {11_000_000, "Fir Mills", "Granite Bank"} == {11_000_000, "Fir Mills"}


def test_topics_are_chosen_for_the_board_and_for_exports(page, tmp_path):
    def tick(*topics):
        for topic in topics:
            page.get_by_role("checkbox", name=topic, exact=True).check()
        page.get_by_role("button", name="Use those ticked").click()

    def downloaded(button):
        with page.expect_download() as download:
            button.click()
        download.value.save_as(tmp_path / "a.xlsx")
        return {row["Topic"] for row in sheets_of(tmp_path / "a.xlsx")["passages"]}

    page.goto("/compare?view=trends")
    expect(page.locator("#of")).to_have_value("metric.scope1")
    page.click("#choose-topics")
    tick("Board", "Tax")
    expect(page.locator("#of")).to_have_value("topic.board")
    page.keyboard.press("1")
    expect(page.locator(".slanted")).to_have_text(["Board", "Tax"])
    page.keyboard.press("2")
    expect(page.locator("#frame")).to_contain_text("No key figures")
    assert downloaded(page.get_by_role("button", name="XLSX")) == {"Board", "Tax"}

    page.goto("/")
    page.click("#export summary")
    page.click("#export-topics")
    tick("Water")
    expect(page.locator("#export-topics")).to_contain_text("Only Water")
    assert downloaded(page.locator("[data-export='findings.xlsx']")) == {"Water"}


def test_weights_are_uploaded_and_removed_and_users_text_stays_text(page, workspace):
    def upload(name, text):
        file = {"name": name, "mimeType": "", "buffer": text.encode()}
        page.set_input_files("#weights-file", file)

    page.goto("/compare")
    topic_cell(page, ODD_NAME, "water").click()
    expect(page.locator("#panel .own .passage")).to_have_text([ODD_WORDS])
    topic_cell(page, ODD_NAME, "tax").click()
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("#panel .own li")).to_have_count(14)
    expect(page.locator("main img")).to_have_count(0)

    risk, equal = row_of(page, "Fir Mills").nth(3), compare(workspace).row("Fir Mills").risk
    page.keyboard.press("w")
    upload("bad.csv", "topic,weight\nwater,-1\n")
    expect(page.locator("#weights-dialog .error")).to_contain_text("bad.csv")
    upload("<i>mine.csv", "topic,weight\nWater,1\n")
    expect(risk).to_have_text("100")
    risk.click()
    expect(page.locator("#panel")).to_contain_text("Weighted by <i>mine.csv")
    page.click("#weights")
    page.get_by_role("button", name="Remove the table").click()
    expect(risk).to_have_text(f"{equal:.0f}")

    page.set_viewport_size({"width": 1024, "height": 700})
    assert page.locator(".top").evaluate("(top) => top.scrollWidth <= top.clientWidth")


def test_the_page_that_stands_alone_holds_its_evidence(page, workspace, tmp_path):
    workspace.figures.decide("Oak & Sons", 2024, "scope1", reviewer=MARKUP)
    compare(workspace).write(path := tmp_path / "peers.html")
    requests, panel = [], page.locator("#panel")
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    topic_cell(page, ODD_NAME, "water").click()
    expect(panel.locator(".own .passage")).to_have_text([ODD_WORDS])
    expect(panel.locator(".own .source")).to_contain_text("zed.jsonl · page 1")
    topic_cell(page, ODD_NAME, "tax").click()
    expect(panel).to_contain_text("The best 5 of 14 passages")
    topic_cell(page, "Fir Mills", "water").click()
    expect(panel.locator(".peers li")).to_have_count(5)
    page.keyboard.press("2")
    figure_cell(page, workspace, "Oak & Sons", "scope1").click()
    facts = [f"Accepted by {MARKUP}", "48,000 tCO2e", "oak-2024.pdf · page 2"]
    expect(panel.locator("dd")).to_contain_text(facts)
    page.keyboard.press("3")
    row_of(page, "Alder Mills").nth(3).click()
    expect(panel.locator("dd")).to_contain_text(["11,000 tCO2e", "alder-2023.jsonl · page 1"])
    expect(page.get_by_label("Year", exact=True)).to_have_count(0)  # it could only hide rows
    expect(page.locator("a, img")).to_have_count(0)
    assert requests == [path.as_uri()]

    comparison = compare(workspace)
    rows = [replace(comparison.rows[0], company=f"Mill {number}") for number in range(300)]
    replace(comparison, rows=tuple(rows)).write(path)
    page.goto(path.as_uri())
    expect(page.locator("#summary")).to_have_text("300 companies")
    assert page.locator(".grid tbody th").count() < 50  # the rest come with scrolling
    page.keyboard.press("t")
    page.keyboard.press("Control+End")
    expect(page.locator(":focus")).to_have_text("Mill 299")
    expect(page.locator(":focus")).to_be_in_viewport()
