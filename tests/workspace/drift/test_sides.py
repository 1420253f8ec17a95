from datetime import UTC, date, datetime, timedelta

import pytest

from esglean.errors import UsageError
from esglean.workspace.drift.sides import Shelved, choose_sides, read_since


def shelved(companies, year, day=0):
    added = datetime(2025, 3, 3, 12, tzinfo=UTC) + timedelta(day)
    return [
        Shelved(0, 0, company, year, added + timedelta(minutes=n))
        for n, company in enumerate(companies)
    ]


def test_reports_that_came_at_once_are_split_by_year():
    old, new = shelved("abcdef", 2023) + shelved("abc", 2022), shelved("abcdef", 2024)
    sides = choose_sides(old + new + shelved("z", None), None)
    assert (sides.new, sides.reference) == (new, old)
    assert sides.description == (
        "New: 6 reports of 6 companies for 2024. Reference: 9 reports of 6 companies for earlier "
        "years. Left out: 1 report without a year."
    )


def test_the_latest_additions_reach_back_until_they_hold_six_companies():
    old = shelved("abcdef", 2024) + shelved("g", 2024, 1)
    new = shelved("hijk", 2020, 2) + shelved("l", 2020, 3) + shelved("m", None, 9)
    sides = choose_sides(old + new, None)
    assert (sides.new, sides.reference) == (new, old)


def test_neither_a_first_trial_nor_one_early_report_makes_a_side():
    new = shelved("abcdef", 2024, 5) + shelved("a", 2025, 5)
    assert choose_sides(shelved("a", 2023) + shelved("bcdef", 2023, 5) + new, None).new == new


def test_since_overrides_the_choice():
    first, second = shelved("abc", 2024), shelved("abc", 2023, 10)
    assert choose_sides(first + second, 2024).new == first
    assert choose_sides(first + second, date(2025, 3, 8)).new == second
    assert choose_sides(first, 2030).description.startswith("New: no report for 2030.")


def test_one_year_that_came_at_once_gives_no_sides_and_says_why():
    sides = choose_sides(shelved("abcdefgh", 2024), None)
    assert (sides.new, sides.reference) == ((), ())
    assert "not of two years" in sides.description


def test_since_is_a_year_or_a_day():
    typed = [None, " ", 2024, "FY24", "2023/24", "2024-03-01", date(2024, 3, 1)]
    assert list(map(read_since, typed)) == [None, None, *[2024] * 3, *[date(2024, 3, 1)] * 2]


@pytest.mark.parametrize("typed", ["soon", "01/02/2024", "2024-13-01", "2024-03", 24, "0001-01-01"])
def test_an_unclear_since_is_refused(typed):
    with pytest.raises(UsageError, match="is no year or date"):
        read_since(typed)
