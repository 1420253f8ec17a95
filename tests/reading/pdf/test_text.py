import re
from itertools import product

import pypdfium2
import pytest
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth

from tests.pdfs import HEIGHT, column, read, spans, text, texts_of, write_mapped, write_pdf


def width(words, size=10):
    return stringWidth(words, "Helvetica", size)


@pytest.mark.parametrize(
    ("first", "second", "whole"),
    [
        ("sustain-", "ability", "sustainability"),
        ("low-", "carbon", "low-carbon"),
        ("short-", "and long-term", "short- and long-term"),
        ("science-", "based", "science-based"),
        ("non-", "European", "non-European"),
        ("cost-", "effective", "cost-effective"),
        ("net-", "works", "networks"),
        ("anti-", "biotics", "antibiotics"),
        ("COVID-", "19", "COVID-19"),
    ],
)
def test_hyphenation_is_undone_and_real_hyphens_stay(tmp_path, first, second, whole):
    page = column(50, 200, [f"We wrote about our {first}", f"{second} plans this year."])
    assert texts_of(tmp_path, page) == [f"We wrote about our {whole} plans this year."]


def test_the_report_itself_settles_a_doubtful_hyphen(tmp_path):
    page = column(50, 200, ["Our e-waste fell. We collect e-", "waste from every single shop."])
    assert texts_of(tmp_path, page)[1] == "We collect e-waste from every single shop."


@pytest.mark.parametrize(
    "sentence",
    [
        "Norvik Corp. Europe cut use by 4.5%.",
        "The plant used approx. 300 tonnes at site No. 3 last year.",
        "See www.example.com/Report.Water for more.",
    ],
)
def test_abbreviations_do_not_end_a_sentence(tmp_path, sentence):
    assert texts_of(tmp_path, [text(50, 200, f"{sentence} It worked.")]) == [sentence, "It worked."]


@pytest.mark.parametrize(
    "sentences",
    [
        ["(1) We saved water.", "We saved power."],
        ["She said: “We saved water.", "We saved power.”", "“Why?” he asked."],
        ['A 5" pipe broke.', "We fixed it.", '"It was old."'],
    ],
)
def test_list_items_and_quotations_are_split_too(tmp_path, sentences):
    assert texts_of(tmp_path, [text(50, 200, " ".join(sentences))]) == sentences


def test_dots_that_lead_to_a_number_are_dropped(tmp_path):
    page = column(50, 200, [f"Water {'.' * 80} 12", f"Waste {'. ' * 40}14"])
    assert texts_of(tmp_path, page) == ["Water 12", "Waste 14"]


@pytest.mark.parametrize(
    ("before", "small", "rise", "after", "whole"),
    [
        ("We have 154,862", "1", 4, " staff.", "We have 154,862 staff."),
        ("We have 154,862", "12,13", 4, " staff.", "We have 154,862 staff."),
        ("We train our staff ", "(1)", 4, " each year.", "We train our staff each year."),
        ("We made 256.2", "4", 3, " tonnes.", "We made 256.2 tonnes."),
        ("We used 817,082", "a", 3, " litres.", "We used 817,082 litres."),
        ("We aim for 2030", "1", 4, ".", "We aim for 2030."),
        ("We made 256.2", "1-3", 3, " tonnes.", "We made 256.2 tonnes."),
        ("We aim for 2030", "A", 4, " now.", "We aim for 2030 now."),
        ("We spent $5m", "2", 4, " on it.", "We spent $5m on it."),
        ("We used 3 × 10", "6", 4, " kWh.", "We used 3 × 10^6 kWh."),
        ("Water, in 10", "3", 4, " m3 a year.", "Water, in 10^3 m3 a year."),
        ("We are in the top 10", "3", 4, " of firms.", "We are in the top 10 of firms."),
        ("We used 5 (10", "4", 4, " t).", "We used 5 (10^4 t)."),
        ("We used 5 hm", "3", 4, " in all.", "We used 5 hm3 in all."),
        ("We used 7", "bn", 3, " litres.", "We used 7bn litres."),
        ("We came 21", "st", 4, " of all.", "We came 21st of all."),
        ("We used 40 m", "3", 4, " of water.", "We used 40 m3 of water."),
        ("We emitted 9 tCO", "2", -2, "e in all.", "We emitted 9 tCO2e in all."),
    ],
)
def test_footnote_marks_go_and_units_stay(tmp_path, before, small, rise, after, whole):
    x = 50 + width(before)
    page = [
        text(50, 200, before),
        text(x, 200 - rise, small, 6),
        text(x + width(small, 6), 200, after),
    ]
    assert texts_of(tmp_path, page) == [whole]


def test_tightly_set_words_keep_their_spaces(tmp_path):
    def tight(canvas):
        canvas.drawString(50, 600, "For further details see page four.", wordSpace=-3.2)

    assert texts_of(tmp_path, [tight]) == ["For further details see page four."]


def test_text_drawn_twice_to_look_bold_is_read_once(tmp_path):
    sentence = "The committee met 100 times."
    page = [text(50 + shift, 200, sentence) for shift in (0, 0.4, 0.8)]
    assert texts_of(tmp_path, page) == [sentence]


@pytest.mark.parametrize("copies", [2, 3, 4])
@pytest.mark.parametrize("shift", [(0.3, 0), (0.25, 0.25), (0, 0)])
@pytest.mark.parametrize("by", ["letter", "word", "page"])
def test_fake_bold_is_read_once_however_it_is_drawn(tmp_path, copies, shift, by):
    lines = ["The committee will sell 100 tall trees, and", "it follows all 11 rules."]
    pattern = {"letter": r"\S", "word": r"\S+", "page": ".+"}[by]
    parts = [
        (50 + width(line[: part.start()]), 200 + 12 * row, part.group())
        for row, line in enumerate(lines)
        for part in re.finditer(pattern, line)
    ]
    order = product(parts, range(copies))
    if by == "page":
        order = sorted(order, key=lambda pair: pair[1])
    page = [text(x + n * shift[0], y + n * shift[1], words) for (x, y, words), n in order]
    assert texts_of(tmp_path, page) == [" ".join(lines)]


@pytest.mark.parametrize(
    ("content", "meanings", "expected"),
    [
        (b"(We certi\xa4ed the \xa5eet.) Tj", {0xA4: "\ufb01", 0xA5: "\ufb02"}, None),
        (b"(We certi\xa4ed the \xa5eet.) Tj", {0xA4: "fi", 0xA5: "fl"}, None),
        (b"(We certifi ed the fl eet.) Tj", {}, None),
        (b"(Le d\xe9fi est grand.) Tj", {0xE9: "é"}, "Le défi est grand."),
        (b"(We value sustain\xa4) Tj (ability.) '", {0xA4: "\u2010"}, "We value sustainability."),
        (b"[(We certifi) 278 ( ed the fl) 278 ( eet.)] TJ", {}, None),
        (b"(We certi\xa4ed the \xa5eet.) Tj", {0xA4: "\ue001", 0xA5: "\x1f"}, None),
        (
            b"(Notre o\xa4re est \xa5able.) Tj",
            {0xA4: "\x95", 0xA5: "fi"},
            "Notre offre est fiable.",
        ),
        (b"(We value sus\xadtain\xad) Tj (ability.) '", {0xAD: "\xad"}, "We value sustainability."),
        (b"(\xa4\xa5\xa7) Tj", {0xA4: "\u2f00", 0xA5: "\u2edd", 0xA7: "品"}, "一食品"),
        (b"(We aim for 2030\xb9 in all.) Tj", {0xB9: "¹"}, "We aim for 2030 in all."),
    ],
)
def test_odd_characters_give_the_plain_word(tmp_path, content, meanings, expected):
    (unit,) = read(write_mapped(tmp_path / "a.pdf", content, meanings)).units
    assert unit.text == (expected or "We certified the fleet.")


@pytest.mark.parametrize("odd", ["\U0001f331", "\ud83c", "\U00020000"])
def test_a_character_outside_the_plane_does_not_shift_boxes(tmp_path, odd):
    path = write_mapped(tmp_path / "a.pdf", b"(We grow ## trees. We saved water.) Tj", {0x23: odd})
    first, second = read(path).units
    start = 50 + width("We grow ## trees. ")
    assert second.text == "We saved water."
    assert second.boxes[0].box[::2] == pytest.approx((start, start + width(second.text)), abs=0.3)
    assert first.text.encode().decode().endswith("trees.")


def test_a_box_leaves_out_the_bullet_and_the_last_footnote_mark(tmp_path):
    page = spans(50, 200, "• We saved water.", ("12", 4), " We saved power.")
    first, second = read(write_pdf(tmp_path / "a.pdf", page)).units
    assert (first.text, second.text) == ("We saved water.", "We saved power.")
    edges = (50 + width("• "), 50 + width("• We saved water."))
    assert first.boxes[0].box[::2] == pytest.approx(edges, abs=0.3)


def test_a_letter_spaced_heading_is_closed_up(tmp_path):
    def spaced(canvas):
        canvas.drawString(50, 600, "OUR PEOPLE AND SAFETY", charSpace=3)

    assert texts_of(tmp_path, [spaced]) == ["OUR PEOPLE AND SAFETY"]


@pytest.mark.parametrize("spacing", [2, 6, 11])
def test_justified_chinese_has_no_spaces(tmp_path, spacing):
    registerFont(UnicodeCIDFont("STSong-Light"))
    lines = ["公司今年减少了用水，我们还安装", "了太阳能板，排放量随之下降了。"]

    def justified(canvas):
        canvas.setFont("STSong-Light", 10)
        for row, line in enumerate(lines):
            canvas.drawString(50, 600 - 16 * row, line, charSpace=spacing)

    page = [justified]
    assert texts_of(tmp_path, page) == ["".join(lines)]


def test_a_long_run_of_dots_and_numbers_is_read_to_its_end(tmp_path):
    page = [text(20, 100 + row, "1.2.3 . . 4.5... " * 70, size=1) for row in range(0, 600, 3)]
    assert texts_of(tmp_path, [*page, text(50, 730, "We saved water.")])[-1] == "We saved water."


def test_chinese_wraps_without_spaces(tmp_path):
    registerFont(UnicodeCIDFont("STSong-Light"))
    lines = ["公司今年减少了用水。我们安装", "了太阳能板。"]
    page = [text(50, 200 + 14 * row, line, font="STSong-Light") for row, line in enumerate(lines)]
    assert texts_of(tmp_path, page) == ["公司今年减少了用水。", "我们安装了太阳能板。"]


def test_boxes_cover_exactly_the_sentence(tmp_path):
    first, second = "We saved water.", "We saved power."
    units = read(write_pdf(tmp_path / "a.pdf", [text(50, 200, f"{first} {second}")])).units
    start = 50 + width(f"{first} ")
    assert [unit.boxes[0].box for unit in units] == [
        pytest.approx((50, 191.5, 50 + width(first), 202.5), abs=0.5),
        pytest.approx((start, 191.5, start + width(second), 202.5), abs=0.5),
    ]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_boxes_match_the_ink_on_rotated_and_cropped_pages(tmp_path, rotation):
    page = [*column(100, 200, ["We saved a lot of water and", "power."]), text(5, 20, "Hidden")]
    with pypdfium2.PdfDocument(write_pdf(tmp_path / "plain.pdf", page)) as document:
        document[0].set_cropbox(60, 100, 500, HEIGHT - 80)
        document[0].set_rotation(rotation)
        document.save(tmp_path / "turned.pdf")
    with pypdfium2.PdfDocument(tmp_path / "turned.pdf") as document:
        ys, xs = (document[0].render().to_numpy().min(axis=2) < 128).nonzero()

    (unit,) = read(tmp_path / "turned.pdf").units
    assert unit.text == "We saved a lot of water and power."
    x0, y0, x1, y1 = zip(*(box.box for box in unit.boxes), strict=True)
    ink = (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1)
    assert (min(x0), min(y0), max(x1), max(y1)) == pytest.approx(ink, abs=3)


def test_the_fictional_report_is_read_whole_and_without_furniture(fictional_pdf):
    from examples import fictional_report as source

    units = [unit.text for unit in read(fictional_pdf).units]
    for sections in (source.ENVIRONMENT, source.PEOPLE):
        prose = " ".join(" ".join([heading, *body]) for heading, body in sections.items())
        assert prose in " ".join(units)
    assert {" ".join(row) for row in source.FIGURES} <= set(units)
    assert not [unit for unit in units if "Page " in unit or source.FOOTER in unit or "|" in unit]


@pytest.mark.parametrize("unit", ["tonnes", "t", "women"])
def test_a_word_at_the_top_of_a_big_number_is_no_footnote_mark(tmp_path, unit):
    page = [text(50, 300, "500", 36), text(54 + width("500", 36), 290, unit)]
    assert texts_of(tmp_path, page) == [f"500 {unit}"]


def test_a_drop_cap_starts_the_first_line(tmp_path):
    lines = [
        "ocal teams cut the water that",
        "our plants use by a fifth over",
        "the last two years.",
    ]
    page = [text(50, 224, "L", 42), *column(75, 200, lines)]
    assert texts_of(tmp_path, page) == ["L" + " ".join(lines)]
