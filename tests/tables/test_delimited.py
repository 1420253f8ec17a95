import csv
import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esglean import InputError, UsageError
from esglean.tables import read_table

GRID = [
    ["Id", "Text", "Site"],
    ["007", 'Café “solar” roof, 5" pipes; more', "Orléans"],
    ["8", "Eau évitée\nà moitié", ""],
    ["9", "", "Köln"],
]
FIELDS = [dict(zip(("id", "text", "site"), row, strict=True)) for row in GRID[1:]]


def written(grid=GRID, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(grid)
    return stream.getvalue()


@pytest.fixture
def read(tmp_path):
    def save_and_read(content, name="texts.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return save_and_read


def column(table, key="text"):
    return [row.fields[key] for row in table]


SAVED = {
    "clean": written(),
    "semicolons": written(delimiter=";"),
    "tabs": written(delimiter="\t"),
    "bars": written(delimiter="|"),
    "all quoted": written(quoting=csv.QUOTE_ALL),
    "declared separator": "sep=^\r\n" + written(delimiter="^"),
    "byte-order mark": written().encode("utf-8-sig"),
    "Excel's Unicode text": written(delimiter="\t").encode("utf-16"),
    "Windows": written().encode("cp1252"),
    "old Mac lines": written().replace("\r\n", "\r").replace("\n", "\r"),
    "doubled returns": written().replace("\r\n", "\r\r\n"),
    "gzip": gzip.compress(written().encode()),
    "blank rows": written([[], GRID[0], ["", "", ""], *GRID[1:], [], [" "]]),
    "title": "Projects, as of May, 2024\n\n" + written(delimiter=";"),
    "padded title": written([["Projects", "", ""], ["Exported", "May", ""], *GRID]),
    "empty margins": written([["", *row, "", ""] for row in GRID]),
    "short rows": written([row[:-1] if not row[-1] else row for row in GRID]),
    "header twice": written([*GRID[:2], GRID[0], *GRID[2:]]),
    "code fence": f"```csv\n{written()}```\n",
    "end-of-file mark": written() + "\x1a",
}


@pytest.mark.parametrize("name", ["texts.csv", "texts.txt"])
@pytest.mark.parametrize("form", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(read, form, name):
    table = read(SAVED[form], name)
    assert [row.fields for row in table] == FIELDS
    assert table.columns == {"id": "Id", "text": "Text", "site": "Site"}


@pytest.mark.parametrize("form", SAVED)
def test_it_needs_no_expected_heading(read, form):
    assert [row.fields for row in read(SAVED[form], expected=())] == FIELDS


def test_lines_are_those_of_the_file(read):
    table = read("Projects\n\n" + written())
    assert [row.line for row in table] == [4, 5, 7]
    assert table.warnings == ("Left out, as a title above the header: line 1.",)


CELLS = st.text(st.sampled_from("ab é水,;|\t\"'\n\\="), max_size=12).map(str.strip)


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=6), st.sampled_from(",;\t|"))
def test_any_cells_survive(tmp_path_factory, cells, separator):
    rows = [[str(number), *row] for number, row in enumerate(cells)]
    path = tmp_path_factory.mktemp("any") / "texts.csv"
    path.write_bytes(written([["id", "text", "note"], *rows], delimiter=separator).encode())
    assert [list(row.fields.values()) for row in read_table(path)] == rows


@given(st.binary(min_size=1) | CELLS.map(str.encode), st.sampled_from(["csv", "txt", "json"]))
def test_any_bytes_are_read_or_refused(tmp_path_factory, data, suffix):
    path = tmp_path_factory.mktemp("any") / f"texts.{suffix}"
    path.write_bytes(data)
    try:
        table = read_table(path)
    except InputError:
        return
    assert all(row.fields.keys() <= table.columns.keys() for row in table)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("gb18030", "公司今年减少了温室气体排放，并且提高了可再生能源的使用比例。"),
        ("cp950", "公司今年減少了溫室氣體排放，並且提高了再生能源的使用比例。"),
        ("cp932", "当社は今年、温室効果ガスの排出を削減しました。"),
        ("cp1251", "Компания сократила выбросы парниковых газов в этом году."),
        ("cp1252", "We cut CO2 by 5% – that’s €3m."),
        ("mac_roman", "The firm’s “Café” roof"),
        ("cp1252", "Größere Anlagen für Wärme"),
    ],
)
def test_old_encodings(read, encoding, text):
    assert column(read(f"id,text\n1,{text}\n".encode(encoding))) == [text]


def test_one_damaged_byte_spoils_one_letter(read):
    table = read("text\nété à Köln\n".encode() + b"caf\xe9\n")
    assert column(table) == ["été à Köln", "caf\ufffd"]
    assert "first on line 3" in table.warnings[0]


def test_repeated_and_empty_headings_get_names(read):
    table = read(",text,Note,note,note_2\n0,a,b,c,d\n")
    assert list(table.columns.values()) == ["column_1", "text", "Note", "note_3", "note_2"]
    assert list(table[0].fields.values()) == ["0", "a", "b", "c", "d"]


def test_extra_cells_are_kept_and_named(read):
    table = read("id,text\n1,Water\n2,Waste, energy\n")
    assert column(table, "column_3") == ["", "energy"]
    assert "More cells than headings on line 3" in table.warnings[0]


def test_one_column_keeps_its_commas_and_its_empty_text(read):
    table = read('text\nWater, waste and energy\n""\n\n"Two\nlines"\n')
    assert column(table) == ["Water, waste and energy", "", "Two\nlines"]


@pytest.mark.parametrize("name", ["texts.csv", "texts.txt", "texts"])
def test_sentences_with_no_header_all_stay(read, name):
    texts = ["We cut water use, again.", '"Green" bonds paid, in part.', "Staff learn, too."]
    assert [[*row.fields.values()] for row in read("\n".join(texts), name)] == [[t] for t in texts]


def test_a_grid_with_no_header_keeps_its_first_row(read):
    table = read("1,Water\n2,Waste\n")
    assert column(table, "column_2") == ["Water", "Waste"]
    assert "No header" in table.warnings[0]


def test_a_value_that_is_an_expected_heading_is_no_header(read):
    table = read("kind,blurb\ntext,Water\nvideo,Waste\n")
    assert column(table, "blurb") == ["Water", "Waste"]


def test_a_title_that_is_an_expected_heading_is_no_header(read):
    table = read("Summary\n\nid,blurb\n1,Water\n", expected=["summary"])
    assert column(table, "blurb") == ["Water"]


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ('1,"Green" bonds,x', '"Green" bonds'),
        ('1, "Water, waste" ,x', "Water, waste"),
        ('1,"A \\"green\\" bond, sold",x', 'A "green" bond, sold'),
        ('1,"A "green" bond",x', 'A "green" bond'),
        ('1,A 5" pipe,x', 'A 5" pipe'),
    ],
)
def test_loose_quotes(read, line, text):
    assert column(read(f'id,text,note\n{line}\n2,"Next, row",y\n')) == [text, "Next, row"]


def test_an_open_quote_does_not_swallow_rows(read):
    with pytest.raises(InputError, match=r"texts\.csv: line 3: a double quote is not closed"):
        read('id,text\n1,a\n2,"b\n3,c\n')
    assert column(read('id\ttext\n2\t"b\n3\tc\n')) == ['"b', "c"]


def test_a_huge_cell(read):
    assert column(read(f"id,text\n1,{'a' * 300_000}\n")) == ["a" * 300_000]


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("MAX_ROWS", "line 5: over the limit of 2 rows"),
        ("MAX_COLUMNS", "line 1: over the limit of 2 columns"),
        ("MAX_CELLS", "line 2: over the limit of 2 cells"),
    ],
)
def test_limits(read, monkeypatch, limit, cause):
    monkeypatch.setattr(f"esglean.tables.limits.{limit}", 2)
    with pytest.raises(InputError, match=cause):
        read(written())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"%PDF-1.7\n", "a PDF, not a table"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"an old Excel file \(.xls\), or .* with a password"),
        (b"<!DOCTYPE html><html>", "a web page"),
        (bytes(range(1, 32)) * 4, "its content is binary"),
    ],
)
def test_other_files_are_named_for_what_they_are(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_only_a_workbook_has_sheets(read):
    with pytest.raises(UsageError, match="Leave out --sheet"):
        read(written(), sheet="Data")
