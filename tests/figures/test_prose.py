import pytest

from tests.figures.reports import chosen, flags, said

ENGLISH = {
    "Our Scope 1 emissions were 12,400 tCO2e in 2023.": {"scope1": 12_400},
    "Scope 1 emissions fell by 5% to 1.2 MtCO2e.": {"scope1": 1.2e6},
    "Scope 1 GHG emissions: 4,612 mtCO2e": {"scope1": 4_612},
    "Direct emissions rose from 410 kt CO2e in 2022 to 455 kt CO2e in 2023.": {"scope1": 455e3},
    "We emitted 310 t CO2e from Scope 1, 95 t CO2e from Scope 2 and 7,100 t CO2e from Scope 3.": {
        "scope1": 310,
        "scope2": 95,
        "scope3": 7_100,
    },
    "Scope 1 emissions were 80 tonnes and Scope 2 emissions were 200 tonnes.": {
        "scope1": 80,
        "scope2": 200,
    },
    "Scope 2 emissions were 900 t CO2e (market-based) and 1,400 t CO2e (location-based).": {
        "scope2_market": 900,
        "scope2_location": 1_400,
    },
    "Our total Scope 3 footprint was an estimated 3.4 million metric tons of CO2 equivalent.": {
        "scope3": 3.4e6
    },
    "In FY23 we consumed 360,000 GJ of energy.": {"energy_use": 100_000},
    "Total energy consumption amounted to 48.2 GWh (previous year: 50.1 GWh).": {
        "energy_use": 48_200
    },
    "We withdrew 722 megalitres of water in 2023.": {"water_withdrawal": 722_000},
    "Freshwater withdrawals totalled 12.5 million cubic metres.": {"water_withdrawal": 12.5e6},
    "Our sites generated 9,100 tonnes of waste, of which 62% was recycled.": {"waste_total": 9_100},
    "In 2023, 64% of our electricity came from renewable sources.": {"renewable_share": 64},
    "The share of green electricity rose to 71.5% in 2023.": {"renewable_share": 71.5},
    "Renewables supplied 100% of our electricity needs in 2023.": {"renewable_share": 100},
    "Women make up 41% of our workforce and 28% of senior management.": {"women_share": 41},
    "Our workforce is 58% male and 42% female.": {"women_share": 42},
    "The proportion of women in the Group was 33.4% at the end of the year.": {"women_share": 33.4},
    "At 31 December 2023 the Group employed 18,204 people in 41 countries.": {"employees": 18_204},
    "We had approximately 7,400 full-time employees worldwide.": {"employees": 7_400},
    "The number of employees grew by 4% to 3,163 (2022: 3,041).": {"employees": 3_163},
    "Our 26,000 colleagues serve customers every day.": {"employees": 26_000},
    "There were no work-related fatalities in 2023.": {"fatalities": 0},
    "Sadly, we recorded two fatalities in 2023.": {"fatalities": 2},
    "We deeply regret that there were three fatal accidents in 2023.": {"fatalities": 3},
}
FRENCH = {
    "En 2023, les émissions du scope 1 s’élèvent à 1 234,5 tCO2e.": {"scope1": 1234.5},
    "Les émissions indirectes (scope 2) représentent 53 ktéq CO2.": {"scope2": 53_000},
    "La consommation totale d’énergie a atteint 1,8 TWh en 2023.": {"energy_use": 1.8e6},
    "Les prélèvements d’eau s’élèvent à 2,4 millions de m³.": {"water_withdrawal": 2.4e6},
    "Le Groupe a produit 19 900 tonnes de déchets en 2023.": {"waste_total": 19_900},
    "La part d’électricité renouvelable atteint 37,5 % en 2023.": {"renewable_share": 37.5},
    "Les émissions de portée 1 totalisent 83 905 t éq. CO2.": {"scope1": 83_905},
    "Les femmes représentent 46 % des effectifs.": {"women_share": 46},
    "Fin 2023, le Groupe compte 18 790 salariés contre 19 140 fin 2022.": {"employees": 18_790},
    "Aucun accident mortel n’a été déploré en 2023.": {"fatalities": 0},
}
CHINESE = {
    "2023年，范围一温室气体排放量为12.5万吨二氧化碳当量。": {"scope1": 125_000},
    "範疇一：2,915.24 tCO2e範疇二：27,260.46 tCO2e": {"scope1": 2915.24, "scope2": 27_260.46},
    "112年度範疇三排放量為8,400公噸CO2e。": {"scope3": 8_400},
    "报告期内，公司综合能耗为3,200万千瓦时。": {"energy_use": 32_000},
    "2023年总用水量为45.6万吨。": {"water_withdrawal": 456_000},
    "全年廢棄物總量為1,280公噸。": {"waste_total": 1_280},
    "2023年再生能源用電占比達23%。": {"renewable_share": 23},
    "截至2023年底，公司共有员工12,480人，其中女性员工占比38.2%。": {
        "employees": 12_480,
        "women_share": 38.2,
    },
    "於二零二三年十二月三十一日，本集團共聘用3,275名僱員。": {"employees": 3_275},
    "能源總耗量為115,862千個千瓦時。": {"energy_use": 115_862},
    "2023年因工死亡人数为0人。": {"fatalities": 0},
    "报告期内未发生因工死亡事故。": {"fatalities": 0},
}
NO_FIGURES = [
    "We aim to cut Scope 1 emissions to 9,000 tCO2e by 2030.",
    "Scope 1 emissions will be 9,000 tCO2e.",
    "We reduced Scope 1 emissions by 4,000 tCO2e in 2023.",
    "Scope 1 emissions saw a 4,000 tCO2e reduction.",
    "The reduction in Scope 1 emissions amounted to 4,000 tCO2e.",
    "Scope 1 emissions were 4,000 tCO2e lower than in 2022.",
    "Scope 1 emissions were 14 tCO2e per million euros of revenue.",
    "Our Scope 1 intensity was 14 tCO2e/FTE.",
    "Scope 1 and 2 emissions were 52,000 tCO2e.",
    "Financed Scope 1 emissions were 52,000 tCO2e.",
    "Energy consumption savings came to 500 MWh.",
    "The new boilers avoided 500 MWh of energy use.",
    "We recycled 4,100 tonnes of waste.",
    "Hazardous waste was 310 tonnes.",
    "Water discharged was 80,000 m3.",
    "Achieve 100% renewable electricity",
    "By 2025, all sites are supplied with 100% renewable electricity.",
    "Women hold 36% of management positions.",
    "Women make up 40% of the Board.",
    "In 2023, 4,200 employees completed the training.",
    "We hired 1,900 new employees.",
    "Our employees work in 52 countries.",
    "Our goal is zero fatalities.",
    "3.2.1 Employees 107",
    "Réduire de 12 000 tCO2e les émissions du scope 1 d’ici 2030.",
    "2030年范围一排放目标为9,000吨。",
    "范围一排放量同比减少4,000吨。",
    "人均用水量为14.5吨。",
]


@pytest.mark.parametrize(
    ("language", "sentence", "expected"),
    [
        (language, *case)
        for language, cases in (("en", ENGLISH), ("fr", FRENCH), ("zh", CHINESE))
        for case in cases.items()
    ],
)
def test_a_sentence_gives_its_figures(language, sentence, expected):
    figures = said(sentence, language=language)
    assert chosen(figures) == pytest.approx(expected)
    assert all(sentence[slice(*one.span)] in one.printed for one in figures)


@pytest.mark.parametrize("sentence", NO_FIGURES)
def test_targets_changes_intensities_and_parts_are_not_chosen(sentence):
    assert [one for one in said(sentence) if one.chosen] == []


def test_a_number_that_is_compared_with_gives_the_earlier_year():
    figures = said("Scope 1 emissions were 1,236 t CO2e in 2023 (2022: 1,518).")
    assert (chosen(figures), chosen(figures, 2022)) == ({"scope1": 1236}, {"scope1": 1518})
    figures = said("In 2023, waste totalled 500 t (previous year: 540 t).")
    assert chosen(figures, 2022) == {"waste_total": 540}


def test_a_sentence_without_a_year_has_the_reports_and_says_so():
    (figure,) = said("We employ 940 people.", year=2019)
    assert (figure.year, flags(figure)) == (2019, {"year_assumed"})
    (figure,) = said("In the reporting year we employed 940 people.", year=2019)
    assert (figure.year, flags(figure)) == (2019, set())


def test_the_exact_figure_speaks_for_the_rounded_one():
    figures = said("We employ over 12,000 people.", "Our workforce had 12,340 members of staff.")
    assert [(one.value, one.chosen) for one in figures] == [(12_340, True), (12_000, False)]
    assert (figures[1].printed, "approximate" in flags(figures[1])) == ("over 12,000", True)


def test_two_sure_shares_that_differ_are_both_kept_and_none_is_chosen():
    figures = said("Women make up 41% of our workforce.", "Women make up 35% of our workforce.")
    assert sorted((one.value, one.chosen) for one in figures) == [(35, False), (41, False)]


def test_water_used_stands_in_only_where_none_is_withdrawn():
    used, withdrawn = "Water consumption was 900 m3.", "Water withdrawal was 800 m3."
    (alone,) = said(used)
    assert (alone.chosen, "stand_in" in flags(alone)) == (True, True)
    assert chosen(said(used, withdrawn)) == {"water_withdrawal": 800}


def test_a_restated_value_is_kept_beside_the_new_one():
    new, old = said(
        "Scope 2 emissions were 6.1 million tonnes CO2e in 2022.",
        "As originally reported, Scope 2 emissions in 2022 were 5.0 million tonnes CO2e.",
    )
    assert (new.value, new.chosen, flags(new)) == (6.1e6, True, {"restated"})
    assert (old.value, old.chosen, flags(old)) == (5e6, False, {"superseded"})


def test_a_few_mt_could_be_millions_so_they_are_flagged_and_not_chosen():
    (figure,) = said("Scope 1 emissions were 31.5 MT CO2e in 2023.")
    assert (figure.value, figure.chosen, flags(figure)) == (31.5, False, {"ambiguous_unit"})


def test_thousands_of_megatonnes_are_tonnes():
    (figure,) = said("Scope 1 emissions were 48,200 MtCO2e in 2023.")
    assert (figure.value, flags(figure)) == (48_200, {"unit_reread"})


def test_a_number_is_flagged_in_a_report_that_writes_decimals_both_ways():
    shares = "Shares were 1,5%, 2,5%, 3,5%, 1.5% and 2.5%."
    (figure,) = said(shares, "Scope 1 emissions were 1.234 t CO2e in 2023.")
    assert (figure.chosen, flags(figure)) == (False, {"ambiguous_number"})
    assert "1,234 tCO2e" in figure.flags[0].message
