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
        decide("Birch", 2024, "employees", "reject", **ann)
        workspace.receive(__file__, name="waiting.txt")
    return folder


@pytest.fixture
def workspace(built, tmp_path):
    with Workspace(shutil.copytree(built, tmp_path / "workspace")) as opened:
        yield opened


def summary_of(sheets):
    return {(row["company"], row["year"]): row for row in sheets["summary"]}


@pytest.mark.parametrize("maker", ["export", "compare"])
def test_corrections_show_in_the_workbook(workspace, maker, tmp_path):
    path = tmp_path / "a.xlsx"
    workspace.export(path) if maker == "export" else esglean.compare(workspace).write(path)
    sheets = sheets_of(path)
    alder, birch, cedar = (summary_of(sheets)[name, 2024] for name in ("Alder", "Birch", "=Cedar"))
    assert [
        (row[SCOPE_1], row["scope1 review"].split(";")[0]) for row in (alder, birch, cedar)
    ] == [
        (300, "picked by ann"),
        (21_500, "typed by ann"),
        (30_500, "not reviewed"),
    ]
    assert cedar["scope1 source"] == "p. 1, “30,500 tCO2e”, cedar.jsonl"
    assert (alder["Work-related fatalities"], alder["employees review"]) == (0, "accepted by ann")
    assert (birch["Employees"], birch["Work-related fatalities"]) == ("not disclosed", "not found")
    assert [
        (row["value"], row["choice"], row["state"], row["notes"])
        for row in sheets["figures"]
        if (row["company"], row["metric"]) == ("Birch", "scope1")
    ] == [
        (21_500, "chosen", "typed", "ann: erratum"),
        (20_500, "rival", "passed over", "ann: erratum"),
    ]
    assert [(row["company"], row["amount"]) for row in sheets["targets"]] == [("Alder", 30)]
    assert "waiting.txt" in [row["source"] for row in sheets["warnings"]]


def test_the_summary_has_every_company_and_follows_the_filters(workspace, tmp_path):
    def summary(**filters):
        workspace.export(tmp_path / "a.xlsx", **filters)
        return {
            key: row[SCOPE_1] for key, row in summary_of(sheets_of(tmp_path / "a.xlsx")).items()
        }

    assert summary().items() >= {("Granite", 2024): "not found", ("stray.jsonl", 2022): 5}.items()
    assert summary(year=2023) == {("Alder", 2023): 11_000}
    assert summary(company="alder", states="accepted") == {
        ("Alder", 2024): 300,
        ("Alder", 2023): "not reviewed",
    }


def test_an_undone_correction_leaves_the_export(workspace, exported):
    def employees(**filters):
        rows = exported(workspace, "figures", company="Birch", **filters)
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
    workspace.export(tmp_path / name, what=what, company="Birch")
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
        {row["company"]: row for row in sheets[name]}
        for name in ("heat map", "percentiles", "risk")
    )
    birch, risk = comparison.row("Birch"), "disclosure risk (not conduct)"
    assert heat["Birch"]["Water"] == pytest.approx(birch.topics["water"].coverage)
    assert (heat["=Cedar"]["Water"], places["Birch"]["Water"]) == (0, 100)
    assert risks["Birch"][risk] == pytest.approx(birch.risk)
    assert risks["Granite"][risk] == places["Granite"]["Water"] == "too few peers"
    assert places["Birch"]["Employees"] == "not disclosed"
    method = {row["subject"]: row["note"] for row in sheets["method"]}
    assert (method["Formula"], method["Caveat"]) == (
        comparison.method.formula,
        comparison.method.caveat,
    )
    gaps = {(row["company"], row["topic"]) for row in sheets["gaps"]}
    assert gaps >= {("=Cedar", "Water"), ("Birch", "no gap"), ("Granite", "too few peers")}
    trend = next(row for row in sheets["trends"] if row["company"] == "Alder")
    assert (trend["name"], trend["2023"], trend["2024"]) == ("Scope 1 emissions", 11_000, 300)
    counted = sum(cell.passages for row in comparison.rows for cell in row.topics.values())
    assert sum(row["passages"] for row in sheets["topics"]) == counted == len(sheets["passages"])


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
    water = [row["company"] for row in sheets["passages"] if row["topic"] == "water"]
    assert water == ["Alder"] * 3 + ["Birch"] * 3
    assert any("only the best 3" in row["message"] for row in sheets["warnings"])


def test_a_figure_that_nobody_looked_for_is_not_called_not_found(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr("esglean.workspace.figures.searching._QUICK_UNITS", 0)
    (tmp_path / "own.toml").write_text('[metrics.ash]\nname = "Ash"\nunit = "t"\nnames = ["ash"]')
    workspace.figures.add_metrics(tmp_path / "own.toml", wait=False)
    esglean.compare(workspace).write(tmp_path / "a.xlsx")
    assert {row["Ash (t)"] for row in sheets_of(tmp_path / "a.xlsx")["summary"]} == {"not searched"}
    workspace.export(tmp_path / "a.xlsx")
    assert {row["Ash (t)"] for row in sheets_of(tmp_path / "a.xlsx")["summary"]} == {"not found"}
