import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.figures.across import Stated, agree, amount, jump, jumps, precedence, restatements


def stated(value, printed=None, **more):
    return Stated(value=value, printed=printed or f"{value:,}", **more)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ((15.8e6, "15.8 MtCO2e"), (15_812_345, "15,812,345 tCO2e"), True),
        ((15.8e6, "15.8 MtCO2e"), (15.9e6, "15.9 MtCO2e"), False),
        ((15.8e6, "CO2 : 15,8 Mt"), (15_860_000, "15 860 kt"), False),
        ((1234.5, "1 234,5 t"), (1235, "1,235 t"), True),
        ((125_000, "12.5万吨"), (125_310, "125,310"), True),
        ((35_000, "35,000"), (35_212, "35,212"), True),
        ((1_000_000, "1,000,000"), (1_400_000, "1,400,000"), False),
        ((12, "12.00%"), (12.3, "12.30%"), False),
        ((100, "100%"), (99, "99%"), False),
        ((3, "3"), (4, "4"), False),
        ((3, "three"), (3, "3"), True),
        ((0, "no"), (1, "1"), False),
        ((0, "0"), (0, "zero"), True),
    ],
)
def test_values_agree_within_the_rounding_of_their_printed_forms(one, other, same):
    assert agree(stated(*one), stated(*other)) is same
    assert agree(stated(*other), stated(*one)) is same


@given(st.integers(100_000, 10**10), st.integers(0, 2))
def test_rounding_is_never_a_restatement_and_a_fifth_more_always_is(tonnes, decimals):
    short = f"{tonnes / 1000:,.{decimals}f}"
    rounded = stated(float(short.replace(",", "")) * 1000, f"{short} ktCO2e")
    assert agree(stated(tonnes), rounded)
    assert not agree(stated(round(tonnes * 1.2)), rounded)


def test_a_restatement_names_the_other_value_and_its_place():
    first = stated(1200, unit="t", source="a.pdf", page=3, report_year=2022)
    later = stated(1531, unit="t", source="b.pdf", page=9, report_year=2023, boundary="group")
    (flag,) = restatements(first, [later, stated(1200, report_year=2024)])
    assert flag.code == "restated"
    assert flag.message.endswith("restates it as 1,531 t (group) in b.pdf, page 9: 28% more.")
    assert (
        restatements(later, [first])[0].message == "It restates 1,200 t in a.pdf, page 3: 28% more."
    )
    assert restatements(first, [stated(7, report_year=2022)])[0].code == "differs"
    assert restatements(stated(0, report_year=2022), [later])[0].message.endswith("page 9.")


def test_a_jump_flags_both_years_and_steps_over_zeros_and_gaps():
    values = {2018: 1180, 2019: 1200, 2020: 0, 2022: 1_150_000, 2023: 900_000, 2024: 300_000}
    flags = jumps({year: stated(value, source=f"{year}.pdf") for year, value in values.items()})
    assert {year: flag.code for year, flag in flags.items()} == {2019: "jump", 2022: "jump"}
    assert "958 times larger than the value for 2019, 1,200 in 2019.pdf" in flags[2022].message


def test_a_smaller_jump_asks_what_was_counted_and_spares_small_counts():
    assert jump(4830, 112, "tCO2e", "2019") == (
        "It is 43 times larger than the value for 2019. Check whether both count the same things."
    )
    assert jump(1, 1000, "t", "2019").endswith("Check the units of both.")
    assert jump(490, 100, "t", "2019") is jump(6, 1, "count", "2019") is None


@pytest.mark.parametrize(
    ("value", "shown"),
    [(863134.16667, "863,134"), (2777.7778, "2,778"), (27.77778, "27.78"), (1234.5, "1,234.5")],
)
def test_an_amount_has_no_digits_that_only_a_conversion_gave(value, shown):
    assert amount(value, "MWh") == f"{shown} MWh"


def test_a_years_own_report_comes_first():
    years = [None, 2021, 2024, 2022, 2023]
    assert sorted(years, key=lambda one: precedence(2022, one)) == [2022, 2023, 2024, 2021, None]


def test_amounts_have_no_exponent_and_no_noise():
    shown = [amount(0), amount(1.1 * 3e7, "t"), amount(0.000012), amount(40.5, "percent")]
    assert shown == ["0", "33,000,000 t", "0.000012", "40.5%"]
