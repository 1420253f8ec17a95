import pytest

PROSE = {
    "en": "We cut the site’s water use by a fifth – and saved €40,000 at the café.",
    "fr": "Nous avons réduit nos émissions de gaz à effet de serre, grâce à l’éolien très tôt.",
    "de": "Wir haben den Ausstoß für Wärme und Kühlung gegenüber dem Vorjahr gesenkt.",
    "pl": "W ciągu roku zmniejszyliśmy zużycie wody w zakładach, a także ilość odpadów.",
    "ru": "В течение года мы сократили потребление воды на наших заводах.",
    "hans": "公司今年减少了工厂的用水量，并且安装了太阳能板，温室气体排放量随之下降。",
    "hant": "公司今年減少了工廠的用水量，並且安裝了太陽能板，溫室氣體排放量隨之下降。",
    "ja": "当社は今年、工場の水使用量を削減し、太陽光パネルを設置しました。",
}


@pytest.mark.parametrize(
    "case",
    """en:utf-8-sig en:utf-16 en:utf-16-be en:utf-32 en:cp1252 fr:cp1252 de:cp1252 pl:cp1250
    ru:cp1251 hans:gb18030 hans:utf-16 hant:big5 ja:shift_jis""".split(),
)
def test_common_encodings_are_read(outline, case):
    language, encoding = case.split(":")
    assert outline(f"{PROSE[language]}\r\n".encode(encoding)) == [f"sentence: {PROSE[language]}"]


def test_a_declared_charset_is_used_unless_the_bytes_are_utf8(outline):
    page = '<html><meta charset="iso-8859-2"><p>Zużycie.</p>'
    assert outline(page.encode("iso-8859-2")) == outline(page) == ["sentence: Zużycie."]


def test_wrapped_text_has_headings_bullets_and_whole_words(outline):
    text = """Water
=====

Our plan for sustain-
ability needs low-carbon plants in Oslo and in
Bergen. We will do two things in the year 2030¹:

- fit meters to all of the pipes at the Oslo
  Harbour plant
- train staff

Waste

We cut it.
"""
    assert outline(text) == [
        "heading: Water",
        "sentence: Our plan for sustainability needs low-carbon plants in Oslo and in Bergen.",
        "sentence: We will do two things in the year 2030:",
        "bullet: fit meters to all of the pipes at the Oslo Harbour plant",
        "bullet: train staff",
        "heading: Waste",
        "sentence: We cut it.",
    ]


def test_each_line_may_be_a_paragraph(outline):
    assert outline("Water\nWe cut use.  We saved.\nWaste\nWe sort it.  We sell it.") == [
        *("heading: Water", "sentence: We cut use.", "sentence: We saved."),
        *("heading: Waste", "sentence: We sort it.", "sentence: We sell it."),
    ]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_chinese_wraps_without_spaces(outline, name):
    found = outline("公司今年减少了用水。我们安装\n了太阳能板。", name)
    assert found == ["sentence: 公司今年减少了用水。", "sentence: 我们安装了太阳能板。"]


def test_form_feeds_are_pages(read):
    report = read("We cut the use of\nPage 5\n\fwater by half. We go on.\nPage 6\n\f")
    assert report.page_count == 2
    assert [(unit.page, unit.page_label, unit.text) for unit in report.units] == [
        (1, "5", "We cut the use of water by half."),
        (2, "6", "We go on."),
    ]


@pytest.mark.parametrize(
    "table",
    [
        "           2023    2022\n-----------------------\nWater use  1,200    950\nWaste  8  9",
        "\t2023\t2022\nWater use\t1,200\t950\nWaste\t8\t9",
        "| | 2023 | 2022 |\n|---|---|---|\n| Water use | 1,200 | 950 |",
    ],
)
def test_tables_have_headers(read, table):
    cells = read(f"We measure use.\n\n{table}\n").units[2].cells
    found = [(cell.text, *cell.headers) for cell in cells]
    assert found == [("Water use",), ("1,200", "2023"), ("950", "2022")]


def test_markdown_loses_its_markup(outline):
    text = """---
title: Hidden
---
# Water

We **cut** [use](report.html)[^1] by
half. ![A chart](chart.png)

1. Meters

[^1]: At all sites.
"""
    assert outline(text, "a.txt") == [
        *("heading: Water", "sentence: We cut use by half."),
        *("bullet: Meters", "footnote: At all sites."),
    ]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_colour_codes_and_padding_do_no_harm(outline, name):
    text = "\x1b[32mWe cut water use\x1b[0m\0 by half.\n" + " " * 60_000
    assert outline(text, name) == ["sentence: We cut water use by half."]


def test_deep_quotations_keep_their_text(outline):
    assert outline(">" * 300 + " We cut use.", "a.md") == ["sentence: We cut use."]


def test_a_heading_under_a_page_number_does_not_continue_the_page_before(outline):
    full = "1\nWe cut the water that our plants use by\na fifth in the course of the last year.\n"
    assert outline(f"{full}\f2\nWaste\nWe sort it.")[1] == "heading: Waste"


def test_a_markdown_list_nested_past_the_parsers_depth_loses_nothing(read):
    items = [f"{'  ' * depth}- level {depth} saves water" for depth in range(60)]
    report = read("\n".join(["# Water", "", *items, "", "That is **all**."]), "deep.md")
    assert sum(unit.text.count("saves water") for unit in report.units) == 60
    assert report.units[-1].text.startswith("That is")
