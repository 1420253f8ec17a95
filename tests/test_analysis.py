import pytest

import esglean
from esglean.analysis import language_warnings
from esglean.reading.language import GARBLED
from esglean.report import Report, ReportWarning
from esglean.taxonomy import select_topics

WATER = "We cut the water that our plants draw from the river by a fifth over the year."
FRENCH = "Nous avons réduit la consommation d'eau de nos usines au cours de l'année."


def unit_with(report, words):
    (unit,) = [unit for unit in report.units if words in unit.text]
    return unit


@pytest.mark.parametrize(
    ("words", "page", "topic", "kind"),
    [
        ("Scope 1 and 2 emissions fell by 9%", 1, "ghg", "figure"),
        ("reach net zero by 2050", 1, "ghg", "target"),
        ("installed heat exchangers", 1, "energy", "action"),
        ("Freshwater withdrawal fell", 1, "water", "figure"),
        ("lost-time injury rate", 2, "safety", "figure"),
        ("mentoring programme", 2, "people", "action"),
        ("We do not tolerate bribery", 2, "ethics", "statement"),
        ("Water withdrawal m3 305,000", 3, "water", "figure"),
    ],
)
def test_the_shipped_model_finds(fictional_report, words, page, topic, kind):
    unit = unit_with(fictional_report, words)
    assert (unit.page, unit.topics[0]) == (page, topic)
    assert unit.kind == kind


def test_a_deed_with_a_number_is_an_initiative(fictional_report):
    unit = unit_with(fictional_report, "wetland habitat")
    assert (unit.page, unit.topics[0]) == (1, "ecology")
    assert unit.kind in ("action", "figure")  # nearly a tie, which 8-bit rounding decides
    assert any(unit.id in one.units for one in fictional_report.initiatives)


@pytest.mark.parametrize("words", ["Revenue rose", "makes floor and wall tiles", "Questions about"])
def test_the_shipped_model_passes_over(fictional_report, words):
    assert unit_with(fictional_report, words).topics == ()


def test_a_deed_is_an_initiative_with_its_goal(fictional_report):
    deed = unit_with(fictional_report, "installed heat exchangers").id
    (initiative,) = [one for one in fictional_report.initiatives if deed in one.units]
    assert 7 in initiative.sdgs


def test_findings_are_grouped_by_topic_best_first(fictional_report):
    findings = fictional_report.findings(["water", "ghg"])
    keys = [(one.topic, -one.score) for one in findings]
    assert keys == sorted(keys)
    assert {one.topic for one in findings} == {"ghg", "water"}
    assert (fictional_report.language, fictional_report.warnings) == ("en", ())


def test_the_lexical_model_finds_the_plain_cases(fictional_pdf):
    report = esglean.analyse(fictional_pdf, model="lexical")
    assert "water" in unit_with(report, "Freshwater withdrawal fell").topics
    assert unit_with(report, "Revenue rose").topics == ()


def test_a_unit_without_a_page_does_not_depend_on_its_neighbours(jsonl, default_model):
    alone = esglean.analyse(jsonl([{"text": WATER}]), model=default_model)
    rows = [{"text": "We pay no bribes."}, {"text": WATER}, {"text": " "}]
    among = esglean.analyse(jsonl(rows), model=default_model)
    assert among.units[1].scores == alone.units[0].scores
    assert [unit.topics for unit in among.units[1:]] == [("water",), ()]


def test_an_uncovered_language_gets_a_warning(jsonl):
    report = esglean.analyse(jsonl([{"text": FRENCH, "page": 1}] * 8), model="lexical")
    (warning,) = report.warnings
    assert "in French, and the lexical model covers only English" in warning.message


def test_pages_in_another_language_are_named(jsonl):
    texts = [WATER, FRENCH, WATER]
    rows = [{"text": text, "page": page} for page, text in enumerate(texts, 1) for _ in range(8)]
    report = esglean.analyse(jsonl(rows), model="lexical")
    assert (report.language, [warning.pages for warning in report.warnings]) == ("en", [(2,)])


@pytest.mark.parametrize("page", [None, 1])
def test_every_part_of_a_long_list_counts_for_its_language(jsonl, page):
    def analysed(english, french):
        rows = [{"text": text, "page": page} for text in [WATER] * english + [FRENCH] * french]
        return esglean.analyse(jsonl(rows), model="lexical")

    assert analysed(60, 200).language == "fr"
    mostly_english = analysed(240, 30)
    assert mostly_english.language == "en"
    assert "in another language" in mostly_english.warnings[0].message


def test_several_reports_in_one_file_need_analyse_many(jsonl):
    path = jsonl([{"text": WATER, "report": name} for name in "ab"])
    with pytest.raises(esglean.InputError, match="2 reports"):
        esglean.analyse(path, model="lexical")
    assert [one.source for one in esglean.analyse_many(path, model="lexical")] == ["a", "b"]


def test_the_taxonomy_is_whole():
    assert len(esglean.TOPICS) == 31
    assert list(esglean.KINDS) == ["action", "target", "figure", "statement"]
    groups = {topic.group for topic in esglean.TOPICS.values()}
    assert groups == {"Environment", "Social", "Governance"}


def test_topics_are_taken_as_people_type_them():
    assert select_topics([" Water, GHG", "water"]) == ("ghg", "water")
    with pytest.raises(esglean.UsageError, match="Did you mean 'people'"):
        select_topics("diversity")
    with pytest.raises(esglean.UsageError, match="Did you mean 'ghg'"):
        select_topics("climate")


def test_every_public_name_resolves():
    assert all(getattr(esglean, name) for name in esglean.__all__)


@pytest.mark.parametrize(("warned", "added"), [((), 1), ((1,), 1), ((1, 2), 0)])
def test_garbled_text_gets_a_warning_here_only_where_the_reader_gave_none(warned, added):
    warnings = (ReportWarning(message="Garbled.", pages=warned),) if warned else ()
    report = Report(
        source="a.pdf", sha256="0", language=GARBLED, page_count=2, units=(), warnings=warnings
    )
    card = esglean.load_model("lexical").card
    assert len(list(language_warnings(report, [(1, GARBLED), (2, GARBLED)], card))) == added
