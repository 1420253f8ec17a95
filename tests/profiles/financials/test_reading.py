import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from esglean import InputError, UsageError
from esglean.profiles.financials.amounts import amount_of
from esglean.profiles.financials.headings import detected_sizes
from esglean.profiles.financials.reading import read_financials
from esglean.tables.row import Formatted


@pytest.fixture
def read(tmp_path):
    def read_text(text, **options):
        path = tmp_path / "money.csv"
        path.write_text(text, encoding="utf-8")
        return read_financials(path, **options)

    return read_text


@pytest.fixture
def columns(tmp_path):
    """From a list of cells for each heading."""

    def read_columns(cells, **options):
        with (path := tmp_path / "money.csv").open("w", encoding="utf-8", newline="") as file:
            rows = enumerate(zip(*cells.values(), strict=True))
            csv.writer(file).writerows(
                [["company", "year", *cells], *([f"Firm {n}", 2024, *row] for n, row in rows)]
            )
        return read_financials(path, **options)

    return read_columns


@pytest.mark.parametrize(
    ("text", "value", "currency"),
    [
        ("1,234.5", 1234.5, None),
        ("1.234,5 €", 1234.5, "EUR"),
        ("1\u202f234,5", 1234.5, None),
        ("CHF 1'234.50", 1234.5, "CHF"),
        ("₹12,34,567", 1234567, "INR"),
        ("($1,234.5)", -1234.5, "$"),
        ("US$ (12)", -12, "USD"),
        ("(2.4)%", -2.4, None),
        ("−5", -5, None),
        ("123-", -123, None),
        ("1.2E+09", 1.2e9, None),
        ("12.5x", 12.5, None),
        ("0,123", 0.123, None),
        ("0", 0, None),
    ],
)
def test_a_number_as_people_write_it(text, value, currency):
    assert (amount_of(text).value(None), amount_of(text).marks.currency) == (value, currency)


@pytest.mark.parametrize("text", ["", "-", "—", "n/a", "N.A.", "#N/A", "$ -", "nm", "NaN", None])
def test_no_value_is_not_zero(text):
    assert amount_of(text) is None


@pytest.mark.parametrize(
    "text",
    ["123¹", "<5", "10-20", "1/2", "1.2.3", "12 34", "B12", "#DIV/0!", "inf", "1e999", "(5", True],
)
def test_what_is_no_number(text):
    assert not amount_of(text).is_number


@given(st.integers(-(10**13), 10**13), st.sampled_from([",.", ".,", " ,", "'.", " ."]))
def test_any_amount_with_cents_reads_back(cents, marks):
    text = f"{abs(cents) / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert amount_of(f"({text})" if cents < 0 else text).value(None) == cents / 100


@given(st.text("0123456789.,' -()%$€ebmk", max_size=12) | st.text(max_size=8))
def test_any_text_gives_a_finite_number_or_none(text):
    amount = amount_of(text)
    assert amount is None or abs(amount.value("point") or 0) < 1e100


def test_each_column_has_its_own_decimal_mark(columns):
    table = columns({"a": ["1,234", "12.5"], "b": ["1,234", "12,5"], "c": ["1,234", "7"]})
    assert [one.values for one in table.columns] == [[1234, 12.5], [1.234, 12.5], [None, 7]]
    (doubt,) = table.doubts
    assert (doubt.line, doubt.column, doubt.text) == (2, "c", "1,234")
    assert "1234 or 1.234" in doubt.message


def test_an_open_column_follows_the_user_or_says_that_it_follows_the_others(columns):
    assert columns({"a": ["1,234"]}, decimal="comma").columns[0].values == [1.234]
    table = columns({"a": ["1,234", "80"], "b": ["0.5", "1"], "c": ["4.200", "150"]})
    assert (table.columns[0].values, table.columns[2].values) == ([1234, 80], [None, 150])
    assert [warning[:3] for warning in table.warnings] == ['"a"']
    with pytest.raises(UsageError, match="point or comma"):
        columns({"a": ["1"]}, decimal="dot")


def test_scales_are_brought_to_one_and_a_missing_one_is_flagged(columns):
    cells = ["1.1bn", "350m", "420"]
    table = columns({"Revenue (€m)": cells, "Assets": cells})
    assert [(one.values, one.scale) for one in table.columns] == [
        ([1100, 350, 420], 1e6),
        ([1.1e9, 3.5e8, None], 1),
    ]


def test_a_fraction_among_percentages_is_flagged(columns):
    table = columns({"Margin": ["12%", "(3%)", "0.08", "9"]})
    assert table.columns[0].values == [12, -3, None, 9]
    assert "0.08% or 8%" in table.doubts[0].message


def test_a_currency_column_concerns_only_money(columns):
    two = ["900", "800"]
    table = columns(
        {"Currency": ["EUR m", "cad bn"], "Sales": ["€5", "$6"], "Profit for the year": two}
        | {
            "Gross margin": two,
            "Cap ($)": two,
            "EPS": ["2", "3"],
            "Staff": two,
            "ROE": ["9", "8"],
        }
    )
    assert [one.currencies for one in table.columns] == [
        ["EUR", "CAD"],
        *[["EUR", "CAD"]] * 2,
        ["$", "$"],
        ["EUR", "CAD"],
        *[[None, None]] * 2,
    ]
    assert (table.columns[1].values, table.columns[4].values) == ([9e8, 8e11], [2, 3])


def test_mixed_signs_concern_the_other_amounts_of_their_rows(columns):
    table = columns({"Profit": ["1", "2"], "Revenue": ["€5", "£6"], "Growth": ["3", "4"]})
    assert [one.currencies for one in table.columns] == [*[["EUR", "GBP"]] * 2, [None, None]]


def test_a_workbook_shows_currencies_and_percentages_in_its_formats(tmp_path):
    book = Workbook()
    book.active.append(["Company", "FY", "Revenue", "Margin"])
    for line, format in enumerate(["[$€-407]#,##0", "[$$-1009]#,##0", "#,##0\\ _€"], start=2):
        book.active.append([f"Firm {line}", 2024, 1.234, 0.07])
        book.active.cell(line, 2).number_format = "0"
        book.active.cell(line, 3).number_format = format
        book.active.cell(line, 4).number_format = "0.0%"
    book.save(path := tmp_path / "money.xlsx")
    table = read_financials(path)
    revenue, margin = table.columns
    assert (revenue.values, revenue.currencies) == ([1.234] * 3, ["EUR", "CAD", None])
    assert (margin.values, margin.is_percent, table.keys[0].year) == ([7] * 3, True, 2024)


def test_titles_units_years_and_faulty_rows(read):
    table = read(
        "Peers\n\nCompany Name;Fiscal Year;CIK;Country;Revenue;Notes\n;;;;€m;\n"
        "Ash;FY23;17;France;1,5;\nElm;2022/23;18;Peru;2;\nFir;soon;19;Mali;3;\nTotal;;;;6,5;\n"
    )
    assert [(key.line, key.name, key.year) for key in table.keys] == [
        (5, "Ash", 2023),
        (6, "Elm", 2023),
    ]
    (revenue,) = table.columns
    assert (revenue.heading, revenue.scale, revenue.values) == ("Revenue (€m)", 1e6, [1.5, 2])
    assert [one.name for one in table.unused] == ["CIK", "Country", "Notes"]
    assert [(one.line, one.text) for one in table.doubts] == [(7, "soon"), (8, "")]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("year,revenue\n2023,1\n", "no column for the company"),
        ("company,revenue\nAsh,1\n", "no column for the year.*--year"),
        ("company,Sales 2022,Sales 2023\nAsh,1,2\n", "years are in the headings"),
        ("company,year,country\nAsh,2023,Peru\n", "no column holds numbers"),
        ("company,year,revenue\n", "no row has a company and a year"),
        ("company,year,year,revenue\nAsh,2022,2023,1\n", "two columns are headed"),
    ],
)
def test_a_table_that_cannot_be_used_says_why(read, text, problem):
    with pytest.raises(InputError, match=f"money.csv: .*{problem}"):
        read(text)


def test_a_year_may_be_given_for_all_rows(read):
    assert read("company,revenue\nAsh,1\n", year=2021).keys[0].year == 2021


def test_only_sizes_are_taken_for_sizes():
    others = ["Revenue growth", "Cost of sales", "Employee turnover", "Sales (per share)", "Assets"]
    assert detected_sizes(others) == ["Assets"]
    for heading in ("revenue_musd", "TotalRevenue", "Chiffre d’affaires (M€)", "营业收入（亿元）"):
        assert detected_sizes([*others, "Staff (FTE)", heading]) == [heading, "Staff (FTE)"]


@pytest.mark.parametrize("value", ["inf", "1e308"])
def test_a_formatted_cell_that_overflows_is_no_number(value):
    cell = Formatted(value)
    cell.format = "0.0%"
    assert not amount_of(cell).is_number
