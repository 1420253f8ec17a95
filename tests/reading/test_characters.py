import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.reading.characters import REPAIRS, repair


@pytest.mark.parametrize(
    ("printed", "typed"),
    [
        ("certiﬁed ﬂeet oﬀer", "certified fleet offer"),
        ("sustain\xadabil\u200bity\ufeff\x02", "sustainability"),
        ("⼀⽉ ⻝品 ⺠眾 ⻑期 ⻛险", "一月 食品 民眾 長期 风险"),
        ("9 tCO₂e, CH₄, 9 tCO²e", "9 tCO2e, CH4, 9 tCO2e"),
        ("40 m³, 3km², 5 ft², 7㎡, 万m³", "40 m3, 3km2, 5 ft2, 7m2, 万m3"),
        ("by 2030¹ and 154,862²,³.", "by 2030 and 154,862."),
        ("our program² and staff ⁽¹⁾ grew", "our program and staff grew"),
        ("the cut we made in² 2023", "the cut we made in 2023"),
        ("2030¹2031", "2030 2031"),
        ("3 × 10⁶ kg yr⁻¹", "3 × 10^6 kg yr-1"),
        ("10³ m³, in 10⁴ t, top 10³ teams, 10³", "10^3 m3, in 10^4 t, top 10 teams, 10"),
        ("a\ud800b", "a\ufffdb"),
        ("low\u2011carbon 1\u202f234\xa0t e\u0301nergie", "low-carbon 1 234 t énergie"),
        ("½ ™ ， ① 1º\n\t😀", "½ ™ ， ① 1º\n\t😀"),
    ],
)
def test_characters_are_repaired(printed, typed):
    assert repair(printed) == typed


def test_every_radical_becomes_an_ordinary_character():
    radicals = [code for code in range(0x2E80, 0x2FD6) if code in REPAIRS]
    assert len(radicals) > 320
    assert all("\u3400" <= REPAIRS[code] <= "\u9fff" for code in radicals)


@given(st.text(st.characters()))
def test_repaired_text_can_be_written_and_needs_no_more(text):
    assert repair(repair(text)).encode() == repair(text).encode()
