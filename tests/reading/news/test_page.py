import gzip
import json
import quopri

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from esglean import InputError

TITLE = "Mill fined over river spill"
FIRST = "A paper mill was fined €2m on Monday after waste leaked into the river."
SECOND = "Workers said that checks had been skipped for months, and the mill will appeal."
STORY = f"<p>{FIRST}</p><p>{SECOND.replace('skipped', '<a href=/a>skipped</a>')}</p>"
OTHER = "<p>This is another matter altogether, and it has nothing to do with the story.</p>"
LINKS = "<ul>" + "<li><a href=/b>Solar farms are booming across the valley.</a></li>" * 9 + "</ul>"
LAYOUTS = {
    "article": f"<nav>{LINKS}</nav><article><h1>{TITLE}</h1>{STORY}</article><div>{OTHER}</div>",
    "divs": f"<div>{LINKS}</div><div><h1>{TITLE}</h1><div>{STORY}</div></div><div>{OTHER}{LINKS}",
    "table": f"<table><tr><td>{LINKS}<td><h2>{TITLE}</h2><div>{FIRST}<br><br>{SECOND}</div>",
    "marked": f"<h1>{TITLE}</h1>{OTHER * 5}<div itemprop=articleBody>{STORY}</div>",
    "logo in h1": f"<header><h1>Vale Courier</h1></header><main><h1>{TITLE}</h1>{STORY}</main>",
    "long comments": f"<h1>{TITLE}</h1><div>{STORY}</div><div id=comments>{OTHER * 30}</div>",
    "misleading names": f"<h1>{TITLE}</h1><div class='has-sidebar tone-comment'>{STORY}</div>",
    "in a form": f"<form><h1>{TITLE}</h1>{STORY}<div class=cookie-bar>{OTHER}</div></form>",
    "interrupted": f"""<style>.off {{display: none}}</style><article><h1>{TITLE}</h1>
        <p class=byline>By the news desk</p><time>5 March</time><div><p>{FIRST}</p></div>
        <aside>{OTHER}</aside><figure><figcaption>The mill, seen from the air.</figcaption></figure>
        <div class=newsletter-box>{OTHER}</div><div class=off>{OTHER}</div><!-- {OTHER} -->
        <p>Read more: <a href=/c>Solar farms are booming across the whole valley</a></p>
        <script>track("A sentence in a script.")</script><div><p>{SECOND}</p></div></article>""",
}


def page(body=LAYOUTS["article"], head=f"<title>{TITLE} | Vale Courier</title>"):
    return f"<!DOCTYPE html>\n<html><head>{head}</head><body>{body}</body></html>"


def data(**fields):
    return f"<script type='application/ld+json'>{json.dumps(fields)}</script>"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_article_is_read_without_the_site(read, layout):
    (row,) = read(page(LAYOUTS[layout]), "page.html")
    assert (row.fields["title"], row.fields["body"]) == (TITLE, f"{FIRST}\n{SECOND}")


def test_subheadings_and_lists_are_part_of_it(read):
    (row,) = read(page(f"<article><h1>{TITLE}</h1><p>{FIRST}<h2>Costs</h2><ul><li>Fines"), "a.htm")
    assert row.fields["body"] == f"{FIRST}\nCosts\nFines"


@pytest.mark.parametrize(
    "head",
    [
        f"""<meta property=og:title content="{TITLE} - Vale Courier">
        <meta property=og:site_name content="Vale Courier">
        <meta property=og:url content=https://courier.example/1>
        <meta property=article:published_time content=2024-03-05>""",
        "<script type='application/ld+json'>{broken</script>"
        + data(
            **{
                "@graph": [
                    {"@type": "Organization", "@id": "#us", "name": "Vale Courier"},
                    {
                        "@type": ["NewsArticle"],
                        "headline": TITLE,
                        "datePublished": "2024-03-05",
                        "publisher": {"@id": "#us"},
                        "url": "https://courier.example/1",
                    },
                ]
            }
        ),
    ],
)
def test_what_the_page_states_of_itself(read, head):
    (row,) = read(page(STORY, head), "page.html")
    assert row.fields == {
        "title": TITLE,
        "body": f"{FIRST}\n{SECOND}",
        "date": "2024-03-05",
        "source": "Vale Courier",
        "url": "https://courier.example/1",
    }


def test_an_article_that_only_the_pages_data_holds(read):
    head = data(**{"@type": "NewsArticle", "headline": TITLE, "articleBody": f"{FIRST}\n{SECOND}"})
    (row,) = read(page("<p>Subscribe to read this story.</p>", head), "page.html")
    assert row.fields["body"] == f"{FIRST}\n{SECOND}"


@pytest.mark.parametrize("declared", ["", "<meta charset={}>"])
@pytest.mark.parametrize("encoding", ["big5", "gb18030"])
def test_a_chinese_page(read, encoding, declared):
    head = declared.format(encoding) + "<title>水泥廠宣布減碳計畫_山谷日報</title>"
    body = "<div><a href=/>首頁</a></div><div><p>公司表示，十年內排放將減半。</p></div>"
    (row,) = read(page(body, head).encode(encoding), "page.html")
    assert [*row.fields.values()][:2] == ["水泥廠宣布減碳計畫", "公司表示，十年內排放將減半。"]


def test_other_ways_to_save_it(read):
    archive = (
        b'From: <Saved>\r\nContent-Type: multipart/related;\r\n\tboundary="b"\r\n\r\n--b\r\n'
        b"Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n%s\r\n--b--"
    ) % quopri.encodestring(page().encode())
    forms = {"a.mhtml": archive, "a.html.gz": gzip.compress(page().encode()), "a": page()}
    for name, content in (forms | {"a.htm": page().encode("utf-16")}).items():
        assert read(content, name)[0].fields == read(page(), "page.html")[0].fields


def test_a_page_without_its_article_says_so(read):
    assert "Only a headline" in read(page(LINKS), "page.html").warnings[0]
    with pytest.raises(InputError, match=r"no article in the page\. If scripts build"):
        read(page("<div id=app></div>", ""), "page.html")
    with pytest.raises(InputError, match="a web page or XML, not a table"):
        read(page(), "failed-download.csv")


def test_a_page_that_nests_too_deep_is_not_cut_short_in_silence(read):
    assert "its end is missing" in read(page(f"<font><p>{FIRST}" * 1500), "page.html").warnings[0]
    assert [read(page(body), "page.html").warnings for body in LAYOUTS.values()] == [()] * 9


def test_the_limit(read, monkeypatch):
    monkeypatch.setattr("esglean.reading.news.files.MAX_NEWS_BYTES", 100)
    with pytest.raises(InputError, match="over the limit"):
        read(page(), "page.html")


TAGS = "<p> </p> <div> </div> <article> <h1> </h1> <main> <td> <a_href=/> <aside> <time> <!-- <svg>"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*TAGS.replace("_", "\t").split(" "), FIRST, "a", "\x01"])))
def test_any_markup_gives_one_row(read, parts):
    (row,) = read(page("".join(parts)), "page.html")
    assert row.fields["title"]
    assert "<" not in row.fields["body"]
