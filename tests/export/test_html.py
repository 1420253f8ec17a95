import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

import esglean
from tests.export.samples import TEXTS, sample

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


def test_a_part_of_the_balance_chart_leads_to_its_passages(shown):
    page = shown(sample())
    water = page.locator(".balance [data-topic=water]")
    expect(water.locator(".share")).to_have_text("67%")
    water.locator("[data-kind=target]").click()
    expect(page.locator("mark:visible")).to_have_text([TEXTS[2]])
    page.click("[type=reset]")
    page.check("[name=initiative]")
    expect(page.locator("mark:visible")).to_have_text([TEXTS[0], TEXTS[1], TEXTS[4]])


def test_without_scripts_goals_initiatives_and_passages_are_linked(shown):
    page = shown([sample(), sample(source="b.pdf")], java_script_enabled=False)
    report = page.locator(".report").nth(1)
    report.locator("a.goal", has_text="Responsible consumption").click()
    expect(report.locator(":target .deed")).to_have_text(TEXTS[:2])
    report.locator(":target a.kind", has_text="figure").click()
    expect(report.locator(":target mark")).to_have_text(TEXTS[1])
    report.locator(":target .member a").click()
    expect(report.locator("article:target .deed")).to_have_text(TEXTS[:2])


def test_a_link_reaches_a_passage_that_a_filter_hid(shown):
    page = shown(sample())
    page.select_option("[name=topic]", "water")
    page.click("#r1-i2 a.kind")
    expect(page.locator("li:target mark")).to_have_text(TEXTS[4])
    expect(page.locator("li:target")).to_be_in_viewport()
