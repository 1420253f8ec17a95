import csv
import io
import json

import pytest

CELL = "scope1", "--company", "Alder", "--year", "2022"


@pytest.fixture
def figures(command, workspace):
    return lambda *arguments: command("figures", *arguments, "-w", workspace.folder)


def test_a_listing_has_the_source_and_state_beside_each_value(figures):
    rows = list(csv.DictReader(io.StringIO(figures("list", "--format", "csv").out)))
    by_cell = {(row["company"], row["year"], row["metric"]): row for row in rows}
    columns = "value", "state", "printed", "source", "page", "flags"
    assert [by_cell["Alder", "2022", "scope1"][key] for key in columns] == [
        *["1205", "found", "1,205", "alder-2022.jsonl", "1", "restated"]
    ]
    assert [by_cell["Alder", "2022", one]["value"] for one in ("fatalities", "scope3")] == ["0", ""]
    assert ("'=Birch", "2023", "scope1") in by_cell
    whole = json.loads(figures("list", "--flagged", "--year", "2023", "--format", "json").out)
    assert (whole["format"], [one["value"] for one in whole["figures"]]) == (1, [49000])
    table = figures("list", "--state", "unsure")
    assert (table.out.count("unsure  "), table.code) == (2, 0)
    assert "No key figure fits" in figures("list", "--sector", "Banks").err


def test_the_wide_form_has_companies_down_and_metrics_across(figures, tmp_path):
    figures("decide", *CELL, "--value", "1 234,5")
    wide = "list", "--wide", "--metric", "fatalities", "--metric", "scope1"
    figures(*wide, "-o", tmp_path / "wide.jsonl")
    rows = list(map(json.loads, (tmp_path / "wide.jsonl").read_text().splitlines()))
    assert [
        (one["year"], one["scope1"], one["fatalities"], one["fatalities.state"]) for one in rows
    ] == [
        *[(2023, 1411, None, "not_found"), (2022, 1234.5, 0, "found"), (2021, 1105, None, None)],
        (2023, 77, None, "not_found"),
    ]
    assert (rows[1]["scope1.state"], rows[1]["scope1.page"]) == ("typed", None)
    assert "! ✓ 1,234.5" in figures(*wide).out


def test_the_legend_explains_only_what_the_table_shows(figures):
    assert "not reviewed yet" in figures("list").out
    figures("decide", *CELL, "--accept")
    table = figures("list", "--state", "reviewed").out
    assert ("not reviewed" in table, "! to check" in table) == (False, True)


def test_a_rival_is_shown_picked_and_taken_back(figures):
    shown = figures("show", *CELL).out
    assert "A later report restates it as 1,307" in shown
    candidates = json.loads(figures("show", *CELL, "--format", "json").out)["candidates"]
    assert candidates[2]["id"] in shown
    assert "800 tCO2e (picked)" in figures("decide", *CELL, "--pick", candidates[2]["id"]).err
    assert "scope1: not disclosed" in figures("decide", *CELL, "--not-disclosed").err
    figures("decide", "fatalities", "--report", "1", "--year", "2022", "--accept")
    assert "(picked)" in figures("decide", *CELL, "--undo").err
    assert figures("decide", *CELL, "--undo", "--reviewer", "second").code == 2
    assert figures("decide", *CELL).code == figures("decide", *CELL, "--accept", "--undo").code == 2


def test_metrics_are_added_listed_and_removed(figures, metric_file, workspace):
    assert "Your files: spills.toml" in figures("metrics", "--add", metric_file()).out
    assert "spills,Spills,t," in figures("metrics", "--format", "csv").out
    assert figures("list", "-o", workspace.folder / "workspace.db", "--format", "csv").code == 2
    assert "spills" not in figures("metrics", "--remove", "spills.toml").out


def test_ready_metrics_are_named_and_kept_as_a_file(figures, workspace):
    assert "injury_rate, scope1_2" in figures("metrics").out
    listed = json.loads(figures("metrics", "--add", "injury-rate", "--format", "json").out)
    assert (listed["files"], listed["ready"]) == (["injury_rate.toml"], ["scope1_2"])
    assert (workspace.folder / "metrics/injury_rate.toml").is_file()
    assert "recordable_rate" not in figures("metrics", "--remove", "injury-rate").out
    assert "injury_rate, scope1_2" in figures("metrics", "--add", "injuries").err
