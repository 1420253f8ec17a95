import io
import sys
import zipfile
from dataclasses import replace

import pytest
from openpyxl import load_workbook

import esglean
from esglean.report import Cell, ReportWarning
from tests.export.samples import sample, sheets_of, with_figures

FAILURE = esglean.Failure(source="cut.pdf", message="cut.pdf: damaged")
SCOPE_1 = "Scope 1 emissions (tCO2e)"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    warned = sample(source="b.pdf", warnings=(ReportWarning(message="No text.", pages=(2, 3)),))
    path = tmp_path_factory.mktemp("book") / "a.xlsx"
    esglean.write(iter([FAILURE, with_figures(), warned]), path)
    return path


def test_every_sheet_is_ready_for_work(path):
    book = load_workbook(path)
    assert " ".join(book.sheetnames) == (
        "summary about trends figures targets passages initiatives warnings reports"
    )
    for sheet in book:
        assert sheet.auto_filter.ref == sheet.dimensions
        assert sheet.freeze_panes.endswith("2")
        assert not [cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"]
        assert not [one.value for one in sheet[1] if "_" in one.value or one.value[0].islower()]


def test_the_first_sheet_says_what_it_is_above_a_plain_table(path):
    with zipfile.ZipFile(path) as packed:
        assert "ESG key figures from 2 reports" in packed.read("xl/drawings/drawing1.xml").decode()
    assert load_workbook(path)["summary"]["A1"].value == "File"


def test_the_summary_has_two_years_side_by_side_with_their_sources(path):
    rows = {(row["File"], row["Key figure"]): row for row in sheets_of(path)["summary"]}
    row = rows["a.pdf", "Scope 1 emissions"]
    assert (row["Year"], row["Value"], row["Previous year"]) == (2024, 12_500, 2023)
    assert row["Change"] == 12_500 - row["Previous value"]
    assert row["Change (%)"] == pytest.approx(row["Change"] / row["Previous value"])
    assert (row["Source"], row["Review"]) == ("p. 4, “12.5”, a.pdf", "not reviewed")
    assert row["Previous source"].endswith("a.pdf")
    assert row["Notes"] == "2023 check: Its parts add up to 9."
    names = "Work-related fatalities", "Water withdrawal", "Employees"
    assert [rows["a.pdf", name]["Value"] for name in names] == [0, "unsure", "not found"]
    assert rows["a.pdf", "Water withdrawal"]["Source"] == "p. 7, perhaps “4”, a.pdf"
    empty = rows["b.pdf", "Scope 1 emissions"]
    assert (empty["Year"], empty["Value"], empty["Review"]) == (None, "not found", None)
    assert list(rows)[5][1] in names[:2]  # those that nobody gives come last
    sheet = load_workbook(path)["summary"]
    assert [sheet[at].fill.fill_type for at in ("E2", "G2", "H2")] == [None, "solid", "solid"]


def test_one_figure_of_a_later_year_does_not_hide_the_others(tmp_path):
    report = with_figures()
    later = replace(report.figures[2], metric="waste_total", year=2030)
    esglean.write(replace(report, figures=(*report.figures, later)), tmp_path / "a.xlsx")
    row = sheets_of(tmp_path / "a.xlsx")["summary"][0]
    assert (row["Year"], row["Value"], row["Previous year"]) == (2024, 12_500, 2023)


def test_the_trends_have_the_values_together_and_then_their_sources(path):
    latest, earlier, empty = sheets_of(path)["trends"]
    assert list(latest)[2:4] == [SCOPE_1, "Scope 2 emissions, method not stated (tCO2e)"]
    assert (latest["Year"], latest[SCOPE_1], empty[SCOPE_1]) == (2024, 12_500, "not found")
    assert latest["Scope 1 emissions: source"] == "p. 4, “12.5”, a.pdf"
    assert earlier["Scope 1 emissions: review"] == "not reviewed; check: Its parts add up to 9."


def test_each_value_has_its_file_page_printed_form_and_state(path):
    sheets = sheets_of(path)
    facts = "Value", "File", "Page", "As printed", "Choice", "State"
    assert [[row[name] for name in facts] for row in sheets["figures"][:2]] == [
        [12_500, "a.pdf", 4, "12.5", "chosen", "not reviewed"],
        [300, "a.pdf", 5, "300", "rival", "not reviewed"],
    ]
    assert [(row["Amount"], row["Page"]) for row in sheets["targets"]] == [(30, 8)]
    assert (len(sheets["passages"]), sheets["initiatives"][0]["SDGs"]) == (10, "6; 12")
    assert [tuple(row.values()) for row in sheets["warnings"]] == [
        ("cut.pdf", "error", None, "cut.pdf: damaged"),
        ("b.pdf", "warning", "2; 3", "No text."),
    ]


def test_topics_have_names_and_every_word_has_a_key(path):
    sheets = sheets_of(path)
    explained = {row["Subject"] for row in sheets["about"]}
    assert explained >= {*sheets} - {"about"} | {"Score", "rival", "not reviewed", "action"}
    for row in sheets["passages"]:
        assert row["Topic"] == esglean.TOPICS[row["Topic id"]].name
        assert row["Topic"] in explained


def test_a_tables_row_has_its_column_heads_and_is_wrapped(tmp_path):
    report, heads = sample(), [(), ("Group", "2017"), ("Group", "2016")]
    cells = tuple(
        Cell(text=text, column=at, headers=heads[at])
        for at, text in enumerate(["Injury rate", "1.3", "1.4"])
    )
    units = [replace(one, text="Injury rate 1.3 1.4", cells=cells) for one in report.units]
    esglean.write(replace(report, units=tuple(units)), tmp_path / "a.xlsx")
    sheets, headed = (
        sheets_of(tmp_path / "a.xlsx"),
        "Injury rate | Group 2017: 1.3 | Group 2016: 1.4",
    )
    assert {row["Text"] for row in sheets["passages"]} == {headed}
    assert not sheets["initiatives"][0]["Text"].replace(headed, "").strip()
    assert load_workbook(tmp_path / "a.xlsx")["passages"]["C2"].alignment.wrap_text


def test_a_metric_that_only_a_later_report_knows_gets_its_rows(tmp_path):
    own = replace(with_figures().figures[2], metric="spills", unit="count")
    esglean.write([sample(), with_figures(figures=(own,))], tmp_path / "a.xlsx", figures=True)
    sheets = sheets_of(tmp_path / "a.xlsx")
    assert list(sheets) == ["summary", "about", "trends", "figures", "warnings", "reports"]
    assert [row["spills"] for row in sheets["trends"]] == ["not found", 12_500]
    assert [row["Value"] for row in sheets["summary"][:2]] == ["not found", 12_500]


def test_an_empty_sheet_of_initiatives_is_explained(tmp_path):
    esglean.write(sample(initiatives=(), model_finds_initiatives=False), tmp_path / "a.xlsx")
    (warning,) = sheets_of(tmp_path / "a.xlsx")["warnings"]
    assert "cannot find initiatives" in warning["Message"]


@pytest.mark.parametrize("format", ["xlsx", "parquet"])
class TestBinaryFormats:
    def test_a_terminal_is_refused_before_any_report_is_read(self, format, monkeypatch):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        with pytest.raises(esglean.UsageError, match=f"as in -o results.{format}"):
            esglean.write((pytest.fail("read") for _ in [1]), format=format)

    def test_a_pipe_gets_the_file(self, format, capsysbinary):
        import pyarrow.parquet

        esglean.write(with_figures(), format=format, figures=True)
        piped = io.BytesIO(capsysbinary.readouterr().out)
        rows = (
            sheets_of(piped)["figures"] if format == "xlsx" else pyarrow.parquet.read_table(piped)
        )
        assert len(rows) == 5

    def test_the_old_file_outlives_a_failure(self, format, tmp_path):
        def interrupted():
            yield with_figures()
            raise KeyboardInterrupt

        (path := tmp_path / f"a.{format}").write_text("old")
        with pytest.raises(KeyboardInterrupt):
            esglean.write(interrupted(), path)
        with pytest.raises(esglean.OutputError, match="no report could be read"):
            esglean.write([FAILURE], path)
        assert [(one.name, one.read_text()) for one in tmp_path.iterdir()] == [(path.name, "old")]
