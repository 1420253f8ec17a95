import re

import pytest

from esglean import InputError

FIELDS = {
    "title": "Mill cuts R&D",
    "body": "Emissions fell.\nCafé & more.",
    "date": "2024-03-05",
    "source": "Courier",
    "url": "https://courier.example/1",
}
HTML = "<p>Emissions <b>fell</b>.</p><script>track()</script><p>Caf&#233; &amp; more.</p>"
ESCAPED = HTML.replace("&", "&amp;").replace("<", "&lt;")
TITLE, LINK = "<title>Mill cuts R&amp;D</title>", f"<link>{FIELDS['url']}</link>"
ITEM = f"{TITLE}{LINK}<pubDate>2024-03-05</pubDate><description>{ESCAPED}</description>"


def rss(*items, before='<?xml version="1.0"?>'):
    listed = "".join(f"<item>{item}</item>" for item in items)
    content = 'xmlns:content="http://purl.org/rss/1.0/modules/content/"'
    channel = f"<channel><title>Courier</title>{listed}</channel>"
    return f'{before}<rss version="2.0" {content}>{channel}</rss>'


def atom(content):
    return f"""<feed xmlns="http://www.w3.org/2005/Atom"><title>Courier</title><entry>{TITLE}
        <link rel="enclosure" href="https://courier.example/a.png"/><link href="{FIELDS["url"]}"/>
        <updated>2024-03-05</updated><summary>Short.</summary>{content}</entry></feed>"""


FEEDS = {
    "RSS": rss(ITEM),
    "a bare ampersand": rss(ITEM.replace("R&amp;D", "R&D")),
    "a blank line first": "\n" + rss(ITEM),
    "UTF-16": rss(ITEM).encode("utf-16"),
    "full text": rss(
        ITEM.replace(ESCAPED, "Short.") + f"<content:encoded><![CDATA[{HTML}]]></content:encoded>"
    ),
    "RSS 1.0": f"""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
        xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/">
        <channel><title>Courier</title></channel>
        <item>{ITEM.replace("pubDate", "dc:date")}</item></rdf:RDF>""",
    "Atom": atom(f'<content type="html">{ESCAPED}</content>'),
    "Atom with XHTML": atom(
        f'<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">{HTML}</div></content>'
    ),
}
FEEDS |= {
    f"{form}, with no summary": re.sub(r"<(summary|description)>Short\.</\1>", "", FEEDS[form])
    for form in ("full text", "Atom", "Atom with XHTML")
}


@pytest.mark.parametrize("form", FEEDS)
def test_every_kind_of_feed_gives_the_same_row(read, form):
    assert [row.fields for row in read(FEEDS[form], "feed.xml")] == [FIELDS]


def test_an_aggregators_item_names_its_own_source(read):
    item = """<title>Mill fined - The Post</title><guid>7</guid>
        <source url="https://post.example">The Post</source>
        <description>&lt;a href="/1">Mill fined&lt;/a>&amp;nbsp;The Post</description>"""
    (row,) = read(rss(item), "feed.rss")
    assert [*row.fields.values()] == ["Mill fined", "", "", "The Post", ""]


def test_an_empty_item_keeps_its_row(read):
    assert [row.fields["title"] for row in read(rss("", TITLE), "feed")] == ["", FIELDS["title"]]


@pytest.mark.parametrize("encoding", ["big5", "gb18030"])
def test_a_chinese_feed(read, encoding):
    feed = rss("<title>水泥廠減碳</title>", before=f'<?xml version="1.0" encoding="{encoding}"?>')
    assert read(feed.encode(encoding), "feed.xml")[0].fields["title"] == "水泥廠減碳"


def test_entities_are_not_filled_in(read, tmp_path):
    (tmp_path / "note.txt").write_text("outside")
    declared = f'<!ENTITY a "inside">\n<!ENTITY b SYSTEM "{(tmp_path / "note.txt").as_uri()}">'
    table = read(
        rss("<title>Mill &a; &b;</title>", before=f"<!DOCTYPE rss [\n{declared}]>"), "a.xml"
    )
    assert table[0].fields["title"].startswith("Mill")
    assert "side" not in table[0].fields["title"]
    assert "not filled in" in table.warnings[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (rss(ITEM, ITEM)[:-60], "the feed is cut off"),
        (rss(), "the feed has no items"),
        ('<?xml version="1.0"?><urlset></urlset>', "XML, not a table"),
    ],
)
def test_faults_are_named(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content, "feed.xml")
