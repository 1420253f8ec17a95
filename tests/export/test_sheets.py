import io
import math
import re
import tempfile
import zipfile
from datetime import date

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from esglean import OutputError
from esglean.export import sheets
from esglean.export.columns import Column
from esglean.export.rows import printable_lines
from esglean.export.sheets import workbook


def made(columns, rows, name="data", **options):
    stream = io.BytesIO()
    with workbook(stream) as book:
        book.table(name, columns, rows, **options)
    return stream


def cells_of(*values, type="text"):
    sheet = load_workbook(made([Column("a", type)], [[value] for value in values]))["data"]
    return [sheet.cell(row, 1) for row in range(2, len(values) + 2)]


def test_text_is_never_a_formula_a_link_or_a_number():
    texts = ["=1+1", "{=A1}", "+1", "@A1", "https://example.com", "007", "1e5", "#N/A", "TRUE"]
    found = [(cell.value, cell.data_type, cell.hyperlink) for cell in cells_of(*texts)]
    assert found == [(text, "s", None) for text in texts]
    assert cells_of("<r>a & b</r>")[0].value.strip() == "<r>a & b</r>"


@settings(max_examples=15)
@given(st.lists(st.text(st.characters(exclude_categories=["Cs"]), min_size=1), min_size=1))
def test_any_text_comes_back_but_for_control_characters(texts):
    assert [cell.value for cell in cells_of(*texts)] == [printable_lines(one) for one in texts]


def test_numbers_are_numbers_unless_excel_would_change_them():
    values = [0, 1234.5, np.float32(0.5), np.int64(3), 1e-9, 2**60, math.nan, math.inf, "unsure"]
    cells = cells_of(*values, type="number")
    assert [one.value for one in cells] == [
        0,
        1234.5,
        0.5,
        3,
        1e-9,
        str(2**60),
        None,
        "inf",
        "unsure",
    ]
    assert [cells[n].number_format for n in (1, 4)] == ["#,##0.0#", "General"]
    assert cells_of(2024, type="integer")[0].number_format == "General"
    assert cells_of(date(1850, 1, 2))[0].value == "1850-01-02"


def test_a_sheet_has_a_filter_a_frozen_heading_and_room():
    columns = [Column("name"), Column("value", "number", "How much", heat=(0, 9))]
    rows = [{"name": "水" * 10, "value": 123_456_789_012.0}, {"name": "b"}]
    sheet = load_workbook(made(columns, rows, frozen=1))["data"]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B2", "A1:B3")
    assert sheet.column_dimensions["A"].width > 20
    assert sheet.column_dimensions["B"].width > len("123,456,789,012")
    assert sheet["B1"].comment.text == "How much"
    assert [str(one.sqref) for one in sheet.conditional_formatting] == ["B2:B3"]


def test_a_long_name_in_a_late_row_gets_room():
    sheet = load_workbook(made([Column("name")], [*[["M1"]] * 300, ["x" * 40]]))["data"]
    assert sheet.column_dimensions["A"].width > 40


def test_rows_beyond_the_last_go_on_in_another_sheet(monkeypatch, caplog):
    monkeypatch.setattr(sheets, "MOST_ROWS", 3)
    book = load_workbook(made([Column("n", "integer")], [[n] for n in range(5)], "a/b"))
    assert {one.title: [n for (n,) in one.values] for one in book} == {
        "a_b": ["n", 0, 1],
        "a_b 2": ["n", 2, 3],
        "a_b 3": ["n", 4],
    }
    assert [one.auto_filter.ref for one in book] == ["A1:A3", "A1:A3", "A1:A2"]
    assert "goes on in 'a_b 2'" in caplog.text


def test_a_long_text_is_cut_between_characters_and_says_so(caplog):
    whole, cut = cells_of("a" * 32_767, "🌍" * 20_000)
    assert (len(whole.value), cut.value) == (32_767, "🌍" * 16_383)
    assert "cut short on row 3 of the sheet 'data'" in caplog.text


def test_too_many_columns_are_refused():
    with pytest.raises(OutputError, match="16,385 columns"):
        made([Column("a")] * 16_385, [])


def test_rows_do_not_wait_in_a_table_of_strings():
    with zipfile.ZipFile(made([Column("a")], [["words"]])) as packed:
        assert re.search("inlineStr.*words", packed.read("xl/worksheets/sheet1.xml").decode())


def test_a_failure_writes_nothing_and_leaves_nothing(tmp_path, monkeypatch):
    def rows():
        yield ["a"]
        raise KeyboardInterrupt

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    stream = io.BytesIO()
    with pytest.raises(KeyboardInterrupt), workbook(stream) as book:
        book.table("data", [Column("a")], rows())
    assert (stream.getvalue(), list(tmp_path.iterdir())) == (b"", [])
