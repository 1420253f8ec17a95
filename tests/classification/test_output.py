import csv
import json
import os
from datetime import UTC, date, datetime

import pytest
from openpyxl import load_workbook

from esglean import UsageError
from esglean.classification import classify
from esglean.tables import read_table

ROWS = [
    {"Id": "007", "text": "=Solar\nand water", "change": "-1.5", "day": date(2024, 2, 1)},
    {"Id": 2**60, "text": "[bold]Tax\x1b[2J\x9b", "change": float("nan"), "day": ["a"]},
]


@pytest.fixture
def result(model):
    return classify("sdgs", ROWS, model=model)


@pytest.fixture
def run(command, model, monkeypatch):
    def load(name):
        assert name == "goals"
        return model

    monkeypatch.setattr("esglean.classification.pipeline.load_classifier", load)
    return lambda *arguments: command("classify", "sdgs", *arguments)


def test_json_has_an_envelope_and_jsonl_none(result, tmp_path):
    result.write(tmp_path / "out.json")
    result.write(tmp_path / "out.jsonl")
    whole = json.loads((tmp_path / "out.json").read_text())
    lines = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert (whole["format"], whole["model"], whole["rows"]) == (1, "keywords", lines)
    assert [row["labels"] for row in lines] == [[7, 6], []]
    assert lines[0]["scores"] == {str(goal): 0.01 for goal in range(1, 18)} | {"6": 0.7, "7": 0.9}
    assert [row["text"] for row in lines] == [row["text"] for row in ROWS]
    assert (lines[0]["day"], lines[1]["change"]) == ("2024-02-01", None)


def test_csv_keeps_text_as_text_and_numbers_as_numbers(result, tmp_path):
    result.write(tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        first, second = csv.DictReader(file)
    assert [*first.values()][:5] == ["007", "'=Solar\nand water", "-1.5", "2024-02-01", "7; 6"]
    assert (first["score_7"], json.loads(first["scores"])["7"]) == ("0.9", 0.9)
    assert (second["text"], second["labels"], second["day"]) == ("[bold]Tax [2J ", "", '["a"]')


def test_xlsx_holds_no_formula_and_rounds_no_id(result, tmp_path):
    result.write(tmp_path / "out.xlsx")
    sheet = load_workbook(tmp_path / "out.xlsx")["sdgs"]
    assert (sheet["B2"].value, sheet["B2"].data_type) == ("=Solar\nand water", "s")
    assert [cell.value for cell in sheet["A"]] == ["Id", "007", str(2**60)]
    assert (sheet["D2"].value, sheet["E2"].value) == (datetime(2024, 2, 1), "7; 6")
    assert (sheet["M1"].value, sheet["M2"].value) == ("score_7", 0.9)


def test_xlsx_says_what_it_cannot_hold(model, tmp_path, caplog):
    row = {"text": "a" * 40_000 + " water", "note": "_x000A_\ud800", "at": datetime.now(UTC)}
    classify("sdgs", [row], model=model).write(tmp_path / "out.xlsx")
    fields = read_table(tmp_path / "out.xlsx")[0].fields
    assert (len(fields["text"]), fields["labels"], fields["note"]) == (32_767, "6", "_x000A_?")
    assert "cut short on row 2" in caplog.text


def test_the_terminal_shows_text_as_it_is(result, capsys):
    result.write()
    out = capsys.readouterr().out
    assert "1 of 2 texts got a goal" in out
    assert "7 Affordable and clean energy (0.90)" in out
    assert "[bold]Tax [2J" in out
    assert "\x1b" not in out


def test_a_failed_write_leaves_the_old_file(result, tmp_path, monkeypatch):
    def interrupt(value):
        raise KeyboardInterrupt

    (tmp_path / "out.csv").write_text("old")
    monkeypatch.setattr("esglean.classification.output.csv.as_json", interrupt)
    with pytest.raises(KeyboardInterrupt):
        result.write(tmp_path / "out.csv")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_the_input_is_never_written_over(save, model, tmp_path, link):
    link(save("text\nWater"), tmp_path / "other.csv")
    with pytest.raises(UsageError, match="also an input"):
        classify("sdgs", tmp_path / "texts.csv", model=model).write(tmp_path / "other.csv")


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "json", "jsonl"])
def test_results_can_be_classified_again(save, model, tmp_path, suffix):
    classify("sdgs", save("id,text\n1,Water"), model=model).write(tmp_path / f"out.{suffix}")
    (record,) = classify("sdgs", tmp_path / f"out.{suffix}", model=model).records()
    assert (record["labels"], record["input_labels"]) in (([6], "6"), ([6], [6]))


def test_the_command_parts_results_from_messages(run, save):
    outcome = run(save("id;Aim\n1;Water\n2;"), "--column", "aim", "--format", "jsonl")
    assert [json.loads(line)["labels"] for line in outcome.out.splitlines()] == [[6], []]
    assert "No text, and so no goal, on line 3." in outcome.err
    assert outcome.code == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "texts.csv"], "also an input"),
        (["-o", "."], "a folder"),
        (["-o", "out.pdf"], "its suffix names no format"),
        (["--format", "html"], "Unknown format 'html'"),
    ],
)
def test_wrong_usage_is_refused_before_any_work(run, save, model, monkeypatch, options, cause):
    monkeypatch.chdir(save("text\nWater").parent)
    outcome = run("texts.csv", *options)
    assert (outcome.code, outcome.out, model.seen) == (2, "", [])
    assert cause in outcome.err


def test_a_file_given_without_its_label_set_is_told_what_to_add(command):
    outcome = command("classify", "texts.csv")
    assert outcome.code == 2
    assert "Name issues or sdgs first" in outcome.err
