"""What a figure takes from beyond its own words, and what those words rule out."""

import pytest

from esglean.errors import UsageError
from esglean.figures.typed import typed_value
from tests.figures.reports import chosen, flags, said, table, written


def test_scope_2_has_the_method_of_the_total_that_it_adds_up_to(tmp_path):
    rows = table(
        "tCO2e | 2023 | 2022",
        "Scope 1 | 310 | 300",
        "Scope 2 | 420 | 450",
        "Total emissions, location | 730 | 750",
        "Total emissions, market | 400 | 410",
    )
    figures = written(tmp_path, rows, "Our Scope 2 tariffs give a market-based figure.")
    assert chosen(figures) == {"scope1": 310, "scope2_location": 420}


def test_a_heading_names_a_total_under_it(tmp_path):
    text = "Our total usage was 81,500 m3 in 2023, down by a little against the year before it."
    assert chosen(written(tmp_path, "# Water", text)) == {"water_withdrawal": 81500}
    assert not written(tmp_path, "# Natural gas", text)
    assert not written(tmp_path, "# Water", text.replace(" usage", ""))
    (part,) = written(tmp_path, "# Water", "Total UK and Ireland usage was 81,500 m3 in 2023.")
    assert (part.chosen, part.boundary) == (False, "UK Ireland")


@pytest.mark.parametrize(("year", "codes"), [(2023, set()), (2021, {"year_assumed"})])
def test_a_page_that_names_only_the_reports_year_settles_it(year, codes):
    (figure,) = said(f"Much changed in {year}.", "There were no fatalities.", one_page=True)
    assert (figure.year, flags(figure)) == (2023, codes)


def test_tonnes_of_co2_are_no_water_or_waste():
    assert not said("Total waste was 900 tonnes CO2e in 2023.")
    assert typed_value("900 tonnes", "water_withdrawal") == typed_value("900 t CO2", "scope1")
    for metric in ("water_withdrawal", "waste_total"):
        with pytest.raises(UsageError, match="something else"):
            typed_value("900 tonnes CO2", metric)


@pytest.mark.parametrize(
    ("unit", "printed", "value"),
    [("10³ m³", "55", 55e3), ("m3", "5.5E+06", 5.5e6), ("m3", "1,234,5", None)],
)
def test_a_number_is_read_whole_or_not_at_all(tmp_path, unit, printed, value):
    rows = table("Water | Unit | 2023", f"Total water withdrawal | {unit} | {printed}")
    assert chosen(written(tmp_path, rows)).get("water_withdrawal") == value
    text = f"Total water withdrawal was {printed} {unit} in 2023."
    assert chosen(said(text)).get("water_withdrawal") == value
