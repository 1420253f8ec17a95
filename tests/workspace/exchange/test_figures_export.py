import json
import shutil

import pytest
from pyarrow.parquet import read_table

import esglean
from esglean import UsageError, Workspace
from tests.export.samples import sheets_of
from tests.peers import PLEDGE, Filing, Line, build_peers, says, states

SCOPE_1 = "Scope 1 emissions (tCO2e)"
_RIVAL = Line("In 2024, our Scope 1 emissions were about 300 tCO2e.", "ghg", "figure")
_FILINGS = [
    Filing("Alder", 2024, "Paper", [*states(2024, 10_500, 150), _RIVAL, PLEDGE, *says(water=3)]),
    Filing("Alder", 2023, "Paper", [*states(2023, 11_000, 140), *says(water=1)]),
    Filing("Birch", 2024, "Paper", [*states(2024, 20_500, 300), *says("action", water=4)]),
    Filing("=Cedar", 2024, "Paper", states(2024, 30_500, 450), "cedar.jsonl"),
    Filing("Granite", 2024, "Banks", says(privacy=3)),
    Filing(None, None, None, states(2022, 5, 60), "stray.jsonl"),
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = build_peers(tmp_path_factory.mktemp("figures") / "workspace", _FILINGS)
    with Workspace(folder) as workspace:
        decide, ann = workspace.figures.decide, {"reviewer": "ann"}
        cell = workspace.figures.cell("Alder", 2024, "scope1")
        (rival,) = (one for one in cell.candidates if one.figure.value == 300)
        decide("Alder", 2024, "scope1", candidate=rival.id, **ann)
        decide("Alder", 2024, "employees", **ann)
        decide("Alder", 2024, "fatalities", value=0, page=2, **ann)
        decide("Birch", 2024, "scope1", value="21.5 kt", note="erratum", **ann)
        decide("Birch", 2024, "employees", "reject", note="only a range", **ann)
        workspace.receive(__file__, name="waiting.txt")
    return folder


@pytest.fixture
def workspace(built, tmp_path):
    with Workspace(shutil.copytree(built, tmp_path / "workspace")) as opened:
        yield opened


def summary_of(sheets, name="Scope 1 emissions"):
    return {row["Company"]: row for row in sheets["summary"] if row["Key figure"] == name}


def trends_of(sheets):
    return {(row["Company"], row["Year"]): row for row in sheets["trends"]}


def written(workspace, maker, path, **filters):
    if maker == "export":
        workspace.export(path, **filters)
    else:
        esglean.compare(workspace, **filters).write(path)
    return sheets_of(path)


@pytest.mark.parametrize("maker", ["export", "compare"])
def test_corrections_and_notes_show_in_the_workbook(workspace, maker, tmp_path):
    sheets = written(workspace, maker, tmp_path / "a.xlsx")
    alder, birch, cedar = (summary_of(sheets)[name] for name in ("Alder", "Birch", "=Cedar"))
    assert [(row["Value"], row["Review"]) for row in (alder, birch, cedar)] == [
        (300, "picked by ann"),
        (21_500, "typed by ann"),
        (30_500, "not reviewed"),
    ]
    assert cedar["Source"] == "p. 1, “30,500 tCO2e”, cedar.jsonl"
    assert (birch["Notes"], birch["Previous year"]) == ("2024 note: erratum", None)
    people, deaths = summary_of(sheets, "Employees"), summary_of(sheets, "Work-related fatalities")
    assert (deaths["Alder"]["Value"], deaths["Birch"]["Value"]) == (0, "not found")
    assert (deaths["Alder"]["Previous value"], deaths["Alder"]["Change"]) == ("not found", None)
    assert (people["Birch"]["Value"], people["Birch"]["Notes"]) == (
        "not disclosed",
        "2024 note: only a range",
    )
    assert trends_of(sheets)["Birch", 2024]["Employees"] == "not disclosed"
    assert [
        (row["Value"], row["Choice"], row["State"], row["Notes"])
        for row in sheets["figures"]
        if (row["Company"], row["Key figure id"]) == ("Birch", "scope1")
    ] == [
        (21_500, "chosen", "typed", "ann: erratum"),
        (20_500, "rival", "passed over", "ann: erratum"),
    ]
    assert [(row["Company"], row["Amount"]) for row in sheets["targets"]] == [("Alder", 30)]
    assert "waiting.txt" in [row["File"] for row in sheets["warnings"]]


@pytest.mark.parametrize("maker", ["export", "compare"])
def test_two_years_stand_side_by_side_with_the_earlier_reports_evidence(workspace, maker, tmp_path):
    sheets = written(workspace, maker, tmp_path / "a.xlsx")
    row = summary_of(sheets, "Employees")["Alder"]
    names = (
        "Year",
        "Value",
        "Previous year",
        "Previous value",
        "Change",
        "Review",
        "Previous review",
    )
    assert [row[name] for name in names] == [
        2024,
        150,
        2023,
        140,
        10,
        "accepted by ann",
        "not reviewed",
    ]
    assert row["Change (%)"] == pytest.approx(10 / 140)
    assert row["Previous source"].endswith("alder-2023.jsonl")
    for name in ("figures", "passages", "reports"):
        assert "alder-2023.jsonl" in {one["File"] for one in sheets[name]}


@pytest.mark.parametrize("maker", ["export", "compare"])
def test_a_year_without_a_report_is_marked_and_no_change_skips_a_report(maker, tmp_path):
    back = Line("In 2007, our Scope 1 emissions were 900 tCO2e.", "ghg", "figure")
    filings = [
        Filing("Ash", 2024, "Paper", [*states(2024, 800, 10), back]),
        Filing("Ash", 2023, "Paper", says(water=1)),
        Filing("Late", 2025, "Paper", [*states(2024, 600, 10), back]),
    ]
    with Workspace(build_peers(tmp_path / "w", filings)) as workspace:
        sheets = written(workspace, maker, tmp_path / "a.xlsx")
    ash, late = summary_of(sheets).values()
    assert (ash["Previous year"], ash["Previous value"], ash["Change"]) == (2023, "not found", None)
    assert (late["Year"], late["Previous year"], late["Change"]) == (2024, 2007, -300)
    years = [trends_of(sheets)["Ash", year] for year in (2024, 2023, 2007)]
    assert [(one["Own report"], one["Employees"]) for one in years] == [
        ("yes", 10),
        ("yes", "not found"),
        ("no", None),
    ]


@pytest.mark.parametrize("maker", ["export", "compare"])
def test_topics_narrow_the_key_figures(workspace, maker, tmp_path):
    sheets = written(workspace, maker, tmp_path / "a.xlsx", topics=["water", "safety"])
    assert {row["Key figure"] for row in sheets["summary"]} == {
        "Water withdrawal",
        "Work-related fatalities",
    }
    assert written(workspace, maker, tmp_path / "a.xlsx", topics="tax")["summary"] == []


def test_the_summary_has_every_company_and_follows_the_filters(workspace, tmp_path):
    def summary(**filters):
        rows = summary_of(written(workspace, "export", tmp_path / "a.xlsx", **filters))
        return {
            name: (row["Year"], row["Value"], row["Previous value"]) for name, row in rows.items()
        }

    whole = summary()
    assert (whole["Granite"], whole["stray.jsonl"]) == ((2024, "not found", None), (2022, 5, None))
    assert summary(years=2023) == {"Alder": (2023, 11_000, None)}
    assert summary(companies="alder", states="accepted") == {"Alder": (2024, 300, "not reviewed")}


def test_companies_and_years_are_repeatable(command, workspace):
    def files(*options):
        lines = command("export", "-w", workspace.folder, "--format", "jsonl", *options).out
        return {json.loads(line)["source"].removesuffix(".jsonl") for line in lines.splitlines()}

    both = "--company", "alder", "--company", "Birch"
    assert (
        files(*both)
        == files(*both, "--year", "2023", "--year", "FY24")
        == {"alder-2023", "alder-2024", "birch-2024"}
    )
    assert files(*both, "--year", "2024") == {"alder-2024", "birch-2024"}
    with pytest.raises(UsageError, match="Did you mean 'Birch'"):
        workspace.export(companies=["Alder", "Birk"])


def test_an_undone_correction_leaves_the_export(workspace, exported):
    def employees(**filters):
        rows = exported(workspace, "figures", companies="Birch", **filters)
        return [(row["value"], row["state"]) for row in rows if row["metric"] == "employees"]

    assert employees() == [(None, "not_disclosed"), (300, "passed_over")]
    assert employees(states="accepted") == employees(states="unreviewed") == []
    workspace.undo(reviewer="ann")
    assert employees() == employees(states="unreviewed") == [(300, "unreviewed")]


@pytest.mark.parametrize("what", ["findings", "figures", "targets"])
def test_parquet_has_the_rows_of_json_lines(workspace, exported, what, tmp_path):
    done, rows = workspace.export(tmp_path / "a.parquet", what=what), exported(workspace, what)
    assert done.count == len(rows) > 0
    assert read_table(tmp_path / "a.parquet").to_pylist() == rows


@pytest.mark.parametrize(("what", "name"), [("figures", "a.txt"), ("findings", "a.html")])
def test_pages_for_people_say_who_decided(workspace, what, name, tmp_path):
    workspace.export(tmp_path / name, what=what, companies="Birch")
    text = (tmp_path / name).read_text(encoding="utf-8")
    assert all(one in text for one in ("21,500", "typed by ann", "not disclosed"))
    assert ">unsure<" not in text


def test_targets_have_no_state(workspace):
    with pytest.raises(UsageError, match="Targets are not reviewed"):
        workspace.export(what="targets", states="accepted")


def test_the_comparison_as_a_workbook(workspace, tmp_path):
    comparison = esglean.compare(workspace)
    comparison.write(tmp_path / "a.xlsx")
    sheets = sheets_of(tmp_path / "a.xlsx")
    heat, places, risks = (
        {row["Company"]: row for row in sheets[name]}
        for name in ("heat map", "percentiles", "risk")
    )
    birch, risk = comparison.row("Birch"), "Disclosure risk (not conduct)"
    assert heat["Birch"]["Water"] == pytest.approx(birch.topics["water"].coverage)
    assert (heat["=Cedar"]["Water"], places["Birch"]["Water: coverage"]) == (0, 100)
    assert risks["Birch"][risk] == pytest.approx(birch.risk)
    assert risks["Granite"][risk] == places["Granite"]["Water: coverage"] == "too few peers"
    assert places["Birch"]["Employees"] == "not disclosed"
    method = {row["Subject"]: row["Note"] for row in sheets["method"]}
    assert (method["Formula"], method["Caveat"]) == (
        comparison.method.formula,
        comparison.method.caveat,
    )
    gaps = {(row["Company"], row["Topic"]) for row in sheets["gaps"]}
    assert gaps >= {("=Cedar", "Water"), ("Birch", "no gap"), ("Granite", "too few peers")}
    water = [row["Water"] for row in sheets["coverage trends"] if row["Company"] == "Alder"]
    assert water[::-1] == pytest.approx(comparison.row("Alder").topics["water"].trend)
    counted = sum(cell.passages for row in comparison.rows for cell in row.topics.values())
    latest = [row for row in sheets["passages"] if row["Year"] == 2024]
    assert sum(row["Passages"] for row in sheets["topics"]) == counted == len(latest)
    assert not [name for rows in sheets.values() for row in rows[:1] for name in row if "_" in name]


def test_the_comparison_as_parquet(workspace, tmp_path):
    esglean.compare(workspace).write(tmp_path / "a.parquet")
    rows = {
        (row["company"], row["id"]): row for row in read_table(tmp_path / "a.parquet").to_pylist()
    }
    assert (rows["Birch", "scope1"]["value"], rows["Birch", "scope1"]["state"]) == (21_500, "typed")
    assert rows["Alder", "scope1"]["trend"][0] == {"year": 2023, "value": 11_000}
    assert (rows["Granite", "water"]["value"], rows["Granite", "water"]["risk"]) == (0, None)


def test_a_large_comparison_lists_the_best_passages_and_says_so(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr("esglean.profiles.comparison.output.xlsx.MOST_PASSAGES", 5)
    esglean.compare(workspace).write(tmp_path / "a.xlsx")
    sheets = sheets_of(tmp_path / "a.xlsx")
    water = [row["Company"] for row in sheets["passages"] if row["Topic"] == "Water"]
    assert water == ["Alder"] * 4 + ["Birch"] * 3
    assert any("only the best 3" in row["Message"] for row in sheets["warnings"])


def test_a_figure_that_nobody_looked_for_is_not_called_not_found(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr("esglean.workspace.figures.searching._QUICK_UNITS", 0)
    (tmp_path / "own.toml").write_text('[metrics.ash]\nname = "Ash"\nunit = "t"\nnames = ["ash"]')
    workspace.figures.add_metrics(tmp_path / "own.toml", wait=False)
    esglean.compare(workspace).write(tmp_path / "a.xlsx")
    assert {row["Value"] for row in summary_of(sheets_of(tmp_path / "a.xlsx"), "Ash").values()} == {
        "not searched"
    }
    workspace.export(tmp_path / "a.xlsx")
    assert {row["Value"] for row in summary_of(sheets_of(tmp_path / "a.xlsx"), "Ash").values()} == {
        "not found"
    }
