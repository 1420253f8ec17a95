import io

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from esglean.web.pages import financials
from tests.peers import build_peers

MILLS = ["Alder", "Birch", "Cedar", "Dogwood", "Elm", "Fir"]
TABLE = "Company,Year,Revenue (EUR m),<i>Margin</i>\nGranit Bank,2023,7,1%\n" + "".join(
    f"{name} Mills,2024,{100 + n % 2},{n}%\n" for n, name in enumerate(MILLS)
)


@pytest.fixture(scope="module")
def built_workspace(tmp_path_factory):
    return build_peers(tmp_path_factory.mktemp("peers") / "workspace")


def send(client, text=TABLE):
    answer = client.post("/api/uploads/financials?name=peers.csv", content=text.encode())
    return {"table": answer.json()["table"]}


def test_a_correction_shows_on_the_page_and_in_the_workbook(client, workspace):
    asked = send(client)
    workspace.figures.decide("Alder Mills", 2024, "scope1", value=4200)
    page = client.get("/financials", params=asked | {"view": "intensities"}).text
    assert "<b>42</b>" in page
    assert "/figures/cell?company=Alder+Mills&amp;year=2024&amp;metric=scope1" in page
    assert "<i>" not in page
    answer = client.get("/financials/download", params=asked)
    assert "peers-esg.xlsx" in answer.headers["content-disposition"]
    rows = load_workbook(io.BytesIO(answer.content))["intensities"].values
    assert (42, "typed") in [(row[3], row[11]) for row in rows]


def test_a_faulty_table_is_named_and_can_be_put_right_on_the_page(client):
    asked = send(client, "company,revenue\nElm Mills,5\n")
    answer = client.get("/financials", params=asked)
    assert answer.status_code == 400
    assert "peers.csv: no column for the year" in answer.text
    assert "give “Year”" in answer.text
    assert "Too few companies" in client.get("/financials", params=asked | {"year": 2024}).text


def test_only_a_few_small_tables_are_kept(client, monkeypatch):
    first = send(client)
    for _ in range(financials.MOST_TABLES):
        send(client)
    for path in ("/financials", "/financials/download"):
        answer = client.get(path, params=first)
        assert (answer.status_code, "Choose it again" in answer.text) == (404, True)
    monkeypatch.setattr(financials, "MOST_BYTES", 5)
    assert client.post("/api/uploads/financials?name=a.csv", content=TABLE).status_code == 413


def test_from_a_table_to_a_figure(page):
    page.goto("/financials")
    file = {"name": "peers.csv", "mimeType": "text/csv", "buffer": TABLE.encode()}
    page.locator("#table-file").set_input_files(file)
    page.get_by_role("link", name="Left over").click()
    page.get_by_role("button", name="It is Granite Bank").click()
    expect(page.locator("#matches")).to_contain_text("Granit Bank is Granite Bank")
    page.get_by_role("link", name="Correlations").click()
    page.locator("#correlations").get_by_role("link", name="Scope 1 emissions /").first.click()
    expect(page.locator(".money-plot circle")).to_have_count(6)
    page.locator("#points").get_by_role("link", name="10,500").click()
    page.wait_for_url("**/figures/cell?company=Alder+Mills&year=2024&metric=scope1")
