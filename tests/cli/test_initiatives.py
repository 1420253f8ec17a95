import csv
from dataclasses import replace

import esglean


def test_only_initiatives_are_shown(command, fictional_pdf, fictional_report):
    result = command("analyse", fictional_pdf, "--initiatives", "--format", "csv")
    texts = [row["text"] for row in csv.DictReader(result.out.splitlines())]
    assert result.code == 0
    assert texts == [one.text for one in fictional_report.initiative_findings()] != []


def test_a_report_without_initiatives_is_named(command, jsonl):
    path = jsonl([{"text": "Contents"}])
    result = command("analyse", path, "--initiatives", "--format", "jsonl")
    assert (result.code, result.out) == (0, "")
    assert "units.jsonl: No initiatives were found." in result.err


def test_the_lexical_model_is_refused_before_any_file_is_read(command):
    result = command("analyse", "missing.pdf", "--initiatives", "--model", "lexical")
    assert (result.code, result.out) == (2, "")
    assert "The lexical model cannot find initiatives" in result.err
    assert "--model english" in result.err


def test_the_lexical_models_table_says_why_it_has_no_initiatives(command, jsonl):
    result = command("analyse", jsonl([{"text": "We fitted rain tanks."}]), "--model", "lexical")
    assert (result.code, "cannot find initiatives" in result.out) == (0, True)


def test_a_topic_is_refused_for_a_model_without_topics(command, monkeypatch):
    installed = esglean.describe_model()
    tagger = replace(installed, card=replace(installed.card, name="tagger", topics=[]))
    monkeypatch.setattr(esglean, "describe_model", lambda name: tagger)
    result = command("analyse", "missing.pdf", "--topic", "water")
    assert (result.code, "The tagger model gives no topics" in result.err) == (2, True)


def test_an_earlier_table_or_page_is_not_read_as_a_report(command, jsonl):
    folder = jsonl([{"text": "We installed solar panels on three warehouses."}]).parent
    for name in ("out.txt", "out.html") * 2:
        assert command("analyse", folder, "--initiatives", "-o", folder / name).code == 0
    assert (folder / "out.txt").read_text(encoding="utf-8").count("passages flagged") == 1
