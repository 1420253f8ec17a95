from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.pdfs import HEIGHT, WIDTH, column, read, text, texts_of, write_pdf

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


_WORDS = st.text("abcdefghijklmnopqrstuvwxyzABC", min_size=2, max_size=8)
_LINES = st.lists(_WORDS, min_size=1, max_size=3).map(" ".join)
_SLOTS = st.tuples(st.sampled_from([20, 210, 400]), st.integers(10, 50))


@given(st.dictionaries(_SLOTS, _LINES, min_size=1, max_size=25))
def test_no_word_is_lost_or_doubled_and_boxes_stay_on_the_page(tmp_path_factory, lines):
    page = [text(x, 13 * row, line) for (x, row), line in lines.items()]
    units = read(write_pdf(tmp_path_factory.mktemp("any") / "report.pdf", page)).units
    found = " ".join(unit.text for unit in units).split()
    assert sorted(found) == sorted(" ".join(lines.values()).split())
    for x0, y0, x1, y1 in (box.box for unit in units for box in unit.boxes):
        assert 0 <= x0 < x1 <= WIDTH
        assert 0 <= y0 < y1 <= HEIGHT
