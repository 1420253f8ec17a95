import pytest

from esglean.reading import language
from esglean.reading.language import RunningLanguage, detect_languages
from esglean.report import Unit

PROSE = {
    "en": "We cut the water that our plants use by a fifth over the course of the year.",
    "fr": "Nous avons réduit la consommation d'eau de nos usines au cours de l'année.",
    "de": "Wir haben den Wasserverbrauch unserer Werke im Laufe des Jahres deutlich gesenkt.",
    "es": "Hemos reducido el consumo de agua de nuestras plantas y los residuos durante el año.",
    "it": "Abbiamo ridotto il consumo di acqua degli stabilimenti e dei negozi nel corso del 2023.",
    "pt": "Reduzimos o consumo de água das nossas fábricas e dos escritórios ao longo do ano.",
    "nl": "We hebben het waterverbruik van onze fabrieken in de loop van het jaar verlaagd.",
    "sv": "Vi har minskat vattenförbrukningen i våra fabriker och på kontoren under året.",
    "pl": "W ciągu roku zmniejszyliśmy zużycie wody w zakładach oraz w biurach, co jest ważne.",
    "zh": "公司今年减少了工厂的用水量，并且安装了太阳能板，温室气体排放量随之下降。",
    "ja": "当社は今年、工場の水使用量を削減し、太陽光パネルを設置しました。",
    "ko": "당사는 올해 공장의 물 사용량을 줄이고 태양광 패널을 설치했습니다.",
}


def pages(*texts):
    return [
        Unit(id=0, text=text, page=page) for page, text in enumerate(texts, 1) for _ in range(8)
    ]


@pytest.fixture
def no_classifier(monkeypatch):
    monkeypatch.setattr(language, "classify", lambda _: pytest.fail("the classifier was asked"))


@pytest.mark.usefixtures("no_classifier")
@pytest.mark.parametrize("code", PROSE)
def test_plain_prose_needs_no_classifier(code):
    assert detect_languages(pages(PROSE[code])) == (code, [(1, code)])


@pytest.mark.usefixtures("no_classifier")
def test_each_page_has_its_language_and_a_list_takes_the_reports():
    listed = "Water plants, year course, water year, fifth course, plants water, year fifth, Oslo"
    found = detect_languages(pages(PROSE["en"], PROSE["fr"], PROSE["en"], listed))
    assert found == ("en", [(1, "en"), (2, "fr"), (3, "en"), (4, "en")])


def test_other_languages_go_to_the_classifier():
    text = "В течение года мы сократили потребление воды на наших заводах и в офисах."
    assert detect_languages(pages(text))[0] == "ru"


@pytest.mark.parametrize("texts", [[], ["12 345", "6.7%"]])
def test_no_words_give_no_language(texts):
    assert detect_languages(pages(*texts)) == ("und", [])


@pytest.mark.usefixtures("no_classifier")
def test_the_running_language_follows_prose_and_holds_when_unsure():
    running = RunningLanguage()
    for code, text in reversed(PROSE.items()):
        for fed in (text, "Scope 1 2023 1,200", "", "Banco de la Plata"):
            running.feed(fed)
            assert running.code == code
