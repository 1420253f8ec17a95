import json

from tests.export.samples import sheets_of

METRICS = """
format = 1

[metrics.coal]
name = "Coal burnt"
unit = "t"
names = ["coal"]

[metrics.ash]
name = "Fly ash"
unit = "t"
names = ["fly ash"]
"""


def test_own_metrics_and_failed_files_reach_the_workbook(command, jsonl, tmp_path):
    units = jsonl([{"text": "In 2024, coal was 950 tonnes.", "page": 3}])
    (tmp_path / "own.toml").write_text(METRICS)
    options = (
        "--metrics-file",
        tmp_path / "own.toml",
        "--model",
        "lexical",
        "-o",
        tmp_path / "a.xlsx",
    )
    assert command("analyse", units, tmp_path / "absent.pdf", *options).code == 1
    sheets = sheets_of(tmp_path / "a.xlsx")
    (row,) = sheets["trends"]
    assert (row["Year"], row["Coal burnt (t)"], row["Fly ash (t)"]) == (2024, 950, "not found")
    (error,) = (row for row in sheets["warnings"] if row["Level"] == "error")
    assert error["File"].endswith("absent.pdf")


def test_figures_written_beside_the_reports_are_not_read_as_one(command, jsonl, tmp_path):
    jsonl([{"text": "In 2024, our Scope 1 emissions were 900 tCO2e.", "page": 1}])
    output = tmp_path / "figures.jsonl"
    for _ in range(2):
        assert not command(
            "analyse", tmp_path, "--figures", "--model", "lexical", "-o", output
        ).code
        (line,) = output.read_text().splitlines()
        assert (json.loads(line)["metric"], json.loads(line)["value"]) == ("scope1", 900)
