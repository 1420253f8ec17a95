import math
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean import UsageError
from esglean.figures.finding import find_figures
from esglean.figures.targets.finding import find_targets
from esglean.figures.typed import typed_value
from esglean.report import Report, Unit
from tests.figures.reports import chosen, said, table, written

NUMBERS = (
    "0 5 000 1,234 1.234,5 1,234,5 2023 FY23/24 1e400 10^6 ² ① ⒈ ½ ٣ ５ 二零二三 百分之三十 三成"
)
WORDS = "million k tCO2e m³ % × - ( ) , . / by from scope İ \0 \ud800"
PIECES = st.lists(
    st.sampled_from([*NUMBERS.split(), *WORDS.split(), " ", " ", " ", "9" * 5000]), max_size=5
).map("".join)


@pytest.mark.parametrize(
    ("amount", "value"),
    [
        ("154,862¹ m³", 154_862),
        ("8620² m³", 8620),
        ("1100³ m³", 1100),
        ("5.5 × 10³ m³", 5500),
        ("5.5x10⁶ m³", 5.5e6),
    ],
)
def test_a_raised_digit_is_a_footnote_or_a_power_and_no_digit(tmp_path, amount, value):
    sentence = f"Water withdrawal was {amount} in 2023."
    assert chosen(said(sentence)) == {"water_withdrawal": value}
    assert chosen(written(tmp_path, sentence)) == {"water_withdrawal": value}


@pytest.mark.parametrize(
    ("unit", "value"),
    [("10⁶ m³", 5.5e6), ("×10³ m³", 5500), ("10^4 m3", 55_000), ("m3 x 10^6", 5.5e6)],
)
@pytest.mark.parametrize("row", ["Water withdrawal | {} | 5.5", "Water withdrawal ({}) | | 5.5"])
def test_a_power_of_ten_scales_a_unit(tmp_path, row, unit, value):
    figures = written(tmp_path, table("Metric | Unit | 2023", row.format(unit)))
    assert [(one.value, one.chosen) for one in figures] == [(value, True)]


@pytest.mark.parametrize(
    "typed", ["154,862¹", "10³", "<5", "≤ 5", "5‰", "12 (3)", "1,234,5", "1.234.5", "⒈", "5\ud800"]
)
def test_no_sign_of_a_typed_value_is_passed_over(typed):
    with pytest.raises(UsageError, match="no value") as refusal:
        typed_value(typed, "scope1")
    assert str(refusal.value).encode()


@given(PIECES, st.sampled_from(["scope1", "employees", "women_share"]))
def test_whatever_is_typed_is_a_number_or_refused(typed, metric):
    with suppress(UsageError):
        assert 0 <= typed_value(typed, metric) < math.inf


@given(PIECES, PIECES, st.sampled_from(["en", "fr", "zh"]))
def test_any_amount_and_year_give_finite_figures_and_targets(amount, year, language):
    texts = (
        f"Scope 1 emissions were 12{amount} tCO2e in {year}.",
        f"We will reduce emissions by 5{amount}% by 2030{year}.",
    )
    units = tuple(Unit(id=id, text=text, page=1) for id, text in enumerate(texts))
    report = Report(source="a", sha256="", language=language, page_count=1, units=units)
    assert all(0 <= one.value < math.inf for one in find_figures(report))
    assert all(math.isfinite(one.amount or 0) for one in find_targets(report))
