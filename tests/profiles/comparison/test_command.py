import csv
import json

import pytest


def test_the_table_has_the_gaps_the_formula_and_the_caveat(command, peers_folder, compared):
    outcome = command("compare", "-w", peers_folder, "--topic", "water")
    lines = [" ".join(line.split()) for line in outcome.out.splitlines()]
    assert (outcome.code, "Fir Mills Paper 2024 5 100 water" in lines) == (0, True)
    for words in (compared.method.formula, compared.method.caveat, "40.0 (+17.8)", "(gap) 100"):
        assert words in " ".join(lines)
    assert "Not found for any company: Water withdrawal." in lines
    assert "Scope 1" not in outcome.out


def test_without_peers_the_table_leads_with_figures_and_says_the_lack_once(command, peers_folder):
    out = command("compare", "-w", peers_folder, "--year", "2023").out
    assert out.startswith("Key figures")
    assert ("Disclosure risk" in out, out.count("gaps or risk"), "Too few peers" in out) == (
        False,
        1,
        False,
    )
    assert out.index("for each 100 ESG passages") < out.index("Greenhouse gases")


def test_a_figure_has_its_previous_value_and_change(command, peers_folder):
    words = " ".join(command("compare", "-w", peers_folder, "--sector", "Paper").out.split())
    assert "previous 11,000 (2023) 21,000 (2023) change −4.5% −2.4% percentile 0 20" in words


def test_one_company_is_shown_with_its_sources(command, peers_folder):
    words = " ".join(command("compare", "-w", peers_folder, "--company", "alder mills").out.split())
    assert "Water 4 40.0 20.0 70 38 3.2% 2023: 22.2, 2024: 40.0 page 1" in words
    assert "alder-2024.jsonl, page 1" in words


def test_json_has_the_method_and_each_cells_evidence(command, peers_folder, compared):
    whole = json.loads(command("compare", "-w", peers_folder, "--format", "json").out)
    assert (whole["format"], whole["method"]["formula"]) == (1, compared.method.formula)
    alder = whole["companies"][0]
    assert alder["topics"]["water"]["trend"] == {"2023": 22.2222, "2024": 40}
    assert alder["topics"]["water"]["evidence"][0]["text"].startswith("We built a closed loop")
    assert (alder["gaps"], alder["figures"]["employees"]["value"]) == (["safety"], 150)


def test_csv_and_jsonl_have_a_row_for_each_cell(command, peers, tmp_path):
    peers.edit("fir-2024.jsonl", company="=Fir")
    peers.edit("granite-2023.jsonl", year="")
    outcome = command("compare", "-w", peers.folder, "-o", tmp_path / "peers.csv")
    assert "granite-2023.jsonl is left out" in outcome.err
    assert "not conduct" in outcome.err
    rows = list(csv.DictReader((tmp_path / "peers.csv").read_text("utf-8-sig").splitlines()))
    lines = command("compare", "-w", peers.folder, "--format", "jsonl").out.splitlines()
    assert len(rows) == len(lines) == 7 * (31 + 12)
    assert {tuple(json.loads(line)) for line in lines} == {tuple(rows[0])}
    fir = {row["id"]: row for row in rows if row["company"] == "'=Fir"}
    assert (fir["scope1"]["value"], fir["scope1"]["page"]) == ("60500", "1")
    assert (fir["water"]["gap"], fir["water"]["source"]) == ("True", "fir-2024.jsonl")
    assert (fir["fatalities"]["value"], fir["fatalities"]["state"]) == ("", "not_found")


def test_weights_are_kept_only_when_asked(command, peers, tmp_path):
    def used(*more):
        outcome = command("compare", "-w", peers.folder, "--format", "json", *more)
        return json.loads(outcome.out)["materiality"]

    table = tmp_path / "weights.csv"
    table.write_text("topic,weight\nwater,1\n")
    assert [used("--materiality", table), used()] == ["weights.csv", None]
    assert [used("--materiality", table, "--keep-weights"), used()] == ["weights.csv"] * 2
    assert [used("--equal-weights"), used()] == [None, "weights.csv"]
    assert [used("--equal-weights", "--keep-weights"), used()] == [None, None]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["-o", "peers.docx"], "suffix names no format"),
        (["--format", "pdf"], "Unknown format"),
        (["-o", "."], "a folder"),
        (["-o", "workspace.db", "--format", "csv"], "its own files"),
        (["-o", "m.csv", "--materiality", "m.csv"], "would be lost"),
        (["--keep-weights"], "--materiality"),
    ],
)
def test_wrong_usage_is_refused(command, peers_folder, monkeypatch, arguments, words):
    monkeypatch.chdir(peers_folder)
    outcome = command("compare", "-w", ".", *arguments)
    assert (outcome.code, outcome.out, words in outcome.err) == (2, "", True)
