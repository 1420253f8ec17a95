import pytest

from esglean.reading.page_languages import page_languages

ENGLISH = "We cut the water that our plants take from the river, and this is the third year of it."
FRENCH = "Nous avons réduit la consommation d'eau de nos usines pour la troisième année de suite."
CHINESE = "本公司在報告年度的溫室氣體排放量為一萬噸，較去年減少了百分之十。"
RUSSIAN = "Компания сократила потребление воды на всех своих заводах."
ROW = "Scope 1 12,400 11,900"


@pytest.mark.parametrize(
    ("page", "usual", "expected"),
    [
        ([ENGLISH] * 5, "fr", "en"),
        ([FRENCH] * 5, "en", "fr"),
        ([CHINESE], "en", "zh"),
        ([RUSSIAN], "en", "ru"),
        ([ENGLISH, CHINESE] * 4, "en", "zh"),
        ([ENGLISH] * 20 + [FRENCH], "en", "en"),
        ([ROW, "Nestlé S.A., Vevey", "Total 24,300"], "en", "en"),
        ([ROW] * 9, "fr", "fr"),
        ([ROW] * 9 + [ENGLISH], "zh", "zh"),
        ([ROW], "und", "en"),
        ([ROW], "zxx", "en"),
        ([""], "", "en"),
    ],
)
def test_a_page_is_in_its_own_language_or_else_in_the_reports(page, usual, expected):
    assert page_languages([page], usual) == [expected]
