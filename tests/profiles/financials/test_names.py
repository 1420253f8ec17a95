import pytest

from esglean.profiles.financials.names import Suggester, match_names
from esglean.workspace.news.records import Company

NAMES = ["Société Alder", "Birch & Elm", "Cedar Corporation", "Fir KGaA", "Oak plc", "Oak Ltd"]
COMPANIES = [
    Company(
        name=name,
        aliases=("B+E Paper",) * (name == "Birch & Elm"),
        sector=None,
        report_count=1,
        article_count=0,
    )
    for name in NAMES
]


@pytest.mark.parametrize(
    ("name", "match"),
    [
        ("SOCIETE  alder.", ("Société Alder", "name")),
        ("Société Alder S.A.", ("Société Alder", "legal form")),
        ("Birch and Elm Group plc", ("Birch & Elm", "legal form")),
        ("b+e paper", ("Birch & Elm", "alias")),
        ("Cedar Corp.", ("Cedar Corporation", "legal form")),
        ("Oak PLC", ("Oak plc", "name")),
        ("Oak", None),
        ("Fir & Co., Inc.", None),
        ("Société Aldar", None),
    ],
)
def test_a_name_is_matched_only_where_it_is_unambiguous(name, match):
    assert match_names({name: {2024}}, COMPANIES).get(name) == match


def test_two_names_for_one_company_must_not_look_like_two_companies():
    def matched(years):
        return set(match_names(years, COMPANIES))

    assert matched({"Fir KGaA": {2024}, "Fir": {2023}}) == {"Fir KGaA", "Fir"}
    assert matched({"Fir KGaA": {2024}, "Fir Holding": {2024}}) == {"Fir KGaA"}
    assert matched({"Société Alder SA": {2023}, "Société Alder Inc": {2024}}) == set()


def test_near_names_are_suggested():
    near = Suggester([*NAMES, "Northern Paper Works"]).near
    assert near("Societe Aldar") == near("Alder") == ("Société Alder",)
    assert near("Oak") == ("Oak Ltd", "Oak plc")
    assert near("NPW") == near("Northern Paper") == ("Northern Paper Works",)
    assert near("Willow") == near("???") == ()
