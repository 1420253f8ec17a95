import textwrap

import pytest

from esglean import InputError, UsageError

TITLE = "Mill fined over river spill"
PARAGRAPHS = [
    "A paper mill was fined on Monday after waste leaked into the river. It will appeal.",
    "Workers said that checks had been skipped for months, and that nobody had listened.",
]
BODY = "\n".join(PARAGRAPHS)
WRAPPED = "\n\n".join(textwrap.fill(paragraph, 40) for paragraph in PARAGRAPHS)
CHINESE = "水泥廠表示，十年內排放將減半，並且改用再生能源。\n工會則要求公司先改善廠區的安全。"


@pytest.mark.parametrize(
    ("content", "title", "body"),
    [
        (f"{TITLE}\n{BODY}", TITLE, BODY),
        (f"# {TITLE}\r\n\r\n{PARAGRAPHS[0]}\r\n\r\n{PARAGRAPHS[1]}\r\n", TITLE, BODY),
        (f"{TITLE}\n\n{WRAPPED}", TITLE, BODY),
        (WRAPPED, "", BODY),
        (f"水泥廠宣布減碳\n{CHINESE}", "水泥廠宣布減碳", CHINESE),
    ],
)
def test_one_article(read, content, title, body):
    table = read(content, "news.txt")
    assert [(row.fields["title"], row.fields["body"]) for row in table] == [(title, body)]
    assert "give --lines" in table.warnings[0]


@pytest.mark.parametrize(
    "texts",
    [
        [TITLE, "Bank names a new chair", "Is coal dead?", "Strike ends at Brindlewick Inc."],
        [
            TITLE,
            "eShop is fined over a leak",
            "iPhone maker cuts waste",
            "Regulator fines Mill Co.",
        ],
        ["水泥廠宣布減碳", "工會罷工。公司：不影響出貨", "綠電真的夠用嗎？"],
        PARAGRAPHS,
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_one_text_a_line(read, texts, gap):
    assert [row.fields["text"] for row in read(gap.join(texts), "news.txt")] == texts


def test_the_user_has_the_last_word(read):
    assert len(read(f"{TITLE}\n{BODY}", "news.txt", whole=False)) == 3
    assert [row.fields["body"] for row in read(BODY, "news.txt", whole=True)] == [BODY]
    with pytest.raises(UsageError, match="Leave out --whole"):
        read("id,text\n1,a", "news.csv", whole=True)
    with pytest.raises(InputError, match="a PDF"):
        read("%PDF-1.7\n", "news.pdf", whole=True)
