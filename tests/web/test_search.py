import lxml.html

from esglean.web.pages import search


def found(client, **query):
    return lxml.html.fromstring(client.get("/search", params=query).text)


def texts(page):
    return [passage.text_content() for passage in page.find_class("passage")]


def test_a_hit_is_marked_placed_and_linked(client, workspace):
    page, (hit,) = found(client, q="cafe"), workspace.search("cafe").hits
    assert page.xpath("//mark/text()") == ["café"]
    source = " ".join(page.find_class("source")[0].text_content().split())
    assert source == "Cedar Brewing 2024 · page 1"
    assert (
        page.find_class("passage")[0].get("href") == f"/reports/4?page=1&passage={hit.passage.id}"
    )


def test_filters_narrow_it_and_stay_chosen(client):
    page = found(client, q="freshwater", company="Alder Paper", year="2023", topic="", kind="")
    assert texts(page) == ["Freshwater withdrawal was 337,000 cubic metres."]
    assert page.xpath("//option[@selected]/text()") == ["Alder Paper", "2023"]


def test_topics_show_their_review_state(client, workspace):
    (hit,) = workspace.search("cafe").hits
    workspace.decide(hit.passage.id, "water", "reject", reviewer="analyst")
    workspace.decide(hit.passage.id, "tax", "reject", reviewer="analyst")
    workspace.decide(hit.passage.id, "tax", "accept", reviewer="second-analyst")
    titles = [chip.get("title") for chip in found(client, q="cafe").find_class("chip")]
    assert "Water: rejected by analyst" in titles
    assert f"{workspace.topics()['tax'].name}: accepted by second-analyst, but disputed" in titles


def test_pages_of_results_cover_every_hit_once(client, workspace, monkeypatch):
    monkeypatch.setattr(search, "PAGE_SIZE", 3)
    shown, links = [], ["/search?q=our&year=2024"]
    while links:
        page = lxml.html.fromstring(client.get(links[0]).text)
        shown, links = shown + texts(page), page.xpath("//a[@rel='next']/@href")
    hits = workspace.search("our", year=2024, limit=100).hits
    assert len(hits) > 6
    assert shown == [hit.passage.unit.text for hit in hits]
    assert "No more passages" in client.get("/search?q=our&page=99").text


def test_nothing_found_and_a_bad_filter_say_why(client):
    assert "No passage in the library has “zeppelin”" in client.get("/search?q=zeppelin").text
    page = found(client, q="water", company="Aldr Paper")
    assert "Did you mean 'Alder Paper'?" in page.find_class("notice")[0].text_content()
    assert page.get_element_by_id("query").value == "water"
