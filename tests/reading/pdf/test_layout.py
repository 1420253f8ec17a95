from itertools import chain, product

import pytest
from reportlab.lib.enums import TA_JUSTIFY
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Frame, Paragraph

from tests.pdfs import (
    BOLD,
    centred,
    column,
    read,
    report_of,
    rule,
    spans,
    text,
    texts_of,
    write_pdf,
)

LEFT = ["Our plants used less water this year.", "We also replaced the old boilers with"]
RIGHT = ["electric ones at every single site.", "Nobody was hurt during the work."]
SENTENCES = [LEFT[0], f"{LEFT[1]} {RIGHT[0]}", RIGHT[1]]


@pytest.mark.parametrize("drawing", ["by column", "by row", "right first"])
def test_columns_are_read_in_order_however_they_are_drawn(tmp_path, drawing):
    left, right = column(50, 200, LEFT), column(250, 200, RIGHT)
    page = {
        "by column": left + right,
        "by row": list(chain(*zip(left, right, strict=True))),
        "right first": right + left,
    }[drawing]
    assert texts_of(tmp_path, page) == SENTENCES


def test_a_title_comes_first_and_a_low_left_column_before_the_right(tmp_path):
    title = "A title that runs across both of the columns"
    page = [*column(250, 200, RIGHT), *column(50, 400, LEFT), text(50, 150, title, size=18)]
    assert texts_of(tmp_path, page) == [title, *SENTENCES]


def test_paragraphs_that_end_level_do_not_interleave_the_columns(tmp_path):
    places = [(x, y) for y in (200, 260) for x in (50, 230, 410)]
    page = [
        draw
        for row in range(2)
        for x, y in places
        for draw in [column(x, y, [f"This is at {x} and {y} and it", "goes on to its end."])[row]]
    ]
    assert texts_of(tmp_path, page) == [
        f"This is at {x} and {y} and it goes on to its end." for x, y in sorted(places)
    ]


def test_a_sentence_crosses_a_page_and_its_footnote(tmp_path):
    first = [*column(50, 600, LEFT), text(50, 660, "Figures are unaudited.", size=7)]
    report = read(write_pdf(tmp_path / "report.pdf", first, column(50, 200, RIGHT)))
    assert [(unit.page, unit.text) for unit in report.units] == [
        (1, SENTENCES[0]),
        (1, SENTENCES[1]),
        (1, "Figures are unaudited."),
        (2, SENTENCES[2]),
    ]
    assert [box.page for box in report.units[1].boxes] == [1, 2]


def test_headers_footers_and_changing_chapter_names_are_left_out(tmp_path):
    chapters = ["Climate", "Water", "People", "Safety", "Board", "Tax"]
    pages = [
        [
            text(50, 30, "Annual Review 2025"),
            text(50, 200, f"This page is about {chapter}."),
            text(50, 770, chapter),
            text(540, 770, str(number)),
        ]
        for number, chapter in enumerate(chapters, start=41)
    ]
    assert texts_of(tmp_path, *pages) == [f"This page is about {name}." for name in chapters]


def test_a_sideways_tab_on_every_other_page_is_left_out(tmp_path):
    def tab(canvas):
        canvas.rotate(90)
        canvas.drawString(400, -20, "Annual Review")

    bodies = [f"This is page {number}." for number in range(10)]
    pages = [[text(80, 200, body), *[tab] * (place % 2)] for place, body in enumerate(bodies)]
    assert texts_of(tmp_path, *pages) == bodies


def test_rows_that_only_look_alike_at_the_foot_of_pages_are_kept(tmp_path):
    totals = [f"Total waste {value}" for value in (120, 87, 455, 31, 902)]
    assert texts_of(tmp_path, *([text(50, 770, total)] for total in totals)) == totals


@pytest.mark.parametrize("drawing", ["by row", "by column"])
def test_a_table_gives_one_unit_a_row(tmp_path, drawing):
    rows = [["Scope 1", "1,200", "1,350"], ["Water used", "88.5", "n/a"], ["Injuries", "4", "7"]]
    cells = [(row, place) for row in range(3) for place in range(3)]
    if drawing == "by column":
        cells.sort(key=lambda cell: cell[1])
    page = [text(50 + 150 * place, 200 + 14 * row, rows[row][place]) for row, place in cells]
    assert texts_of(tmp_path, page) == [" ".join(row) for row in rows]


def test_bullets_and_headings_are_units_of_their_own(tmp_path):
    page = [
        text(50, 200, "What we did this year", font="Helvetica-Bold"),
        *column(50, 212, ["We took three steps:", "• fitted solar panels", "• planted a forest"]),
    ]
    assert texts_of(tmp_path, page) == [
        "What we did this year",
        "We took three steps:",
        "fitted solar panels",
        "planted a forest",
    ]


def test_a_line_under_a_wider_one_still_runs_on(tmp_path):
    lines = [
        "This opening sentence is far wider than all that follows it on this page of the report.",
        "We will cut business flights by a fifth per",
        "UK employee by the end of next year.",
    ]
    assert texts_of(tmp_path, column(50, 200, lines)) == [lines[0], f"{lines[1]} {lines[2]}"]


def prose(name):
    return [f"The {name} part says that our plants", "used less water than before."]


def said(*names):
    return [" ".join(prose(name)) for name in names]


@pytest.mark.parametrize("count", [3, 4, 5])
def test_any_number_of_columns_drawn_row_by_row(tmp_path, count):
    names = ["first", "second", "third", "fourth", "fifth"][:count]
    columns = [column(30 + 200 * place, 200, prose(name) * 3) for place, name in enumerate(names)]
    page = list(chain(*zip(*columns, strict=True)))
    expected = [sentence for sentence in said(*names) for _ in range(3)]
    assert texts_of(tmp_path, page, width=1030) == expected


def test_a_spread_is_read_one_printed_page_after_the_other(tmp_path):
    def half(x, *names):
        title = text(x, 150, f"A title over the {names[0]} and {names[1]} columns", 16, BOLD)
        return [title, *column(x, 200, prose(names[0])), *column(x + 250, 200, prose(names[1]))]

    page = half(650, "third", "fourth") + half(50, "first", "second")
    assert texts_of(tmp_path, page, width=1200) == [
        "A title over the first and second columns",
        *said("first", "second"),
        "A title over the third and fourth columns",
        *said("third", "fourth"),
    ]


@pytest.mark.parametrize("drawing", ["in pairs", "numbers first"])
@pytest.mark.parametrize("centres", [(110, 300, 480), (130, 400)])
def test_a_band_of_call_outs_keeps_each_number_with_its_caption(tmp_path, drawing, centres):
    facts = [("42%", "less water used"), ("1,200", "Staff trained"), ("$3.5m", "given to schools")]
    pairs = [
        (centred(x, 300, number, 28, BOLD), centred(x, 318, caption, 9))
        for x, (number, caption) in zip(centres, facts, strict=False)
    ]
    band = chain(*(pairs if drawing == "in pairs" else zip(*pairs, strict=True)))
    page = [*column(50, 200, LEFT), *column(320, 200, RIGHT), *band]
    page += column(50, 380, prose("third")) + column(320, 380, prose("fourth"))
    callouts = [" ".join(fact) for fact in facts[: len(centres)]]
    assert texts_of(tmp_path, page) == [*SENTENCES, *callouts, *said("third", "fourth")]


def test_a_sentence_runs_past_a_sidebar(tmp_path):
    sidebar = [text(260, 200, "Did you know", font=BOLD), *column(260, 215, ["Rain is free."])]
    page = [*column(30, 200, LEFT), *sidebar, *column(400, 200, RIGHT)]
    assert texts_of(tmp_path, page) == [
        *SENTENCES[:2],
        SENTENCES[2],
        "Did you know",
        "Rain is free.",
    ]


@pytest.mark.parametrize("rest", ["electric ones in May.", "Siemens units in May.", "12 new ones."])
def test_a_sentence_crosses_a_footer_and_a_header(tmp_path, rest):
    def page(number, body):
        return [text(50, 30, "Annual Review"), *body, text(290, 775, f"Page {number}")]

    pages = [page(1, column(50, 700, LEFT)), page(2, column(50, 120, [rest]))]
    units = report_of(tmp_path, *pages).units
    assert [unit.text for unit in units] == [LEFT[0], f"{LEFT[1]} {rest}"]
    assert [box.page for box in units[1].boxes] == [1, 2]


def test_a_navigation_bar_is_left_out_though_its_bold_word_changes(tmp_path):
    tabs = ["Overview", "Climate", "People", "Governance", "Data"]
    pages = [
        [
            *(
                text(50 + 100 * place, 40, name, 8, BOLD if name == own else "Helvetica")
                for place, name in enumerate(tabs)
            ),
            *column(50, 200, prose(own)),
        ]
        for own in tabs
    ]
    assert texts_of(tmp_path, *pages) == said(*tabs)


def test_footnotes_whose_numbers_keep_step_with_the_pages_are_kept(tmp_path):
    notes = [f"{number} The figure is from {site}." for number, site in enumerate("ABCDEF", 1)]
    pages = [[*column(50, 200, prose("only")), text(50, 760, note, 7)] for note in notes]
    units = report_of(tmp_path, *pages).units
    assert [unit.text for unit in units if unit.role == "footnote"] == notes


def test_a_wide_space_beside_an_index_does_not_part_a_line(tmp_path):
    lines = ["Our plan for the shops is to lower all the emissions of", "activities at the source."]
    middle = [*spans(50, 212, "the gas CO", ("2", -2)), text(120, 212, "that come from all of its")]
    page = [text(50, 200, lines[0]), *middle, text(50, 224, lines[1])]
    assert texts_of(tmp_path, page) == [
        f"{lines[0]} the gas CO2 that come from all of its {lines[1]}"
    ]


def test_a_pattern_behind_columns_does_not_make_them_a_table(tmp_path):
    def pattern(canvas):
        for y in range(500, 620, 12):
            canvas.line(40, y, 560, y)
        for x in range(40, 560, 7):
            canvas.line(x, 500, x, 620)

    lines = ["We built a great many", "new solar parks across the", "state and plan for more"]
    lines += ["of them in the years", "that are still to come."]
    page = [pattern, *column(50, 200, lines), *column(300, 200, lines)]
    assert texts_of(tmp_path, page) == [" ".join(lines)] * 2


def test_headings_and_sentences_numbered_like_their_pages_are_kept(tmp_path):
    pages = [
        [text(50, 60, f"Scope {n}", 18, BOLD), text(50, 90, f"Scope {n} emissions were {n**3} t.")]
        for n in (1, 2, 3)
    ]
    expected = [[f"Scope {n}", f"Scope {n} emissions were {n**3} t."] for n in (1, 2, 3)]
    assert texts_of(tmp_path, *pages) == list(chain(*expected))


def test_a_list_that_every_fact_sheet_repeats_is_no_menu(tmp_path):
    items = ["Zero waste", "Solar roof", "Own wells", "Union in place"]
    names = ["first", "second", "third", "fourth", "fifth", "sixth"]
    pages = [column(50, 200, prose(n)) + column(50, 250, [f"• {i}" for i in items]) for n in names]
    assert texts_of(tmp_path, *pages) == [one for name in names for one in (*said(name), *items)]


def test_a_big_number_at_the_edge_is_no_page_number(tmp_path):
    page = [text(50, 60, "350", 36), text(50, 80, "suppliers audited"), *column(50, 200, LEFT)]
    unit = report_of(tmp_path, page).units[0]
    assert (unit.text, unit.page_label) == ("350 suppliers audited", None)


def test_a_rule_across_the_columns_ends_them(tmp_path):
    page = [*column(50, 200, prose("first")), *column(300, 200, prose("second"))]
    page += [rule(40, 240, 560), *column(50, 270, prose("third")), *column(300, 270, prose("last"))]
    assert texts_of(tmp_path, page) == said("first", "second", "third", "last")


def test_narrow_justified_columns_lose_no_sentence(tmp_path):
    doers = ["The board", "The audit committee", "Each supplier", "Our team"]
    deeds = ["measured energy consumption", "reviewed hazardous waste", "cut water withdrawal"]
    ways = ["together with independent experts", "in Norway by 12% against 2019", "at 4,500 sites"]
    sentences = [f"{' '.join(parts)}." for parts in product(doers, deeds, ways)]

    def justified(canvas):
        style = ParagraphStyle("body", alignment=TA_JUSTIFY)
        story = [
            Paragraph(" ".join(sentences[start : start + 3]), style) for start in range(0, 36, 3)
        ]
        for x in (40, 220, 400):
            Frame(x, 350, 165, 380).addFromList(story, canvas)

    assert texts_of(tmp_path, [justified]) == sentences


@pytest.mark.parametrize("link", ["EUROPEAN GREEN", "Risks and Chances,"])
def test_a_link_after_an_icon_stays_in_its_sentence(tmp_path, link):
    def coloured(canvas):
        canvas.setFillColorRGB(0, 0.5, 0.5)
        text(190, 212, link, 8, BOLD)(canvas)
        canvas.setFillColorRGB(0, 0, 0)

    lines = [
        "We are members of many groups, among them those that are",
        "named in our report under",
    ]
    page = [*column(50, 200, lines), coloured, text(50, 224, "and on our own pages.")]
    assert texts_of(tmp_path, page) == [f"{' '.join(lines)} {link} and on our own pages."]
