import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

import esglean

MARKUP = "</mark><script>document.title = 'ran'</script><img src=x> & water"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def shown(browser, tmp_path):
    def show(results, **options):
        path = tmp_path / "findings.html"
        esglean.write(results, path)
        page, surprises = browser.new_page(**options), []
        page.on("request", lambda one: one.url == path.as_uri() or surprises.append(one.url))
        page.on("pageerror", surprises.append)
        page.goto(path.as_uri())
        assert surprises == []
        return page

    return show


def test_filters_by_topic_kind_and_page(shown, fictional_report):
    page, water = shown(fictional_report), fictional_report.findings("water")
    marks = page.locator("mark:visible")
    page.select_option("[name=topic]", "water")
    page.select_option("[name=order]", "score")
    expect(marks).to_have_text([one.unit.text for one in water])
    page.select_option("[name=kind]", "target")
    expect(marks).to_have_text([one.unit.text for one in water if one.unit.kind == "target"])
    page.click(".row[data-topic=water] i[data-first='3']")
    expect(marks).to_have_text([one.unit.text for one in water if one.unit.page == 3])
    page.click("[type=reset]")
    expect(marks).to_have_count(sum(bool(unit.topics) for unit in fictional_report.units))


def test_without_scripts_each_passage_stands_among_its_neighbours(shown, fictional_report):
    page = shown(fictional_report, java_script_enabled=False)
    passage = page.locator("li", has=page.locator("mark", has_text="Freshwater withdrawal"))
    expect(passage).to_contain_text("glazing lines. Freshwater withdrawal fell")
    expect(passage).to_contain_text("By 2030 we will cut")


def test_text_stays_text_and_reports_can_be_switched(shown, fictional_report):
    unit = replace(fictional_report.findings("water")[0].unit, text=MARKUP)
    page = shown([fictional_report, replace(fictional_report, source="<b>.pdf", units=(unit,))])
    page.select_option("#report", label="<b>.pdf")
    expect(page.locator("mark:visible")).to_have_text([MARKUP])
    assert page.title() == "ESG findings"
