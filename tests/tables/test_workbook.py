import re
import zipfile
from datetime import date, datetime

import pytest
from openpyxl import Workbook

from esglean import InputError, UsageError
from esglean.tables import read_table

GRID = [["Id", "Text"], [1, "Water"], [2, "Waste"]]
FIELDS = [{"id": 1, "text": "Water"}, {"id": 2, "text": "Waste"}]


@pytest.fixture
def save(tmp_path):
    def write(hidden=(), **sheets):
        book = Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            sheet.sheet_state = "hidden" if title in hidden else "visible"
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "texts.xlsx")
        return tmp_path / "texts.xlsx"

    return write


def edit_sheet(path, pattern, replacement):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = "xl/worksheets/sheet1.xml"
    parts[name], count = re.subn(pattern, replacement, parts[name])
    assert count
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)


def fields(path, **options):
    return [row.fields for row in read_table(path, **options)]


def test_a_table_under_a_title_and_off_the_corner(save):
    table = read_table(save(Data=[["Projects"], [], *([None, *row] for row in GRID), [], [" "]]))
    assert [(row.line, row.fields) for row in table] == [(4, FIELDS[0]), (5, FIELDS[1])]


def test_the_sheet_with_the_texts_is_found(save):
    path = save(["Old"], Cover=[["About"], ["May"]], Old=[["text"], ["a"]], Data=GRID, Empty=[])
    assert fields(path) == FIELDS
    assert 'Read the sheet "Data", not "Cover".' in read_table(path).warnings[0]
    assert fields(path, sheet="old") == [{"text": "a"}]
    with pytest.raises(UsageError, match=r'no sheet is named "Dta"\. Use one of: "Cover", "Old"'):
        read_table(path, sheet="Dta")


def test_values_keep_their_types(save):
    noon = datetime(2024, 2, 1, 12)
    path = save(Data=[["text", "day", "at", "ok"], ["a_x000D_\nb", date(2024, 2, 1), noon, False]])
    assert fields(path) == [{"text": "a\nb", "day": date(2024, 2, 1), "at": noon, "ok": False}]


def test_formulas_give_their_saved_results(save):
    path = save(Data=[["id", "text"], [1, "=A1"], [2, "=A2"], [3, "=A3"]])
    for formula, result in ((b"A1", b"Water"), (b"A2", b"")):
        saved = b' t="str"><f>%s</f><v>%s</v></c>' % (formula, result)
        edit_sheet(path, rb"><f>%s</f>.*?</c>" % formula, saved)
    table = read_table(path)
    assert [row.fields["text"] for row in table] == ["Water", None, "=A3"]
    assert "no saved result are kept as text, on line 4" in table.warnings[0]


@pytest.mark.parametrize("size", [b"A1:A1", b"A1:XFD1048576"])
def test_the_stored_size_is_not_trusted(save, size):
    path = save(Data=GRID)
    edit_sheet(path, b"A1:B3", size)
    assert fields(path) == FIELDS


def test_content_counts_more_than_the_suffix(save, tmp_path):
    assert fields(save(Data=GRID).rename(tmp_path / "texts.csv")) == FIELDS


def test_a_zip_bomb_is_refused_unopened(save):
    path = save(Data=GRID)
    edit_sheet(path, b"Water", b"a" * 33 * 2**20)
    with pytest.raises(InputError, match="over the limit of 200 times its size"):
        read_table(path)


def test_damage_is_named(save):
    path = save(Data=GRID)
    edit_sheet(path, b"</sheetData>", b"")
    with pytest.raises(InputError, match="cut off or damaged"):
        read_table(path)
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(InputError, match="cut off or damaged"):
        read_table(path)


@pytest.mark.parametrize(
    ("part", "cause"), [("content.xml", "OpenDocument"), ("texts.csv", "a zip archive")]
)
def test_other_archives_are_named(tmp_path, part, cause):
    with zipfile.ZipFile(tmp_path / "texts.xlsx", "w") as archive:
        archive.writestr(part, "text")
    with pytest.raises(InputError, match=cause):
        read_table(tmp_path / "texts.xlsx")
