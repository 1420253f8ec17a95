from datetime import date
from pathlib import Path

import pytest
from openpyxl import Workbook

from esglean.errors import InputError
from esglean.workspace.details import Details
from esglean.workspace.manifest import read_manifest

ACME = Details("Acme", 2023)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    (tmp_path / "current").mkdir()
    monkeypatch.chdir(tmp_path / "current")


@pytest.fixture
def file(tmp_path):
    def write(name, text="A report."):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def manifest(file):
    return lambda *rows: file("list/manifest.csv", "\n".join(["file,company,year", *rows]))


def test_a_table_as_a_spreadsheet_saves_it(file, caplog):
    report = file("a.pdf")
    rows = [
        "Portfolio;;;;",
        "Report;Company Name;Fiscal_Year;Industry (optional);File name",
        'Our year;"Acme; Sons ";2022/23;Steel;a.pdf',
        ";;;;",
    ]
    path = file("list.csv", "\ufeff" + "\r\n".join(rows))
    assert read_manifest(path) == [(report, Details("Acme; Sons", 2023, "Steel"))]
    assert caplog.messages == [f"{path}: Left out, as a title above the header: line 1."]


def test_a_workbook_with_numbers_dates_and_a_cover_sheet(file, tmp_path, caplog):
    book = Workbook()
    book.active.append(["Notes on this list"])
    sheet = book.create_sheet("Reports")
    for row in (["Path", "Issuer", "FY"], ["a.pdf", 3, 2023.0], ["b.pdf", "B", date(2024, 6, 30)]):
        sheet.append(row)
    book.save(tmp_path / "list.xlsx")
    expected = [(file("a.pdf"), Details("3", 2023)), (file("b.pdf"), Details("B", 2024))]
    assert read_manifest(tmp_path / "list.xlsx") == expected
    assert 'Read the sheet "Reports"' in caplog.text
    assert "--sheet" not in caplog.text


def test_files_are_sought_beside_the_manifest_then_here_then_among_the_named(file, manifest):
    named = [file("list/a.pdf"), file("current/b.pdf"), file("far/c.pdf")]
    file("current/a.pdf")
    path = manifest("a.pdf,A,2021", "b.pdf,B,2022", "c.pdf,C,2023")
    assert [found for found, _ in read_manifest(path)] == [
        named[0],
        Path("b.pdf"),
        path.with_name("c.pdf"),
    ]
    years = [(found, details.year) for found, details in read_manifest(path, named)]
    assert years == list(zip(named, (2021, 2022, 2023), strict=True))


@pytest.mark.parametrize(
    "written",
    [
        "2023\\Société.pdf",
        ".\\2023\\SOCIÉTÉ.PDF",
        "2023/Société",
        '"""C:\\Users\\analyst\\2023\\Société.pdf"""',
    ],
)
def test_names_from_another_computer(file, manifest, written):
    report = file("list/2023/Socie\u0301te\u0301.pdf")
    ((found, _),) = read_manifest(manifest(f"{written},Acme,2023"))
    assert found.samefile(report)


def test_named_files_choose_the_rows(file, manifest, caplog):
    chosen, _, unlisted = file("list/a.pdf"), file("list/b.pdf"), file("list/c.pdf")
    path = manifest("a.pdf,Acme,2023", "b.pdf,B,2023", "gone.pdf,Gone,2020")
    assert read_manifest(path, [unlisted, chosen]) == [
        (chosen, ACME),
        (unlisted, Details()),
    ]
    assert caplog.messages == [
        f"{path}: no file was found for line 4.",
        f"{unlisted}: no row in {path} gives its company and year.",
    ]


def test_a_copy_takes_the_row_of_its_original_and_a_namesake_does_not(file, manifest):
    copy, namesake = file("mine/a.pdf"), file("mine/b.pdf")
    copy.write_bytes(file("list/a.pdf").read_bytes())
    namesake.write_bytes(file("list/b.pdf").read_bytes() + b"more")
    path = manifest("a.pdf,Acme,2023", "b.pdf,B,2023")
    assert read_manifest(path, [copy, namesake]) == [(copy, ACME), (namesake, Details())]


def test_files_of_one_name_are_told_apart_by_their_folders(file, manifest):
    named = [file("far/2023/report.pdf"), file("far/2024/report.pdf")]
    path = manifest(*(f"{year}/report.pdf,Acme,{year}" for year in (2022, 2023, 2024)))
    files = [found for found, _ in read_manifest(path, named)]
    assert files == named
    with pytest.raises(InputError, match=r"line 2: report\.pdf may be .*Give its folder too"):
        read_manifest(manifest("report.pdf,Acme,2023"), named)


def test_a_repeated_row_counts_once_and_a_blank_cell_gets_a_warning(file, manifest, caplog):
    path = manifest("a.pdf,Acme,", "./a.pdf,Acme,2023", "b.pdf,,2024")
    expected = [(file("list/a.pdf"), ACME), (file("list/b.pdf"), Details(year=2024))]
    assert read_manifest(path) == expected
    assert caplog.messages == [f"{path}: no company on line 4."]


def test_every_faulty_row_is_named_in_one_error(file, manifest):
    file("list/folder/a.pdf")
    rows = ["a.pdf,Acme,2023", "b.pdf,B,23", ",C,2023", "a.pdf,Acme,2024", "folder,D,2023"]
    with pytest.raises(InputError) as refusal:
        read_manifest(manifest(*rows))
    count, year, unnamed, clash, folder = refusal.value.problem.split("\n  ")
    assert count == "4 rows need correcting."
    assert year.startswith('line 3: The year "23" is not clear.')
    assert unnamed.startswith("line 4: No file is named.")
    assert clash == 'line 5: a.pdf has "2024" here, but "2023" on line 2. Keep one row.'
    assert folder.startswith("line 6: folder is a folder.")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("file,company,ticker\na.pdf,Acme,ACM", r"no column for the year \(its columns: file, co"),
        ("file,company,year\n", "it lists no file"),
        ("file,company,year,year\na.pdf,Acme,2023,2024", 'two columns are headed "year"'),
    ],
)
def test_a_table_that_is_no_manifest(file, text, problem):
    with pytest.raises(InputError, match=problem):
        read_manifest(file("list.csv", text))
