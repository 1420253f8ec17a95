from random import Random

import pytest
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.platypus import Table

from tests.pdfs import BOLD, HEIGHT, centred, column, report_of, right, rule, spans, text, texts_of

HEADER = ["Indicator", "Unit", "2023", "2024"]
ROWS = [
    ["Scope 1 emissions", "tCO2e", "1,200", "1,350"],
    ["Water withdrawn", "m3", "88.5", "n/a"],
    ["Women in management", "%", "41", "43"],
    ["Fatalities", "number", "–", "0"],
]
PROSE = ["Our plants used far less water this", "year than they did in the year that"]
PROSE += ["came before it. We also replaced the", "old boilers with electric ones at all"]
PROSE += ["of the sites that we own and run."]
DESIGNS = {
    "no rules": [],
    "a grid": [("GRID", (0, 0), (-1, -1), 0.5, "black")],
    "rules under rows": [("LINEBELOW", (0, 0), (-1, -1), 0.5, "black")],
    "three rules": [
        ("LINEABOVE", (0, 0), (-1, 1), 1, "black"),
        ("LINEBELOW", (0, -1), (-1, -1), 1, "black"),
    ],
    "stripes": [("ROWBACKGROUNDS", (0, 0), (-1, -1), ["lightgrey", None])],
}


def table(x, y, rows, style=(), widths=None):
    def draw(canvas):
        flowable = Table(rows, colWidths=widths, style=list(style))
        _, height = flowable.wrapOn(canvas, 600, 800)
        flowable.drawOn(canvas, x, HEIGHT - y - height)

    return draw


def cells_of(report, role="row"):
    return [[cell.text for cell in unit.cells] for unit in report.units if unit.role == role]


def headers_of(report):
    return [[cell.headers for cell in unit.cells] for unit in report.units if unit.role == "row"]


@pytest.mark.parametrize("alignment", ["LEFT", "RIGHT", "CENTER"])
@pytest.mark.parametrize("design", DESIGNS)
def test_each_row_is_a_unit_with_its_cells_and_headers(tmp_path, design, alignment):
    style = [*DESIGNS[design], ("ALIGN", (1, 0), (-1, -1), alignment)]
    report = report_of(tmp_path, [table(50, 200, [HEADER, *ROWS], style, [160, 70, 70, 70])])
    assert [unit.text for unit in report.units] == [" ".join(row) for row in [HEADER, *ROWS]]
    assert cells_of(report) == ROWS
    assert headers_of(report) == [[(name,) for name in HEADER]] * len(ROWS)


@pytest.mark.parametrize("height", ["TOP", "MIDDLE", "BOTTOM"])
@pytest.mark.parametrize("design", DESIGNS)
def test_wrapped_cells_stay_in_their_row(tmp_path, design, height):
    rows = [
        ["Site", "Energy used\n(MWh)", "Share from\nrenewables"],
        ["Head office and all\nRegional Offices", "1,200", "35%"],
        ["Plants", "9,100", "12%"],
        ["Warehouses that we\nlease from other\nfirms", "760", "80%"],
    ]
    style = [*DESIGNS[design], ("VALIGN", (0, 0), (-1, -1), height)]
    report = report_of(tmp_path, [table(50, 200, rows, style, [150, 90, 90])])
    header, *body = [[" ".join(cell.split()) for cell in row] for row in rows]
    assert cells_of(report) == body
    assert headers_of(report)[0] == [(name,) for name in header]


@pytest.mark.parametrize("alignment", ["LEFT", "CENTER", "RIGHT"])
@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize(
    "tiers", [("Europe", "Asia", "2023", "2024"), ("2023", "2024", "Men", "Women")]
)
def test_several_header_rows_reach_the_columns_that_they_span(tmp_path, design, alignment, tiers):
    a, b, c, d = tiers
    rows = [["", a, "", b, ""], ["Staff", c, d, c, d], ["Hired", *"1234"], ["Left", *"5678"]]
    style = [*DESIGNS[design], ("SPAN", (1, 0), (2, 0)), ("SPAN", (3, 0), (4, 0))]
    style += [("ALIGN", (1, 0), (-1, -1), alignment)]
    report = report_of(tmp_path, [table(50, 200, rows, style, [100, 70, 70, 70, 70])])
    assert headers_of(report) == [[("Staff",), (a, c), (a, d), (b, c), (b, d)]] * 2


@pytest.mark.parametrize("design", DESIGNS)
def test_a_table_of_words(tmp_path, design):
    rows = [
        ["Topic", "Owner", "Status"],
        ["Water", "Plant managers", "On track"],
        ["Waste", "Head of operations\nand logistics", "Behind"],
        ["Safety", "The board", "Achieved"],
    ]
    report = report_of(tmp_path, [table(50, 200, rows, DESIGNS[design], [100, 150, 100])])
    assert cells_of(report) == [[" ".join(cell.split()) for cell in row] for row in rows[1:]]
    assert headers_of(report)[-1] == [("Topic",), ("Owner",), ("Status",)]


def test_an_empty_cell_and_a_group_label_shift_nothing(tmp_path):
    rows = [HEADER, ["Climate", "", "", ""], ["Scope 3", "tCO2e", "", "9,100"], *ROWS[:2]]
    report = report_of(tmp_path, [table(50, 200, rows, widths=[160, 70, 70, 70])])
    last = report.units[2].cells[-1]
    assert (last.text, last.column, last.headers) == ("9,100", 3, ("2024",))
    assert len(report.tables) == 1


def test_caption_and_footnotes_belong_to_the_table(tmp_path):
    page = [*column(50, 100, PROSE), text(50, 190, "Table 3: Key figures", 9, BOLD)]
    for row, cells in enumerate([HEADER, *ROWS]):
        page += [text(50, 210 + 14 * row, cells[0]), text(200, 210 + 14 * row, cells[1])]
        page += [right(330, 210 + 14 * row, cells[2])]
        page += spans(370, 210 + 14 * row, cells[3], *[("2", 4)] * (row == 1))
    page += [text(50, 285, "Source: plant records.", 7), *column(50, 330, PROSE)]
    page += [text(50, 680, "1 A note on the prose.", 7), text(50, 690, "2 Restated.", 7)]
    report = report_of(tmp_path, page)
    (found,) = report.tables
    assert found.caption == "Table 3: Key figures"
    assert found.footnotes == ("Source: plant records.", "2 Restated.")
    assert cells_of(report) == ROWS


@pytest.mark.parametrize("is_repeated", [True, False])
def test_a_table_goes_on_over_pages_with_its_headers(tmp_path, is_repeated):
    def page(number):
        rows = [
            [f"Plant {name}{'UVWXYZ'[number - 1]}", "t", f"{number**3}.1", f"{90 - number**2}"]
            for name in "ABC"
        ]
        header = [HEADER] if is_repeated or number == 1 else []
        return [table(50, 50, header + rows, widths=[160, 70, 70, 70])]

    report = report_of(tmp_path, *map(page, range(1, 7)))
    assert len(report.tables) == 1
    assert headers_of(report) == [[(name,) for name in HEADER]] * 18


@pytest.mark.parametrize("design", ["no rules", "rules under rows"])
def test_tables_side_by_side_stay_apart(tmp_path, design):
    left = [["Emissions", "2023", "2024"], ["Direct", "12", "13"], ["Indirect", "22", "23"]]
    other = [["Water", "2021", "2022"], ["Rivers", "32", "33"], ["Wells", "42", "43"]]
    page = [
        table(x, 200, rows, DESIGNS[design], [130, 60, 60])
        for x, rows in ((40, left), (298, other))
    ]
    report = report_of(tmp_path, page)
    assert cells_of(report) == left[1:] + other[1:]
    assert headers_of(report)[-1] == [("Water",), ("2021",), ("2022",)]


@pytest.mark.parametrize("design", ["no rules", "rules under rows"])
def test_stacked_tables_keep_their_own_captions_and_headers(tmp_path, design):
    style = [*DESIGNS[design], ("FONT", (0, 0), (-1, 0), BOLD)]
    staff = [["Staff", "Men", "Women"], ["Hired", "12", "13"], ["Left", "22", "23"]]
    waste = [["Waste", "Reused", "Burnt"], ["Paper", "32", "33"], ["Glass", "42", "43"]]
    page = [text(56, 195, "Our people", 12, BOLD), table(50, 200, staff, style, [130, 60, 60])]
    page += [text(56, 275, "Our waste", 12, BOLD), table(50, 280, waste, style, [130, 60, 60])]
    report = report_of(tmp_path, page)
    assert [one.caption for one in report.tables] == ["Our people", "Our waste"]
    assert [row[1] for row in headers_of(report)] == [("Men",)] * 2 + [("Reused",)] * 2


@pytest.mark.parametrize("x", [30, 420])
def test_prose_beside_a_table_stays_prose(tmp_path, x):
    start = 220 if x == 30 else 30
    page = []
    for row, (line, cells) in enumerate(zip(PROSE, [HEADER, *ROWS], strict=True)):
        page += [
            text(start + dx, 200 + 12 * row, cell)
            for dx, cell in zip((0, 150, 220, 290), cells, strict=True)
        ]
        page.append(text(x, 200 + 12 * row, line))
    report = report_of(tmp_path, page)
    assert cells_of(report) == ROWS
    assert " ".join(unit.text for unit in report.units if unit.table is None) == " ".join(PROSE)


def test_a_sentence_runs_past_a_table(tmp_path):
    first = [*column(50, 500, PROSE[:2]), table(50, 560, [HEADER, *ROWS])]
    assert (
        "the year that came before it." in texts_of(tmp_path, first, column(50, 200, PROSE[2:]))[0]
    )


def test_a_long_row_is_cut_into_sentences_that_know_their_column(tmp_path):
    sentences = [
        f"We fitted meters to every pump at our {n}th plant during the year." for n in range(4, 10)
    ]
    rows = [["Topic", "What we did"], ["Water", "\n".join(sentences)], ["Waste", "Nothing"]]
    report = report_of(tmp_path, [table(50, 200, rows, DESIGNS["a grid"])])
    long = [unit for unit in report.units if unit.text in sentences]
    assert [(unit.table, unit.cells[0].headers) for unit in long] == [(0, ("What we did",))] * 6


def test_a_cells_box_covers_just_that_cell(tmp_path):
    page = [rule(40, 205, 400)]
    for row, cells in enumerate([HEADER, *ROWS]):
        page += [
            centred(100 + 90 * place, 200 + 16 * row, cell) for place, cell in enumerate(cells)
        ]
    (box,) = report_of(tmp_path, page).units[1].cells[2].boxes
    assert box.box == pytest.approx((267.5, 207.5, 292.5, 218.5), abs=0.3)


@pytest.mark.parametrize("design", ["no rules", "a grid"])
def test_a_table_that_fills_its_pages_loses_no_row_to_the_furniture(tmp_path, design):
    numbers = Random(1)
    rows = [[f"Supplier {n:03}", "tonnes", str(numbers.randint(1, 9))] for n in range(240)]
    header = ["Name", "Unit", "Audits"]
    pages = [
        [table(50, 30, [header, *rows[n : n + 40]], DESIGNS[design])] for n in range(0, 240, 40)
    ]
    report = report_of(tmp_path, *pages)
    assert cells_of(report) == rows
    assert {unit.page_label for unit in report.units} == {None}


def test_cells_as_close_as_words_are_parted_by_their_borders(tmp_path):
    rows = [["Site", "2021", "2022"], ["Oslo", "120", "130"], ["Lyon", "1,200", "1,300"]]
    tight = [(side, (0, 0), (-1, -1), 1.5) for side in ("LEFTPADDING", "RIGHTPADDING")]
    assert (
        cells_of(report_of(tmp_path, [table(50, 200, rows, DESIGNS["a grid"] + tight)])) == rows[1:]
    )


def test_values_that_look_like_years_stay_out_of_the_header(tmp_path):
    rows = [["Year", "Waste", "Water"], ["2021", "1990", "2010"], ["2022", "1,700", "1,850"]]
    assert cells_of(report_of(tmp_path, [table(50, 200, rows, DESIGNS["a grid"])])) == rows[1:]


def test_a_centred_caption_is_no_header(tmp_path):
    page = [
        centred(280, 195, "Table 3. Key figures"),
        table(50, 200, [HEADER, *ROWS], widths=[160, 70, 70, 70]),
    ]
    assert report_of(tmp_path, page).tables[0].caption == "Table 3. Key figures"


def test_a_note_that_runs_past_the_next_rows_stays_in_its_own(tmp_path):
    note = ["The rise is due to the sale of", "the coal that we had left in", "store."]
    page = column(400, 212, note)
    for row, cells in enumerate([HEADER, *ROWS]):
        page += [
            text(x, 200 + 12 * row, cell)
            for x, cell in zip((50, 200, 270, 340), cells, strict=True)
        ]
    page += [text(400, 200, "Note"), *(rule(40, y, 560) for y in (189, 203, 254))]
    assert cells_of(report_of(tmp_path, page)) == [[*ROWS[0], " ".join(note)], *ROWS[1:]]


def test_chinese_prose_level_with_a_charts_numbers_stays_prose(tmp_path):
    registerFont(UnicodeCIDFont("STSong-Light"))
    lines = [
        "公司今年减少了用水，我们还安装",
        "了太阳能板，排放量随之下降，员",
        "工也接受了培训，事故因此减少，",
    ]
    lines += ["董事会对此表示满意，并将继续。"]
    page = []
    for row, line in enumerate(lines):
        y = 200 + 16 * row
        page += [text(50, y, line, font="STSong-Light"), text(260, y, f"{40 - 10 * row}%")]
    assert texts_of(tmp_path, page)[0] == "".join(lines)


@pytest.mark.parametrize("count", [2, 3, 6])
@pytest.mark.parametrize("leading", [12, 17, 20])
def test_loosely_spaced_cells_of_a_ruled_table_stay_whole(tmp_path, count, leading):
    row = [
        "Training in Transport of\nDangerous Goods\nBy Road",
        "For staff to learn the rules\non\nroad signs",
    ]
    style = [*DESIGNS["a grid"], ("LEADING", (0, 0), (-1, -1), leading)]
    report = report_of(tmp_path, [table(50, 200, [["Course", "Aim"], *[row] * count], style)])
    assert cells_of(report) == [[" ".join(cell.split()) for cell in row]] * count
