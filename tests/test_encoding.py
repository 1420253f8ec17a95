import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.encoding import guess_encoding, unicode_encoding, unicode_encoding_of

TRADITIONAL = ["綠色金融", "董事會改選", "勞工罷工抗議", "鴻海發布永續報告書", "ESG 評鑑結果出爐"]
SIMPLIFIED = ["绿色金融", "董事会改选", "煤矿安全事故", "欧盟承诺淘汰煤电", "A股企业披露排放"]


def read(data):
    return data.decode(unicode_encoding(data) or guess_encoding(data))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, encoding) for text in TRADITIONAL for encoding in ("cp950", "gb18030")),
        *((text, "gb18030") for text in SIMPLIFIED),
        ("The firm’s “green” bond", "cp950"),
        ("The firm’s “green” bond", "gb18030"),
        ("Grève à l’usine", "gb18030"),
        ("Grève à l’usine", "cp1252"),
        ("L’été réduit l’écart", "cp1252"),
        ("排出量を削減する", "cp932"),
        ("排出量を削減する", "euc_jp"),
        ("회사는 배출을 줄였다", "cp949"),
    ],
)
def test_one_short_headline_is_enough(text, encoding):
    assert read(f"id,title\n1,{text}\n".encode(encoding)) == f"id,title\n1,{text}\n"


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")), st.integers(4, 9))
def test_sound_utf8_is_never_taken_for_another_however_it_is_cut(text, size):
    data = text.encode()
    assert unicode_encoding_of(data[at : at + size] for at in range(0, len(data), size)) == "utf-8"


def test_chinese_in_utf8_with_a_damaged_byte_is_still_utf8():
    assert unicode_encoding("公司减少排放".encode() + b"\xe9\n") == "utf-8"
