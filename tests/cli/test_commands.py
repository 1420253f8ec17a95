import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from esglean.cli.app import app
from esglean.reading import limits
from tests.pdfs import text, write_pdf
from tests.tiny import write_recipe


def test_the_table_goes_to_stdout(command, fictional_pdf):
    result = command("analyse", fictional_pdf, "--topic", "water")
    assert result.code == 0
    assert re.search(r"1 +[01]\.\d\d +figure +Freshwater withdrawal fell", result.out)
    assert "bribery" not in result.out


def test_a_bad_file_fails_alone(command, fictional_pdf, tmp_path):
    (tmp_path / "empty").mkdir()
    files = [tmp_path / "missing.pdf", fictional_pdf, tmp_path / "empty"]
    result = command("analyse", *files, "--model", "lexical", "--format", "json")
    data = json.loads(result.out)
    assert result.code == 1
    assert [one["source"] for one in data["reports"]] == [str(fictional_pdf)]
    assert [one["source"] for one in data["errors"]] == [str(files[0]), str(files[2])]
    assert "missing.pdf: no such file" in result.err


def test_a_warning_leaves_the_exit_code_at_zero(command, tmp_path):
    path = write_pdf(tmp_path / "a.pdf", [text(50, 200, "We saved water.")], [], encrypt="key")
    output = tmp_path / "new" / "a.csv"
    result = command("analyse", path, "--password", "key", "--model", "lexical", "-o", output)
    assert (result.code, result.out) == (0, "")
    assert "a.pdf: Page 2: No text" in result.err
    assert "We saved water." in output.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--topic", "watr"], "Did you mean 'water'?"),
        (["--model", "nothing"], "Use default, accurate or lexical"),
        (["--format", "yaml"], "Unknown format 'yaml'"),
        (["-o", "a.doc"], "its suffix names no format"),
        (["-o", "units.jsonl"], "it is also an input"),
        (["-o", "new/", "--format", "csv"], "a folder. Name a file"),
        (["--no-such-flag"], "No such option"),
    ],
)
def test_wrong_usage_exits_with_two(command, arguments, cause):
    result = command("analyse", "units.jsonl", *arguments)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err


def test_an_input_found_in_a_folder_is_not_overwritten(command, jsonl):
    path = jsonl([{"text": "We saved water."}])
    assert command("analyse", path.parent, "-o", path).code == 2
    assert path.read_text() == '{"text": "We saved water."}\n'


def test_findings_beside_the_reports_are_not_read_as_a_report(command, jsonl):
    folder = jsonl([{"text": "We cut freshwater withdrawal by 18% at our plants."}]).parent
    output, written = folder / "findings.jsonl", []
    for _ in range(2):
        assert command("analyse", folder, "--model", "lexical", "-o", output).code == 0
        written.append(output.read_text())
    assert written[0] == written[1] != ""


def test_a_run_that_read_nothing_keeps_earlier_results(command, tmp_path):
    output = tmp_path / "a.json"
    assert command("analyse", "first.pdf", "-o", output).code == 1
    result = command("analyse", "second.pdf", "-o", output)
    assert (result.code, "a.json: left as it was" in result.err) == (1, True)
    assert json.loads(output.read_text())["errors"][0]["source"] == "first.pdf"


def test_a_tilde_starts_a_name_and_a_dash_is_stdout(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pdf(tmp_path / "~draft.pdf", [text(50, 200, "We cut freshwater withdrawal by 18%.")])
    result = command("analyse", "~draft.pdf", "--model", "lexical", "--format", "csv", "-o", "-")
    assert (result.code, "~draft.pdf,1" in result.out) == (0, True)


def test_an_unwritable_output_is_an_error(command, fictional_pdf):
    result = command("analyse", fictional_pdf, "-o", fictional_pdf / "a.csv")
    assert result.code == 1
    assert "a.csv: cannot be written" in result.err


def test_only_debug_shows_a_traceback(command):
    assert "Traceback" not in command("analyse", "missing.pdf").err
    assert "Traceback" in command("analyse", "missing.pdf", "--debug").err


def test_train_then_evaluate_then_show(command, tmp_path):
    folder, labelled = tmp_path / "model", tmp_path / "labelled.jsonl"
    assert command("train", write_recipe(tmp_path, "lexical"), "-o", folder).code == 0
    table = command("evaluate", labelled, "--model", folder).out
    assert re.search(r"micro +\d+ +[01]\.\d{3} \[[01]\.\d\d, [01]\.\d\d\]", table)
    data = json.loads(command("evaluate", labelled, "--model", folder, "--format", "json").out)
    assert data["topics"]["water"]["support"] == labelled.read_text().count('["water"]')
    assert "validation_companies: firm" in command("models", "show", folder).out


def test_evaluate_keeps_to_the_models_languages(command, jsonl):
    path = jsonl([{"text": "Eau", "topics": [], "language": code} for code in ("en", "fr", "fr")])
    assert "on 1 unit (en)" in command("evaluate", path, "--model", "lexical").out
    assert "on 3 units" in command("evaluate", path, "--model", "lexical", "--language", "all").out


def test_models_lists_what_is_cached(command, tmp_path, monkeypatch):
    def ready():
        rows = json.loads(command("models", "--format", "json").out)["models"]
        return {row["name"] for row in rows if row["ready"]}

    monkeypatch.setenv("ESGLEAN_CACHE", str(tmp_path))
    assert ready() == (lexical := {"lexical", "lexical-fr-zh"})
    assert command("models", "fetch").code == 0
    assert ready() == {"default", "english", *lexical}
    assert command("models", "fetch", "goals").code == 0
    assert ready() == {"default", "english", "goals", *lexical}


def test_help_imports_nothing_heavy():
    arguments = [sys.executable, "-X", "importtime", "-m", "esglean", "--help"]
    result = subprocess.run(arguments, capture_output=True, text=True, check=True)
    imported = set(re.findall(r"\| +(\w+)", result.stderr))
    assert "typer" in imported
    assert not imported & {"numpy", "onnxruntime", "pypdfium2", "sklearn", "torch", "jinja2"}


def test_every_command_and_option_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")

    def names(group, prefix):
        for name, command in getattr(group, "commands", {}).items():
            yield f"{prefix} {name}"
            yield from (flag for one in command.params for flag in one.opts if flag[0] == "-")
            yield from names(command, f"{prefix} {name}")

    expected = set(names(typer.main.get_command(app), "esglean"))
    assert {"esglean models fetch", "--topic"} <= expected
    assert [name for name in expected if name not in manual] == []


def test_every_limit_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    assert [name for name in vars(limits) if name.isupper() and f"`{name}`" not in manual] == []
