import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from esglean.figures.targets.finding import find_targets
from esglean.figures.targets.vocabulary import load_vocabulary
from esglean.figures.targets.wording import describe
from esglean.report import Unit
from esglean.taxonomy import TOPICS
from tests.figures.targets.reports import fields, report_of, row_of

NET = "net tCO2e"
STATED = {
    "We aim to reduce Scope 1 and 2 emissions by 42% by 2030 against a 2019 baseline.": [
        ("Scope 1 and 2 emissions", "reduce", 42, "percent", 2019, 2030)
    ],
    "By 31 March 2031, we will cut waste by 12.5 per cent.": [
        ("waste", "reduce", 12.5, "percent", None, 2031)
    ],
    "Our goal is a 30% reduction in landfill waste from FY2019/20 levels by the end of FY27.": [
        ("landfill waste", "reduce", 30, "percent", 2020, 2027)
    ],
    "We aim to increase the share of women in management from 25% to at least 40% by 2026.": [
        ("share of women in management", "reach", 40, "percent", None, 2026)
    ],
    "We plan to cut diesel use by 30% by 2030 and 60% by 2040, compared with 2018.": [
        ("diesel use", "reduce", 30, "percent", 2018, 2030),
        ("diesel use", "reduce", 60, "percent", 2018, 2040),
    ],
    "We aim to halve food waste and to source 100% renewable electricity by 2030.": [
        ("food waste", "reduce", 50, "percent", None, 2030),
        ("renewable electricity", "reach", 100, "percent", None, 2030),
    ],
    "We are committed to becoming carbon-neutral by 2040.": [
        ("carbon-neutral", "reach", 0, NET, None, 2040)
    ],
    "We cut energy use by 8% in 2023, towards our target to cut energy use by 20% by 2030.": [
        ("energy use", "reduce", 20, "percent", None, 2030)
    ],
    "In line with the Paris Agreement, Orla aims to invest €1.5bn in wind farms by 20281.": [
        ("wind farms", "reach", 1.5e9, "EUR", None, 2028)
    ],
    "Women hold 31% of our management positions, and our goal is 40% women by 2030.": [
        ("women", "reach", 40, "percent", None, 2030)
    ],
    "• We aim to cut packaging by a third by June 30, 2027.": [
        ("packaging", "reduce", 33.3, "percent", None, 2027)
    ],
    "We aim to certify every quarry to ISO 14001 by 2026.": [
        ("certify every quarry to ISO 14001", "reach", None, None, None, 2026)
    ],
    "Le Groupe vise à réduire de 27,5 % ses déchets d’ici à 2030 (par rapport à 2019).": [
        ("déchets", "reduce", 27.5, "percent", 2019, 2030)
    ],
    "Notre objectif est de former 12 000 apprentis d'ici fin 2026.": [
        ("apprentis", "reach", 12000, "count", None, 2026)
    ],
    "Nous visons la neutralité carbone à l’horizon 2045.": [
        ("neutralité carbone", "reach", 0, NET, None, 2045)
    ],
    "本公司承諾以2020年為基準年，至2030年用水量減少百分之三十。": [
        ("用水量", "reduce", 30, "percent", 2020, 2030)
    ],
    "目標於民國119年前，廢棄物較109年減少三成，並於139年達成淨零排放。": [
        ("廢棄物", "reduce", 30, "percent", 2020, 2030),
        ("淨零排放", "reach", 0, NET, None, 2050),
    ],
    "本行力争到2025年绿色贷款余额达到3,000亿元。": [
        ("绿色贷款余额", "reach", 3e11, "yuan", None, 2025)
    ],
}
NOT_OURS = [
    "The government aims to cut emissions by 55% by 2030.",
    "We support Japan's goal of net zero by 2050.",
    "In the IEA scenario, coal use falls by 50% by 2030.",
    "Hydrogen could cut steel emissions by 80% by 2040.",
    "We reduced our emissions by 12% in 2023 against a 2019 baseline.",
    "We exceeded our target of 35% recycled content by 2025.",
    "Our target to plant 5,000 trees by 2025 has been achieved.",
    "We aimed to cut paper use by 10% by 2015.",
    "61% renewable electricity in 2023",
    "We are committed to a better world.",
    "We will publish our net-zero transition plan.",
    "La loi fixe l’objectif de réduire de 40 % les émissions d’ici 2030.",
    "我國政府宣示2050年達成淨零排放目標。",
    "截至2023年底，已減少碳排放12%。",
]


@pytest.mark.parametrize("kind", ["target", None])
@pytest.mark.parametrize("text", STATED)
def test_reads_each_field_with_or_without_kinds(text, kind):
    language = "fr" if text.startswith(("Le ", "Notre", "Nous")) else "en"
    report = report_of(text, kind=kind, language=language)
    assert fields(report) == STATED[text]
    assert all(one.printed is None or one.printed in text for one in report.targets)


@pytest.mark.parametrize("kind", ["target", None])
@pytest.mark.parametrize("text", NOT_OURS)
def test_leaves_out_history_and_the_targets_of_others(text, kind):
    assert not report_of(text, kind=kind).targets


def test_a_bullet_takes_its_years_and_direction_from_its_lead_in():
    report = report_of(
        "By 2030, against a 2019 baseline, we aim to reduce:",
        Unit(id=0, text="water withdrawal by 25%", role="bullet", lead_in=0, kind="figure"),
        "The government's targets for 2030 are:",
        Unit(id=0, text="80% renewable power by 2030", role="bullet", lead_in=2, kind="target"),
    )
    assert fields(report) == [("water withdrawal", "reduce", 25, "percent", 2019, 2030)]


def test_a_row_is_read_with_its_headers():
    report = report_of(
        row_of({"Metric": "Women in management", "2023 result": "31%", "2030 target": "40%"}),
        row_of({"Sector": "Cement", "Unit": "kg/t", "Baseline 2019": "640", "Target 2030": "460"}),
        row_of({"Goal": "Cut paper use by 15%", "Deadline": "2026", "Progress": "Cut by 4%"}),
        row_of({"Goal": "Plant 900 oaks", "Deadline": "2025", "Status": "Achieved"}),
        row_of({"2023 Target": "Train 60% of staff", "2023 Performance": "59% trained"}),
    )
    assert fields(report) == [
        ("Women in management", "reach", 40, "percent", None, 2030),
        ("Cement", "reach", 460, "kg/t", 2019, 2030),
        ("paper use", "reduce", 15, "percent", None, 2026),
    ]


def test_a_cell_may_hold_milestones_with_an_accountants_minus():
    cells = {"Indicateur": "Émissions vs 2019", "Cible": "(30) % d’ici 2026 (50) % d’ici 2030"}
    assert [one[1:] for one in fields(report_of(row_of(cells), language="fr"))] == [
        ("reduce", 30, "percent", 2019, 2026),
        ("reduce", 50, "percent", 2019, 2030),
    ]


def test_a_repeated_target_counts_once_at_its_fullest():
    report = report_of(
        "Our target is to cut carbon emissions by 50%.",
        "We aim to halve our greenhouse gas emissions by 2030 from 2019.",
        "We aim to cut water use by 50% by 2030.",
        "We aim to cut Scope 3 emissions by 30% by 2030.",
        "We aim to cut Scope 1 emissions by 30% by 2030.",
    )
    assert [one.unit_id for one in report.targets] == [1, 2, 3, 4]


def test_topics_come_from_the_subject_or_else_the_model():
    text = "We aim to cut water use by 20% and to cut packaging by 10% by 2030."
    scored = Unit(
        id=0, text=text, kind="target", topics=("design",), scores={"design": 0.8, "water": 0.4}
    )
    business = Unit(
        id=0, text="We aim to grow sales by 5% by 2026.", kind="target", scores={"design": 0.01}
    )
    assert [one.topic for one in report_of(scored, business).targets] == ["water", "design"]


def test_the_year_reported_on_is_guessed():
    dated = ["Sales rose in 2023 from 2022."] * 6
    report = report_of(
        *dated, "We aim to cut waste by 10% by 2018.", "Net zero by 2050 is our aim."
    )
    assert [one.target_year for one in find_targets(report)] == [2050]


def test_describes_a_target_in_a_line():
    report = report_of("We aim to halve food waste by 2030 from 2016 and be net zero by 2050.")
    assert [describe(one) for one in report.targets] == [
        "Food waste: reduce by 50% by 2030, from 2016",
        "Net zero: by 2050",
    ]


@pytest.mark.parametrize("language", ["en", "fr", "zh"])
def test_the_vocabulary_names_real_topics_and_is_folded(language):
    words = load_vocabulary(language)
    entries = [entry for entries in words.phrases.values() for entry in entries]
    assert {meaning.topic for _, meaning in entries} - {None} <= TOPICS.keys()
    assert all(words.fold(token) == token for tokens, _ in entries for token in tokens)


PIECES = [
    *"we aim to by from of reduce target achieved and scope waste law net zero halve".split(),
    *"2030 2019 FY25 30% 1,5 1.000,5 -3 ( ) , ; : - / $ m t İ ² ٣ d'ici de à objectif".split(),
    *"目標 年 民國 119 百分之 十 三 成 減少 淨零 萬 噸 為基準年 ，".split(),
    "9" * 400,
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).flatmap(
    lambda pieces: st.sampled_from([" ".join(pieces), "".join(pieces)])
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(TEXTS, TEXTS, st.sampled_from(["en", "fr", "zh-Hant"]), st.sampled_from(["target", None]))
def test_any_text_gives_targets_that_stand_in_it(text, other, language, kind):
    bullet = Unit(id=0, text=other, lead_in=0, kind=kind)
    row = row_of({other: other, "Target": text})
    report = report_of(text, bullet, row, language=language, kind=kind)
    for one in report.targets:
        assert one.amount is not None or one.target_year
        assert (one.printed or "") in one.text
        assert (one.subject or "") in one.text
        assert describe(one)


def test_a_result_is_no_target_in_a_report_of_unknown_year():
    assert not report_of("61% renewable electricity in 2025", year=None).targets


def test_a_goal_after_a_result_takes_its_subject():
    report = report_of("Women hold 31% of our management positions, and our goal is 40% by 2030.")
    assert fields(report) == [("management positions", "reach", 40, "percent", None, 2030)]


@pytest.mark.parametrize(
    ("text", "amount", "unit"),
    [
        ("We aim to lower our injury rate to 0.8 by 2030.", 0.8, "ratio"),
        ("We aim to reach a recycled water ratio of 60/40 by 2030.", 1.5, "ratio"),
        ("We aim to train 800 farmers in crop rate planning by 2030.", 800, "count"),
    ],
)
def test_a_ratio_is_no_count(text, amount, unit):
    assert [(one.amount, one.unit) for one in report_of(text).targets] == [(amount, unit)]


@pytest.mark.parametrize(("object", "topic"), [("a new college", "giving"), ("carbon cuts", "ghg")])
def test_money_is_a_target_on_emissions_only_if_it_names_them(object, topic):
    text = f"We will invest S$4 million in {object} by 2030."
    unit = Unit(id=0, text=text, kind="target", topics=("ghg",), scores={"ghg": 0.9, "giving": 0.3})
    assert [one.topic for one in report_of(unit).targets] == [topic]
