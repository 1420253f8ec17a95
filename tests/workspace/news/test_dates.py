from datetime import date, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean.errors import InputError
from esglean.tables import Row
from esglean.workspace.news.dates import read_dates, readings

FIFTH_OF_MARCH = [
    *("2024-03-05", "2024/3/5", "2024.03.05", "20240305", "２０２４／０３／０５", "2024–03–05"),
    *("2024-03-05T23:30:00-08:00", "2024-03-05 09:30:00.123Z", "20240305T120000Z"),
    *("Tue, 05 Mar 2024 09:30:00 +0100", "Tue, 5 Mar 24 09:30 GMT", "Tue Mar 5 09:30:00 UTC 2024"),
    *("March 5th, 2024", "5-Mar-24", "05MAR2024", "Published: Mar. 5, 2024 at 4:15 p.m. ET"),
    *("5 mars 2024", "mardi 5 mars 2024 à 9h30", "2024 March 5"),
    *("2024年3月5日", "2024 年 03 月 05 日 星期二 14:00", "二〇二四年三月五日"),
    *("民國113年3月5日", "113/03/05", "113.3.5", "1130305"),
    *(45356, 45356.75, "45356", 1709640000, "1709640000000", datetime(2024, 3, 5, 23, 59)),
]


def read(*cells, order=None):
    rows, warnings = [(Row(Path("news.csv"), n, {}), one) for n, one in enumerate(cells, 2)], []
    return read_dates(rows, order, warnings.append), " ".join(warnings)


@pytest.mark.parametrize("written", FIFTH_OF_MARCH)
def test_every_spelling_gives_the_same_day(written):
    assert read(written) == ([date(2024, 3, 5)], "")


def test_french_months_and_chinese_tens():
    days, _ = read("mar. 1er févr. 2024", "15 août 2024", "2 juil. 2024", "2024年十二月二十一日")
    assert [f"{day:%m-%d}" for day in days] == ["02-01", "08-15", "07-02", "12-21"]


@given(
    st.dates(date(1970, 1, 1), date(2060, 1, 1)),
    st.sampled_from(
        ["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%a, %d %b %Y 08:00 GMT", "%Y年%m月%d日"]
    ),
)
def test_a_clear_spelling_comes_back(day, pattern):
    assert set(readings(day.strftime(pattern)).values()) == {day}


@given(st.text(st.sampled_from("0123456789 /-.:T年月日十民國marjui"), max_size=20))
def test_no_text_raises(text):
    assert all(1900 <= day.year <= 2100 for day in readings(text).values())


def test_an_ambiguous_date_is_refused_until_the_order_is_known():
    with pytest.raises(InputError, match=r'line 3: .*"05/03/2024" may be 5 March 2024 or 3 May'):
        read("2024-01-01", "05/03/2024")
    assert read("05/03/2024", order="month-first") == ([date(2024, 5, 3)], "")
    assert read("24/03/05", order="year-first") == ([date(2024, 3, 5)], "")
    assert "--dates year-first" in read("24/03/05")[1]
    assert read("04/04/2024") == ([date(2024, 4, 4)], "")


def test_other_dates_show_the_order_unless_they_disagree():
    days, warning = read("05/03/2024", "25.03.2024")
    assert days == [date(2024, 3, 5), date(2024, 3, 25)]
    assert "line 2 were read day-first" in warning
    with pytest.raises(InputError, match="--dates"):
        read("05/03/2024", "25/03/2024", "03/25/2024")


@pytest.mark.parametrize("written", ["yesterday", "March 2024", "2024", "2024-02-30", "24年3月5日"])
def test_what_names_no_day_is_kept_undated_with_a_warning(written):
    days, warning = read(written, "", None)
    assert days == [None] * 3
    assert f'"{written}", on line 2.' in warning


def test_a_long_number_beside_a_month_is_no_day():
    assert readings(f"2023 March {'9' * 30}") == {}
