import pytest
from lxml import html
from playwright.sync_api import expect

from esglean.web.pages import sector
from esglean.web.profile_charts import along, columns
from esglean.web.rendering import link
from tests.mills import MILLS, NAME, TRUCKS
from tests.peers import SOLAR, Filing, build_peers, filler

HAZEL = link("/company", name=NAME)


@pytest.fixture(scope="module")
def built_workspace(tmp_path_factory):
    return build_peers(tmp_path_factory.mktemp("mills") / "workspace", MILLS)


def whole(client, address):
    """The page, and each part that it fetches."""
    pages = [html.fromstring(client.get(address).raise_for_status().text)]
    for source in pages[0].xpath("//@data-source"):
        pages.append(html.fromstring(client.get(source).raise_for_status().text))
    return pages


@pytest.mark.parametrize("address", [HAZEL, "/sector?name=paper", "/company?name=Granite+Bank"])
def test_every_slot_is_filled_and_names_stay_text(client, address):
    first, *parts = whole(client, address)
    filled = {id for part in parts for id in part.xpath("//@id")}
    assert set(first.xpath("//*[@class='later']/@id")) <= filled
    assert not any(
        page.xpath("//img[@onerror] | //i[text()] | //*[@style]") for page in (first, *parts)
    )


def test_each_year_of_a_figure_leads_to_its_cell(client):
    page = html.fromstring(client.get(HAZEL).text)
    cells = [link("/figures/cell", company=NAME, year=one, metric="scope1") for one in (2023, 2024)]
    assert page.xpath("(//*[@class='trend'])[1]/a/@href") == cells
    assert "Not found, not reviewed" in page.get_element_by_id("figures").text_content()


def test_a_company_without_a_profile_keeps_its_page_and_says_why(client):
    assert "It has no year" in client.get("/company?name=Undated").text
    assert "It has no report of 2023" in client.get("/company?name=Elm+Mills&year=2023").text
    assert client.get("/sector?name=Nothing").status_code == 404
    assert "/sector?name=Banks" in client.get("/sector").text


def test_reports_without_any_finding_give_pages_that_say_so(client, workspace):
    build_peers(
        workspace.folder, [Filing("Void", year, "Dust", filler(2)) for year in (2021, 2022)]
    )
    for address in ("/company?name=Void&year=2022", "/sector?name=Dust"):
        words = " ".join(page.text_content() for page in whole(client, address))
        assert "found no initiative" in words
        assert "Too few" in words


def test_a_missing_year_keeps_its_room_and_zero_is_a_value():
    found = columns([(2021, 4), (2023, 0), (2024, 2), (2025, 9)], until=2024)
    assert [(one.x, one.height) for one in found] == [(12.5, 100), (62.5, 0), (87.5, 50)]
    assert (along(100, 1, 10_000), along(5, 0, 20), along(3, 3, 3)) == (50, 25, 50)


def test_from_a_change_to_the_passage(page):
    page.goto(HAZEL)
    expect(page.locator("#target-changes")).to_contain_text("Vanished")
    page.locator("#changes").get_by_role("link", name="Health and safety").click()
    expect(page.locator("#passages-safety")).to_contain_text("Talk: 20")
    expect(page.locator("#lacking")).to_contain_text(SOLAR.text)
    page.locator("#initiative-changes").get_by_role("link", name="New").click()
    page.locator("#initiatives-new").get_by_role("link", name=TRUCKS.text).click()
    page.wait_for_url("**/reports/12?*")
    expect(page.get_by_text(TRUCKS.text).first).to_be_visible()


def test_a_sector_loads_more_on_request_and_again_after_a_failure(page, monkeypatch):
    monkeypatch.setattr(sector, "TARGETS_AT_ONCE", 2)
    page.route("**/parts/initiatives*", lambda route: route.abort(), times=1)
    page.goto("/sector?name=Paper")
    page.get_by_role("button", name="Check more companies (1 left)").click()
    expect(page.locator("#targets")).to_contain_text("Vanished")
    page.locator("#initiatives").get_by_role("button", name="Try again").click()
    page.locator("#goal-4 summary").click()
    page.locator("#goal-4").get_by_role("link", name=NAME).click()
    expect(page.locator("#goal-4").get_by_text("Since 2023")).to_be_visible()
