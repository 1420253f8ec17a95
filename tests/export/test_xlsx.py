import io
import sys
from dataclasses import replace

import pytest
from openpyxl import load_workbook

import esglean
from esglean.report import ReportWarning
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
        "summary figures targets passages initiatives warnings reports about"
    )
    for sheet in book:
        assert sheet.auto_filter.ref == sheet.dimensions
        assert sheet.freeze_panes.endswith("2")
        assert not [cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"]


def test_the_summary_tells_zero_unsure_and_not_found_apart(path):
    latest, earlier, empty = sheets_of(path)["summary"]
    assert (latest["source"], latest["year"], latest[SCOPE_1]) == ("a.pdf", 2024, 12_500)
    assert latest["scope1 source"] == "p. 4, “12.5”, a.pdf"
    assert latest["scope1 review"] == "not reviewed"
    names = "Work-related fatalities", "Water withdrawal (m3)", "Employees"
    assert [latest[name] for name in names] == [0, "unsure", "not found"]
    assert latest["water_withdrawal source"] == "p. 7, perhaps “4”, a.pdf"
    assert earlier["scope1 review"] == "not reviewed; check: Its parts add up to 9."
    assert (empty["source"], empty["year"], empty[SCOPE_1]) == ("b.pdf", None, "not found")
    sheet = load_workbook(path)["summary"]
    assert [sheet[at].fill.fill_type for at in ("C2", "C3")] == [None, "solid"]


def test_each_value_has_its_file_page_printed_form_and_state(path):
    sheets = sheets_of(path)
    facts = "value", "source", "page", "printed", "choice", "state"
    assert [[row[name] for name in facts] for row in sheets["figures"][:2]] == [
        [12_500, "a.pdf", 4, "12.5", "chosen", "not reviewed"],
        [300, "a.pdf", 5, "300", "rival", "not reviewed"],
    ]
    assert [(row["amount"], row["page"]) for row in sheets["targets"]] == [(30, 8)]
    assert (len(sheets["passages"]), sheets["initiatives"][0]["sdgs"]) == (10, "6; 12")
    assert [tuple(row.values()) for row in sheets["warnings"]] == [
        ("cut.pdf", "error", None, "cut.pdf: damaged"),
        ("b.pdf", "warning", "2; 3", "No text."),
    ]


def test_a_metric_that_only_a_later_report_knows_gets_a_column(tmp_path):
    own = replace(with_figures().figures[2], metric="spills", unit="count")
    esglean.write([sample(), with_figures(figures=(own,))], tmp_path / "a.xlsx", figures=True)
    sheets = sheets_of(tmp_path / "a.xlsx")
    assert list(sheets) == ["summary", "figures", "warnings", "reports", "about"]
    assert [row["spills"] for row in sheets["summary"]] == ["not found", 12_500]


def test_an_empty_sheet_of_initiatives_is_explained(tmp_path):
    esglean.write(sample(initiatives=(), model_finds_initiatives=False), tmp_path / "a.xlsx")
    (warning,) = sheets_of(tmp_path / "a.xlsx")["warnings"]
    assert "cannot find initiatives" in warning["message"]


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
