import random
import string
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.reading.ocr.garbling import is_garbled, is_gibberish

ENGLISH = [
    "We cut the emissions of our factories by a fifth between the two years",
    "Water withdrawn from rivers fell because the cooling towers were renewed",
    "Every supplier must follow our code of conduct and accept regular audits",
    "The board reviews climate risks together with its financial planning",
]
LANGUAGES = {
    "French": "L’année dernière, nous avons réduit nos émissions grâce à l’électricité éolienne.",
    "Italian": "Il gruppo ha ridotto le emissioni grazie all’acquisto di energia più pulita.",
    "German": "Die Geschäftsführung prüft Rückstellungsverpflichtungen und Herbstzwischenziele.",
    "Polish": "Spółka zmniejszyła zużycie źródeł ciepła w Szczebrzeszynie, chrząszcz brzmi.",
    "Czech": "Společnost snížila čtvrtletní spotřebu; strč prst skrz krk, říká příští zpráva.",
    "Finnish": "Yhtiö vähensi päästöjään ja hyödyntää jätteitä yhdyskuntien lämmityksessä.",
    "Hungarian": "A vállalat gyors ütemben csökkentette az üvegházhatású gázok kibocsátását.",
    "Turkish": "Şirketimiz sürdürülebilirlik çalışmalarıyla gaz salımını düşürdüğünü açıkladı.",
    "Welsh": "Mae’r cwmni wedi lleihau ei allyriadau nwyon tŷ gwydr ym mhob ffatri eleni.",
    "Vietnamese": "Công ty đã giảm lượng khí thải nhờ sử dụng năng lượng được tái tạo ở nước ta.",
    "Russian": "Компания сократила выбросы CO2 на пятую часть благодаря ESG-стратегии.",
    "Greek": "Η εταιρεία μείωσε τις εκπομπές αερίων του θερμοκηπίου κατά ένα πέμπτο.",
    "Arabic": "خفضت الشركة انبعاثات غازات الدفيئة بنسبة عشرين في المائة خلال العام الماضي",
    "Hebrew": "החברה הפחיתה את פליטות גזי החממה בעשרים אחוזים במהלך השנה שעברה",
    "Hindi": "कंपनी ने पिछले वर्ष अपने कारखानों के उत्सर्जन में बीस प्रतिशत की कमी की है।",
    "Thai": "บริษัทลดการปล่อยก๊าซเรือนกระจกลงร้อยละยี่สิบในปีที่ผ่านมา",
    "Japanese": "当社は再生可能エネルギーの導入により、温室効果ガス排出量を二割削減しました。",
    "Korean": "당사는 재생 에너지 도입으로 온실가스 배출량을 지난해보다 크게 줄였습니다.",
    "simplified Chinese": "本行持续推进绿色金融，报告期内温室气体排放量较上年下降两成。",
    "traditional Chinese": "本公司持續推動節能減碳，溫室氣體排放量較前一年度減少兩成。",
}
NOT_PROSE = {
    "numbers": ["2023 2022 (1,234.5) +12% -3.4 $5,000 <0.1 n/a", "1 234,5 € 12 345 ≥ 99 % *"],
    "codes": ["GRI 305-1 TC-SI-130a.1 FB-FR-430a.3 G4-DMA", "TCFD SBTi CDP GHG HFCs PFCs KPMG PwC"],
    "identifiers": ["XS2388876232 DE000BFB0019 5493001KJTIIGC8Y1R12 3f9c2bd7ffcb04xq"],
    "names": ["Krzysztof Wrzeszcz, Xu Qixuan, Nkwabi Mkhwanazi, Björk Þórsdóttir, Ng Kwok"],
    "Chinese names": ["鄭堃 莊鈺 林煒 黃萌義 熊學毅 陳喆 王淼 李昱 張珮"],
    "addresses": ["https://example.org/xQzKjvBw?qp=zxfgkq&jjv=wq#kxzq xqz.jvk@qwzx.example.org"],
    "letter-spaced": ["S U S T A I N A B I L I T Y  R E P O R T", "QU AL IT Y OF WO RK"],
    "ticks": ["Audit \uf050 \uf050\uf050 \uf050", "\uf0fc \uf0fb \uf0fc \uf0fc \uf0fb \uf0a8"],
    "leaders": ["Climate " + "\ufffd" * 80 + " 12", "Water " + "\x08" * 40 + "14", "." * 90],
    "lost ligatures": ["The Chief O\x04cer signs o\x1fsets and e\x90iciency plans"],
    "odd spaces": [line.replace(" ", "\x01") for line in ENGLISH],
    "languages": ["English Русский Ελληνικά 中文 العربية 한국어 ไทย"],
    "formulas": ["ΔT = α·ln(C/C0); 5 μg/m³; NOx+SOx; tCO2e/GWh; E=Σ(Qi*EFi)"],
}


def page(lines):
    return "\r\n".join(lines)


def shifted(line, by, spaces=False):
    return "".join(c if c == " " and not spaces else chr(ord(c) + by) for c in line)


def rotated(line, by):
    lower = string.ascii_lowercase
    return line.lower().translate(str.maketrans(lower, lower[by:] + lower[:by]))


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_language_is_garbled(language):
    line = LANGUAGES[language]
    assert not is_gibberish(line)
    assert not is_gibberish(line.upper())
    assert not is_garbled(page([line] * 30))


@pytest.mark.parametrize("kind", NOT_PROSE)
def test_what_is_not_prose_is_not_garbled(kind):
    assert not any(map(is_gibberish, NOT_PROSE[kind]))
    assert not is_garbled(page(NOT_PROSE[kind] * 30))


@pytest.mark.parametrize("text", ["", " ", "\r\n", "7", "\x00", "\ud800", "\U0010ffff"])
def test_next_to_nothing_is_not_garbled(text):
    assert not is_garbled(text)
    assert not is_gibberish(text)


@pytest.mark.parametrize("spaces", [False, True])
@pytest.mark.parametrize("by", [-31, -29, -27, 1, 3, 0x100, 0xF000])
def test_glyph_numbers_in_place_of_letters_are_garbled(by, spaces):
    lines = [shifted(line, by, spaces) for line in ENGLISH]
    assert is_garbled(page(lines))
    assert sum(map(is_gibberish, lines)) >= 3


def test_glyphs_numbered_in_order_of_use_are_garbled():
    for first in 1, 33:
        order = list(dict.fromkeys("".join(ENGLISH)))
        lines = ["".join(chr(first + order.index(c)) for c in line) for line in ENGLISH]
        assert is_garbled(page(lines))


@pytest.mark.parametrize("placeholder", ["\ufffd", "\ufffe", "\x00"])
def test_placeholders_are_garbled(placeholder):
    assert is_garbled(
        page(" ".join(placeholder * len(word) for word in line.split()) for line in ENGLISH)
    )


@pytest.mark.parametrize("codes", [(0x4E00, 0x9FA5), (0x3400, 0x4DB5), (0x400, 0x2000)])
def test_wrong_chinese_is_garbled(codes):
    chance = random.Random(0)
    lines = ["".join(chr(chance.randint(*codes)) for _ in range(35)) for _ in range(12)]
    assert is_garbled(page(lines))


def test_the_wrong_code_page_is_garbled():
    assert is_garbled(LANGUAGES["Russian"].encode("cp1251").decode("latin-1"))


def test_one_word_a_line_is_garbled():
    assert is_garbled(page(shifted(word, -31) for line in ENGLISH for word in line.split()))


def test_a_broken_paragraph_is_enough_but_a_broken_header_is_not():
    broken = [shifted(line, -31, spaces=True) for line in ENGLISH]
    assert is_garbled(page(ENGLISH * 10 + broken))
    assert not is_garbled(page(broken[:1] + ENGLISH * 10))
    assert is_gibberish(broken[0])


@pytest.mark.parametrize("piece", ["xq", "1", "a.", "A1", "X", "(", "\x01", "\ufffd ", "xq\n"])
def test_a_long_run_does_not_hang(piece):
    start = time.process_time()
    is_garbled(piece * 50_000)
    is_gibberish(piece * 50_000 + "_@")
    assert time.process_time() - start < 2


@given(st.text(st.characters(exclude_categories=())))
def test_any_text_gets_an_answer(text):
    assert is_garbled(text) in (True, False)
    assert is_gibberish(text) in (True, False)


SOUND_LINES = [*ENGLISH, *LANGUAGES.values(), *(x for lines in NOT_PROSE.values() for x in lines)]


@given(st.lists(st.sampled_from(SOUND_LINES), max_size=60))
def test_no_mixture_of_sound_lines_is_garbled(lines):
    assert not is_garbled(page(lines))


@given(st.lists(st.text("0123456789 .,%()-+–€$", max_size=80), max_size=40))
def test_no_table_of_numbers_is_garbled(rows):
    assert not is_garbled(page(rows))


@given(st.integers(1, 25), st.lists(st.sampled_from(SOUND_LINES), max_size=30))
def test_letters_shifted_any_way_are_garbled_whatever_else_is_on_the_page(by, others):
    assert is_garbled(page([*others, "", *(rotated(line, by) for line in ENGLISH * 2)]))
