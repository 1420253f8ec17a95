from contextlib import suppress
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.errors import UsageError
from esglean.workspace.details import Details, checked_details


@pytest.mark.parametrize(
    "typed",
    [
        *(2023, 2023.0, " 2023\xa0", "2023.0", "2023,00", "2,023", "2 023", "２０２３", "2023年度"),
        *("FY2023", "fy 23", "FY'23", "2022/23", "2022-2023", "2022 – 23", "FY22/23"),
        *(date(2023, 3, 31), datetime(2023, 3, 31, 8), "2023-03-31", "03/04/2023", "31 Mar 2023"),
    ],
)
def test_a_year_is_the_one_in_which_the_period_ends(typed):
    assert checked_details("Acme", typed, None).year == 2023


def test_a_period_may_cross_a_century():
    assert [checked_details(year=one).year for one in ("1999/00", "FY99")] == [2000, 1999]


@pytest.mark.parametrize(
    "typed", ["23", "11/12", "2020-2023", "2023/22", "2022, 2023", "soon", 2023.5, 45291, True]
)
def test_an_unclear_year_is_refused_with_the_cure(typed):
    with pytest.raises(UsageError, match=r"is not clear\. Give the year in which"):
        checked_details(year=typed)


@pytest.mark.parametrize("typed", [1899, "2101", "2100/01", date(1800, 1, 1)])
def test_a_year_out_of_range_is_refused(typed):
    with pytest.raises(UsageError, match="from 1900 to 2100"):
        checked_details(year=typed)


def test_names_that_look_alike_are_alike():
    typed = checked_details(" Socie\u0301te\u0301\xa0 Anonyme\u200b\n", "", 45.0)
    assert typed == Details("Société Anonyme", None, "45")
    assert checked_details("\x1b[32mO’Dell\x1b[0m") == Details("O'Dell")
    assert checked_details("\xa0", float("nan"), "N/A") == Details()


def test_an_overlong_name_is_refused():
    assert checked_details("a" * 200).company == "a" * 200
    with pytest.raises(UsageError, match=r"The sector .* has 201 characters\. Shorten it to 200"):
        checked_details(sector="a" * 201)


@given(st.text(), st.text("0123456789fy/-., '", max_size=10), st.text())
def test_checking_twice_changes_nothing(company, year, sector):
    with suppress(UsageError):
        once = checked_details(company, year, sector)
        assert checked_details(once.company, once.year, once.sector) == once
