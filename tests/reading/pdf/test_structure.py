import pytest

from tests.pdfs import BOLD, HEIGHT, column, report_of, right, text, texts_of

BODY = ["Our plants used far less water this year than they", "did in the year before it."]
SENTENCE = " ".join(BODY)


def section(y, title, size, font=BOLD):
    return [text(50, y, title, size, font), *column(50, y + 20, BODY)]


def sections_of(report):
    return [unit.section for unit in report.units if unit.role == "sentence"]


def bookmark(title, level):
    def draw(canvas):
        canvas.bookmarkPage(title)
        canvas.addOutlineEntry(title, title, level)

    return draw


def test_fonts_rank_the_headings_and_sections_run_over_pages(tmp_path):
    first = [*section(150, "Environment", 20), *section(250, "Water", 14)]
    first += section(350, "At our plants", 10)
    second = [*column(50, 150, BODY), *section(250, "Waste", 14), *section(350, "People", 20)]
    assert sections_of(report_of(tmp_path, first, second)) == [
        ("Environment",),
        ("Environment", "Water"),
        ("Environment", "Water", "At our plants"),
        ("Environment", "Water", "At our plants"),
        ("Environment", "Waste"),
        ("People",),
    ]


def test_the_outline_ranks_headings_that_look_like_the_body(tmp_path):
    def page(title, level, printed=True):
        return [bookmark(title, level), *section(200, title, 10, "Helvetica")[not printed :]]

    report = report_of(tmp_path, page("Planet", 0), page("Rivers", 1), page("People", 0, False))
    assert sections_of(report) == [("Planet",), ("Planet", "Rivers"), ("People",)]
    assert [unit.text for unit in report.units if unit.role == "heading"] == ["Planet", "Rivers"]


def test_an_outline_of_slide_names_is_passed_over(tmp_path):
    pages = [[bookmark(f"Slide {name}", 0), *section(200, name, 16)] for name in ("Air", "Soil")]
    assert sections_of(report_of(tmp_path, *pages)) == [("Air",), ("Soil",)]


def test_a_section_number_stays_with_its_heading(tmp_path):
    page = [text(50, 200, "4.1.", 14, BOLD), text(95, 200, "Our water", 14, BOLD)]
    assert sections_of(report_of(tmp_path, page + column(50, 220, BODY))) == [("4.1. Our water",)]


def test_bullets_know_their_lead_in(tmp_path):
    page = [
        text(50, 200, "We took these steps:"),
        *column(60, 214, ["• fitted solar panels", "• planted two forests"]),
        *column(80, 238, ["– one in Kenya", "– one in Peru"]),
        text(60, 262, "• sold the jet"),
        *column(50, 290, BODY),
    ]
    assert [(u.text, u.role, u.lead_in) for u in report_of(tmp_path, page).units] == [
        ("We took these steps:", "sentence", None),
        ("fitted solar panels", "bullet", 0),
        ("planted two forests", "bullet", 0),
        ("one in Kenya", "bullet", 2),
        ("one in Peru", "bullet", 2),
        ("sold the jet", "bullet", 0),
        (SENTENCE, "sentence", None),
    ]


def test_bullets_that_are_shapes_count_too(tmp_path):
    items = ["fitted solar panels", "planted two forests"]

    def dots(canvas):
        for y in (214, 226):
            canvas.circle(60, HEIGHT - y + 3, 1.6, stroke=0, fill=1)

    page = [text(50, 200, "We took these steps:"), dots, *column(70, 214, items)]
    units = report_of(tmp_path, page).units[1:]
    assert [(unit.text, unit.lead_in) for unit in units] == [(item, 0) for item in items]


ENTRIES = {"Our strategy": 2, "Climate and energy": 5, "Water": 9, "People": 14, "Safety": 20}
ENTRIES["Data tables"] = 31


@pytest.mark.parametrize("design", ["dots", "dots and no title", "numbers right", "numbers left"])
def test_contents_are_left_out_and_other_text_on_their_page_stays(tmp_path, design):
    page = [] if "no title" in design else [text(50, 150, "Contents", 20, BOLD)]
    for row, (title, number) in enumerate(ENTRIES.items()):
        y = 200 + 18 * row
        if design == "numbers left":
            page += [text(50, y, f"{number:02}"), text(80, y, title)]
        else:
            dots = " " + "." * 40 if "dots" in design else ""
            page += [text(50, y, title + dots), right(330, y, str(number))]
    report = report_of(
        tmp_path, [*page, *column(50, 500, BODY)], page, *[column(50, 300, BODY)] * 30
    )
    assert [unit.text for unit in report.units if unit.page < 3] == [SENTENCE]
    assert not report.warnings


def test_a_table_of_small_rising_numbers_is_no_contents(tmp_path):
    rows = [(f"Injuries at {site}", str(count)) for count, site in enumerate("ABCDEFG", 2)]
    page = [text(50 + 200 * n, 200 + 14 * y, row[n]) for y, row in enumerate(rows) for n in (0, 1)]
    assert texts_of(tmp_path, page) == [" ".join(row) for row in rows]


@pytest.mark.parametrize("footer", ["{}", "Page {} of 90", "{} | Annual Review", "- {} -"])
def test_printed_page_numbers_are_cited_beside_the_files(tmp_path, footer):
    pages = [[*column(50, 200, BODY), text(280, 775, footer.format(n))] for n in range(53, 60)]
    del pages[3][-1]  # as on the first page of a chapter
    units = report_of(tmp_path, *pages).units
    assert [(u.page, u.page_label) for u in units] == [(n, str(n + 52)) for n in range(1, 8)]


def test_each_half_of_a_spread_has_its_own_number(tmp_path):
    pages = [
        [
            *column(50, 200, BODY),
            *column(650, 200, BODY),
            text(30, 775, str(number)),
            text(1160, 775, str(number + 1)),
        ]
        for number in range(10, 20, 2)
    ]
    units = report_of(tmp_path, *pages, width=1200).units
    assert [unit.page_label for unit in units] == [str(number) for number in range(10, 20)]


def test_a_declared_label_serves_where_none_is_printed(tmp_path):
    page = [lambda canvas: canvas.addPageLabel(0, "ROMAN_LOWER", 4), *column(50, 200, BODY)]
    assert report_of(tmp_path, page).units[0].page_label == "iv"


def test_a_list_numbered_without_full_stops_is_no_table(tmp_path):
    page = [text(50, 200, "We took these steps:")]
    for number, item in enumerate(["Solar panels", "Two forests", "Fewer flights"], 1):
        page += [text(50, 200 + 14 * number, str(number)), text(68, 200 + 14 * number, item)]
    units = report_of(tmp_path, page).units[1:]
    assert [(unit.role, unit.lead_in) for unit in units] == [("bullet", 0)] * 3


@pytest.mark.parametrize("title", ["Index", "In this report"])
def test_a_word_of_contents_does_not_remove_data(tmp_path, title):
    rows = [(title, "Score"), ("Oslo", "61"), ("Lyon", "72"), ("Porto", "85"), ("Turin", "93")]
    page = [text(50 + 200 * n, 200 + 14 * y, row[n]) for y, row in enumerate(rows) for n in (0, 1)]
    assert texts_of(tmp_path, page) == [" ".join(row) for row in rows]


def test_an_index_of_indicators_at_the_back_stays(tmp_path):
    rows = [(title, str(number)) for title, number in ENTRIES.items()]
    index = [text(50 + 300 * n, 200 + 14 * y, row[n]) for y, row in enumerate(rows) for n in (0, 1)]
    texts = texts_of(tmp_path, *[column(50, 300, BODY)] * 29, [text(50, 160, "Index", 18), *index])
    assert texts[-6:] == [" ".join(row) for row in rows]
