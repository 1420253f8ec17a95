import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from esglean.errors import UsageError
from esglean.figures.numbers import Convention, convention_of, read_number
from esglean.figures.typed import typed_value
from esglean.figures.years import report_year, year_of
from tests.figures.reports import chosen, said

quick = settings(derandomize=True, max_examples=150, deadline=None)


@quick
@given(st.integers(1, 10**9), st.sampled_from([0, 1, 2]), st.sampled_from([",.", ".,", " ,", "'."]))
def test_a_number_reads_back_however_it_is_written(digits, decimals, marks):
    value = digits / 10**decimals
    printed = f"{value:,.{decimals}f}".translate(str.maketrans(",.", marks))
    number = read_number(printed, Convention(marks[1]))
    assert (number.value, number.step) == pytest.approx((value, 10**-decimals))


@pytest.mark.parametrize("language", ["en", "und", "zh-Hans"])
def test_a_comma_parts_thousands_unless_the_language_or_the_numbers_say_otherwise(language):
    assert convention_of(["1,200 t"], language).decimal == "."
    assert convention_of(["12,5 % and 3,25 %"] * 6, language) == Convention(",", True, True)


@pytest.mark.parametrize(
    ("printed", "year"),
    [("2023", 2023), ("fy23", 2023), ("2022/23", 2023), ("1999-2000", 2000), ("112年", 2023)],
)
def test_a_year_is_that_in_which_the_period_ends(printed, year):
    assert year_of(printed) == year


def test_a_reports_year_is_neither_its_target_year_nor_the_one_on_its_cover():
    texts = [
        "Report 2022",
        *["Net zero by 2030."] * 12,
        *["In 2021 we grew.", "2021 2020 2019"] * 3,
    ]
    assert (report_year(texts), report_year(texts, 2022), report_year(texts, 2015)) == (
        2021,
        2021,
        2015,
    )


@pytest.mark.parametrize(
    ("typed", "metric", "value"),
    [
        ("1 234,5", "scope1", 1234.5),
        ("12.3 kt", "scope1", 12_300),
        ("1.5 MtCO2e", "scope3", 1.5e6),
        ("3.2万吨", "waste_total", 32_000),
        ("360 GJ", "energy_use", 100),
        ("2019", "employees", 2019),
        ("12,000 employees", "employees", 12_000),
        ("0", "fatalities", 0),
        ("41 %", "women_share", 41),
        (".5", "renewable_share", 0.5),
    ],
)
def test_a_typed_value_is_read_with_its_unit(typed, metric, value):
    assert typed_value(typed, metric) == pytest.approx(value)


@pytest.mark.parametrize(
    ("typed", "metric", "cause"),
    [
        ("", "scope1", "no value"),
        ("-5", "scope1", "no value"),
        ("12 GWh", "scope1", "no value"),
        ("12 or 13", "scope1", "no value"),
        ("1.234", "scope1", "two ways"),
        ("31 MT", "scope1", "two meanings"),
        ("140", "women_share", "over 100%"),
        ("1.5", "fatalities", "whole number"),
        ("1", "scope9", "Unknown metric"),
    ],
)
def test_a_typed_value_is_never_guessed(typed, metric, cause):
    with pytest.raises(UsageError, match=cause):
        typed_value(typed, metric)


PIECES = (
    "Scope 1|scope 2|market-based|total|employees|women|water use|no|fatalities|(|)|,|:|;|and|from"
    "|to|per|%|t|MT|m3|GWh|million|2023|FY22|2022/23|1,234|5.6|12 345|0|-|万吨|範疇一|员工"
    "|٣|²|İ|\u200b|000"
)


@quick
@given(
    st.lists(st.lists(st.sampled_from(PIECES.split("|")), max_size=12).map(" ".join), max_size=4)
)
def test_any_text_gives_at_most_one_choice_whose_span_holds_its_number(sentences):
    figures = said(*sentences, one_page=True)
    keys = [(one.metric, one.year) for one in figures if one.chosen]
    assert len(keys) == len(set(keys))
    for figure in figures:
        assert sentences[figure.unit_id][slice(*figure.span)] in figure.printed
        assert figure.value >= 0
        assert 0 < figure.score < 1


@quick
@given(st.integers(1_000, 999_999), st.sampled_from([("t", 1), ("kg", 1e-3), ("kt", 1e3)]))
def test_the_value_is_the_printed_number_in_the_standard_unit(number, unit):
    figures = said(f"In 2023, Scope 1 emissions were {number:,} {unit[0]} CO2e.")
    assert chosen(figures) == {"scope1": pytest.approx(number * unit[1])}
