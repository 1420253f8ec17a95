import re
from datetime import date
from html import escape

import pytest
from lxml import html
from playwright.sync_api import expect

from esglean.taxonomy import ISSUES
from esglean.web.news_chart import chart_of
from esglean.workspace.news.records import Coverage
from tests.newsroom import write_news
from tests.web.library import MARKUP

ROWS = [
    {"title": "Mill 🏭 under fire", "body": "Alder Paper was sued. It takes too much water."}
    | {"date": "2024-03-05", "source": "Post", "url": "https://post.example/1"},
    # Escaped in the file, so that the markup is still in the stored headline.
    {"title": f"Hackers hit Alder Paper {escape(MARKUP)}", "date": "2024-06-01"}
    | {"url": "javascript:0"},
    {"title": "A strike at the Alderworks", "date": "2024-06-09"},
    {"title": "An oil spill", "date": "2024-07-01"},
]


@pytest.fixture
def workspace(workspace, news_folder, tmp_path):
    workspace.news.add(write_news(tmp_path / "news.csv", ROWS), model=news_folder)
    workspace.decide(workspace.search("freshwater fell").hits[0].passage.id, "water", "accept")
    return workspace


def test_the_company_page_names_the_gaps_and_its_bars_lead_to_their_articles(client):
    page = html.fromstring(client.get("/company?name=alder paper").text)
    assert "Privacy and data security." in page.get_element_by_id("gaps").text_content()
    assert not page.xpath("//main//img")
    (bar,) = page.get_element_by_id("E05").xpath(".//svg/a/@href")
    listed = html.fromstring(client.get(bar).text).find_class("passage")
    assert [one.text for one in listed] == ["Mill 🏭 under fire"]
    assert "No news of this company" in client.get("/company?name=Birch Freight").text
    assert client.get("/company?name=Nobody").status_code == 404
    assert client.get("/news?since=soon").status_code == 400


@pytest.mark.parametrize(
    ("first", "unit", "periods", "left_out"),
    [(2024, "month", 6, False), (2019, "quarter", 21, False), (1905, "year", 36, True)],
)
def test_the_chart_fits_its_span(first, unit, periods, left_out):
    empty = {"articles": (), "disclosure": "silent", "passage_counts": {}, "passages": ()}
    dates = date(first, 4, 1), date(2024, 6, 30), date(2024, 6, 1)
    chart = chart_of([Coverage(issue=ISSUES["E01"], dates=dates, **empty)])
    assert (chart.unit, len(chart.periods), chart.left_out) == (unit, periods, left_out)
    assert chart.bars["E01"][-1].count == 2


def test_uploading_and_exporting(client):
    refused = client.post("/api/uploads/news?name=a.csv", content="title,date\nFine,1/2/2024")
    assert refused.json()["error"].startswith("a.csv: line 2")
    url = "/api/uploads/news?name=a.csv&dates=day-first&company=Birch Freight"
    added = client.post(url, content="title,date\nFine,1/2/2024").json()
    assert added["message"] == "a.csv: Added 1 article."
    exported = client.get("/api/news.csv?company=Birch Freight").text
    assert exported.splitlines()[1].startswith("5,2024-02-01,Birch Freight,Fine")


def test_two_reviewers_get_different_labels_and_a_second_opinion_is_blind(client, workspace):
    def asked(reviewer, **query):
        cookie = {"Cookie": f"esglean-reviewer={reviewer}"}
        return client.get("/api/news/queue", params=query, headers=cookie).json()["items"]

    assert [asked(who, limit=1)[0]["issue"] for who in ("first", "second")] == ["E08", "S01"]
    workspace.news.decide(1, "E05", "reject", reviewer="first")
    assert [one["article"]["history"] for one in asked("second", show="others")] == [[]]
    stale = {"article": 1, "document": "other", "issue": "E05", "answer": "accept"}
    assert client.post("/api/news/decisions", json=stale).status_code == 400


def test_from_the_library_to_the_words_of_both_sides(page, workspace):
    page.goto("/")
    page.get_by_label("The page of Alder Paper").first.click()
    page.get_by_label("Another name").fill("Alderworks")
    page.keyboard.press("Enter")
    expect(page.locator("#S01")).to_contain_text("Labour")
    page.locator("#E05").get_by_role("link", name="Mill 🏭 under fire").click()
    expect(page.locator("mark")).to_have_text("It takes too much water.")
    page.go_back()
    page.locator("#E05").get_by_role("link", name="Freshwater withdrawal fell").click()
    expect(page).to_have_url(re.compile(r"/reports/1\?.*passage="))

    page.goto("/news/2")
    expect(page.locator("#article h1")).to_contain_text(MARKUP)
    expect(page.locator("#article a")).to_have_count(0)
    page.get_by_label("Remove Alder Paper").click()
    expect(page.locator("#mentions")).to_have_text("None was found.")
    assert workspace.news.article(2).companies == ()


def test_reviewing_by_keys_and_retraining(page, workspace):
    page.goto("/news/review")
    question = page.locator("#question h2")
    expect(question).to_have_text(ISSUES["E08"].name)
    page.keyboard.press("r")
    expect(question).to_have_text(ISSUES["S01"].name)
    page.keyboard.press("u")
    expect(question).to_have_text(ISSUES["E08"].name)
    page.keyboard.press("a")
    page.keyboard.press("t")
    page.keyboard.type("E08\n")
    expect(page.locator("#issues .accepted")).to_have_text(ISSUES["E08"].name)
    for key in "rsa":
        page.keyboard.press(key)
    expect(page.locator("#ending h2")).to_have_text("Nothing is left to review here")
    issues = [workspace.news.article(id).issues for id in range(1, 5)]
    assert issues == [("E05",), ("S07",), ("E08",), ("E08",)]

    page.get_by_role("link", name="Go to Models").click()
    page.locator("#retrain").click()
    expect(page.locator("#outcome")).to_contain_text("for news")
    expect(page.locator("[data-version='4']")).to_contain_text("articles that neither model")
