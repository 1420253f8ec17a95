"""What is done with the recogniser's answers, on made-up ones: no font here has Chinese."""

import numpy as np
import pytest

from esglean.reading.ocr.lookalikes import habits_of, spell
from esglean.reading.ocr.marks import with_full_stops
from esglean.reading.ocr.recognition import Character
from esglean.reading.ocr.sizes import even_out, measure
from esglean.reading.ocr.words import cut_words, place_glyphs

SIZE = 30


def set_in_type(text, gap=2, width=14):
    """Glyphs and ink for a text of which the recogniser missed every space."""
    ink = np.zeros((40, 40 * len(text)), dtype=bool)
    characters, x = [], 4
    for letter in text:
        if letter != " ":
            ink[6:34, x : x + width] = True
            characters.append(Character(letter, x + width / 2, 1.0, 0.0))
        x += 8 if letter == " " else width + gap
    return place_glyphs(characters, ink), ink


def words_of(text, **type_):
    words = cut_words(set_in_type(text, **type_)[0], SIZE)
    return ["".join(glyph.character.text for glyph in word) for word in words]


def sure(text):
    return [Character(letter, 0, 1.0, 0.0) for letter in text]


def doubtful(text, rivals):
    return [Character(text, 0, 0.6, 0.0, rivals)]


def test_a_space_that_the_recogniser_missed_is_restored_from_the_paper():
    assert words_of("Total revenue notwithstanding") == ["Total", "revenue", "notwithstanding"]


def test_letter_spacing_and_loose_digits_split_nothing():
    assert words_of("OUR PLANET", gap=10) == ["OUR", "PLANET"]
    assert words_of("1 ,118") == ["1,118"]


def test_a_chinese_character_is_a_word():
    assert words_of("排放120噸CO2。") == ["排", "放", "120", "噸", "CO2", "。"]


def test_chinese_is_measured_by_its_square():
    assert measure(*set_in_type("溫室氣體", width=28))[1] == pytest.approx(SIZE, rel=0.05)


def test_a_hollow_dot_after_chinese_is_a_full_stop():
    glyphs, ink = set_in_type("約翰·史密斯·")
    ink[15:25, glyphs[-1].left + 4 : glyphs[-1].right - 4] = False
    mended = with_full_stops(glyphs, ink)
    assert "".join(glyph.character.text for glyph in mended) == "約翰·史密斯。"


@pytest.mark.parametrize(
    ("page", "word", "expected"),
    [
        ("會計師查核報告書與財務狀況", doubtful("财", "败財"), "財"),
        ("会计师审计报告书与财务状况", doubtful("財", "财"), "财"),
        ("会计师审计报告书与财务状况", doubtful("财", "財"), "财"),
        ("revenue " * 30, doubtful("十", "+"), "+"),
        ("revenue " * 30, sure("十"), "十"),
        ("revenue " * 60, sure("Cap") + doubtful("í", "i") + sure("tal"), "Capital"),
        ("revenue " * 60, sure("café"), "café"),
        ("revenue " * 60, sure("abılity"), "ability"),
        ("réduit déjà " * 9, sure("ann") + doubtful("é", "e") + sure("e"), "année"),
        ("1,250 9,400 8,775 3,000", sure("25") + doubtful(".", ",") + sure("553"), "25,553"),
        ("1.250 9.400 8.775 3.000", sure("25") + doubtful(",", ".") + sure("553"), "25.553"),
        ("1,250 9,400 8,775 3,000", sure("25.553"), "25.553"),
        ("1,250 9,400 8,775 3,000", sure("0") + doubtful(".", ",") + sure("553"), "0.553"),
        ("1,250 9,400 8,775 3,000", sure("25") + doubtful(".", ",") + sure("55"), "25.55"),
    ],
)
def test_the_page_settles_doubtful_characters(page, word, expected):
    assert spell(word, habits_of([*map(sure, page.split()), word])) == expected


def test_sizes_within_the_error_of_measuring_become_one():
    body, short, other, heading = even_out([30, 27.5, 30.5, 36], [80, 4, 70, 20])
    assert body == short == other == pytest.approx(30.2, abs=0.1)
    assert heading == pytest.approx(36)
