import csv
import json
import re
from dataclasses import replace

import pytest

import esglean
from esglean.report import Cell, Report, Unit


def report_of(*texts):
    units = tuple(
        Unit(id=i, text=text, page=1, topics=("water",), scores={"water": 0.9}, kind="action")
        for i, text in enumerate(texts)
    )
    return Report(source="a.pdf", sha256="0", language="en", page_count=1, units=units, model="m")


def written(results, path, **options):
    esglean.write(results, path, **options)
    return path.read_text(encoding="utf-8")


def test_json_follows_the_documented_format(fictional_report, tmp_path):
    failure = esglean.Failure(source="b.pdf", message="b.pdf: empty")
    data = json.loads(written([failure, fictional_report], tmp_path / "a.json", topics="water"))
    assert data["format"] == 1
    assert data["errors"] == [{"source": "b.pdf", "message": "b.pdf: empty"}]
    (report,) = data["reports"]
    assert " ".join(report) == (
        "source sha256 language page_count model mode model_finds_initiatives warnings "
        "units tables initiatives balance figures targets"
    )
    assert " ".join(report["units"][0]) == (
        "id page page_label text boxes role section lead_in table cells topics scores kind"
    )
    assert " ".join(report["units"][0]["boxes"][0]) == "page box"
    assert [unit["id"] for unit in report["units"]] == list(range(len(fictional_report.units)))
    assert {topic for unit in report["units"] for topic in unit["topics"]} == {"water"}
    assert all(unit["scores"].keys() == esglean.TOPICS.keys() for unit in report["units"])


def test_csv_and_jsonl_have_one_row_for_each_finding(fictional_report, tmp_path):
    expected = [(one.topic, one.unit.text) for one in fictional_report.findings()]
    lines = written(fictional_report, tmp_path / "a.jsonl").splitlines()
    assert [(row["topic"], row["text"]) for row in map(json.loads, lines)] == expected
    rows = csv.DictReader(written(fictional_report, tmp_path / "a.csv").splitlines())
    assert [(row["topic"], row["text"]) for row in rows] == expected


def test_csv_stays_text_in_a_spreadsheet(tmp_path):
    report = report_of("=1+1", "-5% water", " @home", "a\x0bb", 'Café, "水"')
    content = written(report, tmp_path / "a.csv")
    assert content.startswith("\ufeff")
    assert [row["text"] for row in csv.DictReader(content.splitlines())] == [
        *("'=1+1", "'-5% water", "' @home", "a b", 'Café, "水"')
    ]


def test_the_table_shows_counts_then_passages_and_obeys_no_markup(tmp_path):
    table = written(report_of("[bold]Less[/] \x1b[31mwater"), tmp_path / "a.txt")
    assert table.index("Environment") < table.index("Water (1)") < table.index("[bold]Less[/]")
    assert "\x1b" not in table


def test_the_table_says_when_nothing_was_found(tmp_path):
    assert "Nothing was flagged on tax." in written(
        report_of("a"), tmp_path / "a.txt", topics="tax"
    )


@pytest.mark.parametrize("suffix", ["json", "jsonl", "csv", "html", "txt"])
def test_an_interrupted_write_leaves_the_old_file_alone(tmp_path, suffix):
    def interrupted():
        yield report_of("Less water")
        raise KeyboardInterrupt

    path = tmp_path / f"findings.{suffix}"
    path.write_text("earlier findings")
    with pytest.raises(KeyboardInterrupt):
        esglean.write(interrupted(), path)
    assert [item.read_text() for item in tmp_path.iterdir()] == ["earlier findings"]


def test_a_file_name_that_is_not_utf8_still_gives_valid_json(tmp_path):
    report = replace(report_of("Less water"), source="caf\udce9.pdf")
    assert json.loads(written(report, tmp_path / "a.json"))["reports"][0]["source"] == "caf?.pdf"


def test_html_names_reports_so_that_they_differ(tmp_path):
    sources = ["/co/acme/report.pdf", "/co/beta/report.pdf", "/co/beta/other.pdf", "Norvik A/S"]
    reports = [replace(report_of("Water"), source=source) for source in sources]
    names = re.findall("<h1>(.*)</h1>", written(reports, tmp_path / "a.html"))
    assert names == ["acme/report.pdf", "beta/report.pdf", "other.pdf", "Norvik A/S"]


def report_with(**fields):
    report = report_of("Water 305 280")
    return replace(report, units=(replace(report.units[0], **fields),))


def test_the_section_is_a_column_and_stands_above_a_passage(tmp_path):
    report = report_with(section=("Planet", "Water"))
    (row,) = csv.DictReader(written(report, tmp_path / "a.csv").splitlines())
    line = json.loads(written(report, tmp_path / "a.jsonl"))
    assert row["section"] == line["section"] == "Planet > Water"
    assert "Planet &gt; Water" in written(report, tmp_path / "a.html")


def test_html_shows_a_rows_cells_under_their_headers(tmp_path):
    cells = (Cell(text="Water", column=0), Cell(text="305", column=1, headers=("<Group>", "2025")))
    page = written(report_with(cells=cells), tmp_path / "a.html")
    assert "&lt;Group&gt; · 2025</dt><dd>305</dd>" in page


@pytest.mark.parametrize(("label", "shown"), [("iv", "1 (iv)"), ("1", "1"), (None, "1")])
def test_the_table_cites_a_printed_page_number_that_differs(tmp_path, label, shown):
    table = written(report_with(page_label=label), tmp_path / "a.txt")
    assert re.search(rf"^ *{re.escape(shown)} +0.90", table, re.MULTILINE)
    assert ("Page (printed)" in table) == (label == "iv")
