import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from esglean.figures.finding import find_figures
from tests.figures.reports import chosen, flags, said, table, written
from tests.pdfs import BOLD, report_of, right, text

LABELS = [
    ("Scope 1 (tCO2e)", "scope1", 1),
    ("Direct GHG emissions (Scope 1) [t CO₂ eq]", "scope1", 1),
    ("Gross global Scope 1 emissions, ktCO2e", "scope1", 1e3),
    ("Scope 1 - Direct emissions from owned sources ('000 tonnes)", "scope1", 1e3),
    ("Total Scope 1 greenhouse gas emissions (1,000 t CO2e)", "scope1", 1e3),
    ("Direct CO2 emissions (thousand metric tons)", "scope1", 1e3),
    ("Scope 1 (direct) GHG emissions, operational control (MT CO2e)", "scope1", 1),
    ("Émissions directes de GES – scope 1 (téq. CO2)", "scope1", 1),
    ("直接温室气体排放（范围一）（吨二氧化碳当量）", "scope1", 1),
    ("Energy indirect (Scope 2) GHG emissions (t)", "scope2", 1),
    ("Scope 2 - purchased electricity, market based (tCO2e)", "scope2_market", 1),
    ("Indirect emissions (Scope 2, location-based method) (tonnes)", "scope2_location", 1),
    ("類別二（市場基礎）（公噸CO2e）", "scope2_market", 1),
    ("Other indirect emissions (Scope 3) in tons", "scope3", 1),
    ("Total value chain emissions (Scope 3), tCO2e", "scope3", 1),
    ("Total energy consumed (GJ)", "energy_use", 1 / 3.6),
    ("Energy consumption used to calculate the above emissions (MWh)", "energy_use", 1),
    ("Energy use (TJ)", "energy_use", 1000 / 3.6),
    ("Total on-site energy consumption (million kWh)", "energy_use", 1e3),
    ("Energy consumption within the organisation, MWh/year", "energy_use", 1),
    ("Total energy (kWh in 000s)", "energy_use", 1),
    ("Total fuel and energy consumption (MWh)", "energy_use", 1),
    ("Consommation d’énergie (GWh)", "energy_use", 1e3),
    ("综合能耗（吨标准煤）", "energy_use", 8.141),
    ("Water withdrawn (ML)", "water_withdrawal", 1e3),
    ("Total volume of water abstracted (thousand m³)", "water_withdrawal", 1e3),
    ("Water use (million litres)", "water_withdrawal", 1e3),
    ("Total water (m3)", "water_withdrawal", 1),
    ("總取水量（百萬公升）", "water_withdrawal", 1e3),
    ("Waste generated (metric tons)", "waste_total", 1),
    ("Total weight of waste (kg)", "waste_total", 1e-3),
    ("Total hazardous and non-hazardous waste (t)", "waste_total", 1),
    ("废弃物总量（万吨）", "waste_total", 1e4),
    ("Total workforce (number of employees)", "employees", 1),
    ("Employees at year end", "employees", 1),
    ("Headcount as at 31 December", "employees", 1),
    ("Effectif total au 31/12", "employees", 1),
    ("员工总数（人）", "employees", 1),
]
OTHER_ROWS = [
    "Scope 1 intensity (tCO2e/€m)",
    "Scope 1 emissions per employee (t)",
    "Scope 1 emissions (t CO2e / t product)",
    "Scope 1 reduction (tCO2e)",
    "Scope 1 target (tCO2e)",
    "Scope 1 emissions index (2019 = 100)",
    "Scope 1 + Scope 2 (tCO2e)",
    "Scope 1: natural gas (tCO2e)",
    "Scope 1 emissions, Europe (tCO2e)",
    "Biogenic Scope 1 emissions (tCO2)",
    "Scope 1 energy (MWh)",
    "Scope 3 business travel (tCO2e)",
    "Total GHG emissions (location-based) (tCO2e)",
    "Renewable energy consumption (MWh)",
    "Electricity consumption (MWh)",
    "Specific energy consumption (kWh)",
    "Water withdrawal in areas of high stress (m3)",
    "Groundwater withdrawal (m3)",
    "Total hazardous waste (t)",
    "Waste to landfill (t)",
    "Employees trained",
    "Employee expenses (€ million)",
    "Employee exits",
    "Number of people served",
    "Female employees",
    "Temporary employees",
]


@pytest.mark.parametrize(("label", "metric", "factor"), LABELS)
def test_a_label_names_its_metric_and_unit(tmp_path, label, metric, factor):
    figures = written(tmp_path, table("| 2022 | 2023", f"{label} | 1100 | 1250"))
    assert chosen(figures) == {metric: pytest.approx(1250 * factor)}
    assert chosen(figures, 2022) == {metric: pytest.approx(1100 * factor)}


@pytest.mark.parametrize(
    ("label", "metric"),
    [
        ("Renewable electricity (%)", "renewable_share"),
        ("Percentage of electricity from renewable sources", "renewable_share"),
        ("Renewable energy as % of total energy consumption", "renewable_share"),
        ("Women in the workforce (%)", "women_share"),
        ("Share of women", "women_share"),
        ("Female employees (% of total)", "women_share"),
        ("Taux de féminisation (%)", "women_share"),
        ("女性員工比例（%）", "women_share"),
        ("Work-related fatalities", "fatalities"),
        ("Total fatalities (employees and contractors)", "fatalities"),
        ("Number of fatal accidents", "fatalities"),
        ("Nombre d’accidents mortels", "fatalities"),
        ("因工死亡人数", "fatalities"),
    ],
)
def test_a_label_names_a_share_or_a_count(tmp_path, label, metric):
    assert chosen(written(tmp_path, table("| 2023 | 2022", f"{label} | 12 | 14"))) == {metric: 12}


@pytest.mark.parametrize("label", OTHER_ROWS)
def test_an_intensity_a_target_or_a_part_is_not_chosen(tmp_path, label):
    figures = written(tmp_path, table("| 2022 | 2023", f"{label} | 1100 | 1250"))
    assert [one for one in figures if one.chosen] == []


def test_an_index_of_pages_gives_nothing(tmp_path):
    rows = "GRI | Disclosure | Page", "305-1 | Direct (Scope 1) GHG emissions | 42"
    rows += "2-7 | Employees | 51", "403-9 | Fatalities | 60"
    figures = written(tmp_path, "The index shows where each disclosure stands.", table(*rows))
    assert [one for one in figures if one.chosen] == []


def test_columns_of_targets_and_changes_are_left_out(tmp_path):
    rows = (
        "tCO2e | FY21/22 | FY22/23 | Change | 2030 | 2023 target",
        "Scope 1 | 90 | 80 | 10 | 5 | 85",
    )
    figures = written(tmp_path, table(*rows))
    assert [(one.year, one.value, one.printed) for one in figures] == [
        (2023, 80, "80 tCO2e"),
        (2022, 90, "90 tCO2e"),
    ]


def test_the_groups_column_wins_and_the_other_is_a_rival(tmp_path):
    rows = "kt CO2e | 2023 Alder Ltd | 2023 Group", "Scope 1 | 15 | 1,236"
    best, rival = written(tmp_path, table(*rows))
    assert (best.value, best.chosen, best.boundary) == (1_236_000, True, "Group")
    assert (rival.value, rival.chosen, rival.boundary) == (15_000, False, "Alder Ltd")


def test_operational_control_wins_over_the_larger_equity_share(tmp_path):
    rows = ["| Unit | 2022 | 2023", "Operational control | | |", "Scope 1 | MtCO2e | 30.4 | 21.1"]
    rows += ["Equity share | | |", "Scope 1 | MtCO2e | 33.9 | 25.9"]
    figures = [one for one in written(tmp_path, table(*rows)) if one.year == 2023]
    assert [(one.value, one.chosen, one.boundary) for one in figures] == [
        (21.1e6, True, "Operational control"),
        (25.9e6, False, "Equity"),
    ]


def test_a_title_or_a_row_above_lends_the_name_and_the_unit(tmp_path):
    scope2 = table("| 2023 | 2022", "Location-based | 85 | 93", "Market-based | 75 | 91")
    people = table(
        "| 2023 | 2022", "Europe | 700 | 650", "Asia | 500 | 400", "Total | 1,200 | 1,050"
    )
    parts = "## Scope 2 emissions (tCO2e)", scope2, "## Employees by region", people
    assert chosen(written(tmp_path, *parts)) == {
        "scope2_market": 75,
        "scope2_location": 85,
        "employees": 1200,
    }


def test_years_may_run_down_the_side(tmp_path):
    rows = "Year | Scope 1 (tCO2e) | Scope 3 (tCO2e)", "2022 | 410 | 9,000", "2023 | 380 | 9,400"
    assert chosen(written(tmp_path, table(*rows))) == {"scope1": 380, "scope3": 9_400}


def test_women_on_the_board_are_not_the_workforce(tmp_path):
    rows = ["Gender diversity | 2023 | 2022", "Board of Directors | 12 | 12"]
    rows += ["Female | 42% | 33%", "Male | 58% | 67%", "All employees | 900 | 850"]
    figures = written(tmp_path, table(*rows, "Female | 31% | 30%", "Male | 69% | 70%"))
    assert chosen(figures) == {"women_share": 31, "employees": 900}


def test_a_cell_with_words_is_read_under_its_rows_label(tmp_path):
    rows = "Metric | Response", "Total energy consumed | 2023: 156,555 MWh (see the note below)"
    assert chosen(written(tmp_path, table(*rows))) == {"energy_use": 156_555}


def test_the_row_beside_a_stated_method_has_the_other(tmp_path):
    rows = "tCO2e | 2023 | 2022", "Scope 2 | 63 | 61", "Scope 2 (location-based) | 51 | 52"
    figures = written(tmp_path, table(*rows))
    assert chosen(figures) == {"scope2_market": 63, "scope2_location": 51}
    assert (figures[0].method, flags(figures[0])) == ("market", {"method_inferred"})


@pytest.mark.parametrize(("other", "where"), [("market", "the report"), ("location", "its page")])
def test_an_inferred_method_says_where_it_was_named(other, where):
    (figure,) = said(
        "Our Scope 2 emissions were 630 tCO2e in 2023.",
        "We follow the market-based method.",
        f"Scope 2 can be reported by the {other}-based method.",
        pages=(1, 1, 2),
    )
    assert [flag.message for flag in figure.flags] == [
        "No method is printed beside this number. "
        f"It is taken as market-based, the only one that {where} names."
    ]


def test_zero_is_a_value_and_a_dash_is_none(tmp_path):
    figures = written(tmp_path, table("| 2023 | 2022 | 2021", "Fatalities | 0 | – | n/a"))
    assert [(one.year, one.value, one.chosen) for one in figures] == [(2023, 0, True)]


def test_a_number_without_a_unit_is_flagged_and_not_chosen(tmp_path):
    latest, _ = written(tmp_path, table("| 2023 | 2022", "Scope 1 emissions | 167 | 168"))
    assert (latest.chosen, flags(latest)) == (False, {"no_unit"})


def test_a_table_in_plain_lines_is_read():
    lines = "In tonnes CO2e 2023 2022", "Scope 1 16 918 19 329", "Scope 3 1 090 280 1 052 264"
    figures = said(*lines, language="fr", one_page=True)
    assert chosen(figures) == {"scope1": 16_918, "scope3": 1_090_280}
    assert chosen(figures, 2022) == {"scope1": 19_329, "scope3": 1_052_264}


def test_a_total_that_is_not_the_sum_of_its_rows_is_flagged_and_kept(tmp_path):
    rows = ["t | 2023 | 2022", "Paper | 1,200 | 1,100", "Metal | 300 | 250", "Glass | 150 | 140"]
    latest, earlier = written(tmp_path, table(*rows, "Total waste | 1,950 | 1,490"))
    assert (latest.value, latest.chosen, flags(latest)) == (1950, True, {"not_sum"})
    assert "1,650, not 1,950" in latest.flags[0].message
    assert not earlier.flags


def test_named_parts_are_checked_in_a_single_year(tmp_path):
    rows = "t | 2023", "Hazardous waste | 300", "Non-hazardous waste | 900", "Total waste | 1,500"
    assert flags(written(tmp_path, table(*rows))[0]) == {"not_sum"}


def test_scopes_are_checked_against_their_total_within_rounding(tmp_path):
    rows = "tCO2e | 2023 | 2022", "Scope 1 | 290 | 189", "Scope 2 | 605 | 735"
    figures = written(tmp_path, table(*rows, "Total Scope 1 and 2 | 894 | 824"))
    assert {(one.metric, one.year) for one in figures if "not_sum" in flags(one)} == {
        ("scope1", 2022),
        ("scope2", 2022),
    }


def test_a_thousandfold_jump_is_flagged_on_both_years(tmp_path):
    rows = "MWh | 2023 | 2022 | 2021", "Energy use | 52,000,000 | 51,000 | 49,000"
    figures = written(tmp_path, table(*rows))
    assert [(one.value, flags(one)) for one in figures] == [
        (52e6, {"jump"}),
        (51e3, {"jump"}),
        (49e3, set()),
    ]


def test_the_box_is_that_of_the_number_itself(tmp_path):
    sentence = "In 2023 the Group employed 18,204 people in its mills and offices."
    page = [text(50, 100, sentence), text(50, 200, "tCO2e", font=BOLD)]
    page += [right(x, 200, year, font=BOLD) for x, year in ((300, "2023"), (400, "2022"))]
    for y, label, new, old in ((215, "Scope 1", "4,100", "4,300"), (230, "Scope 3", "910", "870")):
        page += [text(50, y, label), right(300, y, new), right(400, y, old)]
    figures = find_figures(report_of(tmp_path, page))
    boxes = {one.value: [box.box for box in one.boxes] for one in figures}
    assert boxes[4100] == [pytest.approx((275, 206.5, 300, 217.5), abs=1)]
    left, width = (stringWidth(one, "Helvetica", 10) for one in (sentence[:27], "18,204"))
    assert boxes[18_204] == [pytest.approx((50 + left, 91.5, 50 + left + width, 102.5), abs=1)]


def test_the_only_row_of_a_scope_is_that_scope_whatever_it_lists(tmp_path):
    rows = "tCO2e | 2023 | 2022", "Scope 1: gas and fleet | 90 | 95", "Scope 2 | 400 | 410"
    figures = written(tmp_path, table(*rows))
    assert (chosen(figures), figures[0].boundary) == ({"scope1": 90, "scope2": 400}, "fleet")


def test_a_footnote_gives_the_boundary_and_a_head_office_is_not_the_group(tmp_path):
    page = [text(50, 200, "Indicator", font=BOLD)]
    page += [right(x, 200, year, font=BOLD) for x, year in ((300, "2023"), (400, "2022"))]
    for y, label in ((215, "Water use (m3)"), (230, "Paper (t)"), (245, "Meetings")):
        page += [text(50, y, label), right(300, y, "1,300"), right(400, y, "1,400")]
    page.append(text(50, 260, "* The data cover the head office only.", size=7))
    figure, _ = find_figures(report_of(tmp_path, page))
    assert (figure.value, figure.boundary, figure.chosen) == (1300, "head office", False)


def test_a_row_that_is_a_part_in_one_year_is_not_chosen_in_another(tmp_path):
    parent = table("| 2023 | 2022", "Number of employees | 7 | 8")
    figures = written(tmp_path, parent, "In 2023 the Group employed a total of 38,000 people.")
    assert (chosen(figures), chosen(figures, 2022)) == ({"employees": 38_000}, {})


def test_a_total_of_all_scopes_is_not_checked_as_that_of_two(tmp_path):
    rows = ["tCO2e | 2023 | 2022", "Scope 1 | 100 | 110", "Scope 2 | 200 | 210"]
    rows += ["Scope 3 | 900 | 950", "Total (Scope 1, 2 [market-based], and 3) | 1,200 | 1,270"]
    assert not any("not_sum" in flags(one) for one in written(tmp_path, table(*rows)))


def test_a_bare_total_under_the_last_scope_is_not_that_scope(tmp_path):
    rows = ["| Unit | 2023 | 2022", "Scope 1 | tCO2e | 100 | 110", "Scope 3 emissions | | |"]
    rows += [
        "Travel | tCO2e | 300 | 310",
        "Goods | tCO2e | 600 | 610",
        "Total | tCO2e | 1,000 | 1,030",
    ]
    assert chosen(written(tmp_path, table(*rows))) == {"scope1": 100}


def test_a_method_belongs_to_its_group_and_not_to_a_scope_of_the_group_before(tmp_path):
    rows = ["tCO2e | 2023 | 2022", "Summary | |", "Scope 1 | 10 | 11", "Scope 2 emissions | |"]
    rows += ["Gross market-based emissions | 39 | 49"]
    assert chosen(written(tmp_path, table(*rows))) == {"scope1": 10, "scope2_market": 39}
