import csv
import json
import shutil
from dataclasses import replace

import pypdfium2
import pytest

import esglean
from esglean.export.rows import columns_of
from esglean.export.selection import Selection
from esglean.report import ReportWarning
from esglean.workspace import library
from tests.export.samples import sheets_of


def starts(rows):
    return {(row["topic"], row["text"][:8]) for row in rows}


def test_without_decisions_the_rows_are_those_of_analyse(workspace, unit_files, exported, tmp_path):
    file = next(iter(unit_files.values()))
    esglean.write(esglean.analyse(file, model="lexical"), tmp_path / "analysed.jsonl")
    expected = list(map(json.loads, (tmp_path / "analysed.jsonl").read_text().splitlines()))
    rows = exported(workspace, report=1)
    assert len(rows) == len(expected) > 3
    for row, analysed in zip(rows, expected, strict=True):
        assert row.items() >= (analysed | {"source": "alder-2024.jsonl"}).items()
        assert (row["company"], row["year"], row["state"]) == ("Alder Mills", 2024, "unreviewed")


def test_a_decision_overrides_the_model(reviewed, exported):
    rows = {(row["topic"], row["text"][:8]): row for row in exported(reviewed)}
    assert ("water", "We built") not in rows
    assert rows["waste", "Revenue "]["score"] < 0.1
    assert rows["money", "Revenue "]["score"] is None
    fresh = rows["water", "Freshwat"]
    assert (fresh["state"], fresh["reviewer"], fresh["kind"]) == ("accepted", "analyst", "action")
    assert fresh["notes"] == ["analyst: =see\nthe table", "second-analyst: agreed"]
    assert (fresh["initiative"], fresh["initiative_score"], fresh["sdgs"]) == (1, None, [6, 12])

    rejected = exported(reviewed, states="rejected")
    assert starts(rejected) == {("water", "We built"), ("water", "Les émis")}
    assert starts(exported(reviewed, states=["disputed"])) == {("water", "We built")}
    assert len(exported(reviewed, states="all")) == len(rows) + 2


def test_initiatives(reviewed, exported):
    rows = exported(reviewed, "initiatives", states="all")
    assert [(row["initiative"], row["unit_ids"], row["state"], row["score"]) for row in rows] == [
        (1, [1, 2], "accepted", None),
        (None, [4], "rejected", None),
    ]
    assert exported(reviewed, "initiatives", topics="energy") == []


def test_filters(reviewed, exported):
    assert {row["source"] for row in exported(reviewed, companies="alder mills", years="FY25")} == {
        "alder-2025.jsonl"
    }
    assert {row["company"] for row in exported(reviewed, sector="energy")} == {"Société Céleste"}
    assert starts(exported(reviewed, topics="money")) == {("money", "Revenue ")}


def test_csv_is_safe_for_excel(reviewed, tmp_path):
    reviewed.edit(1, company="=cmd()")
    reviewed.export(tmp_path / "out.csv", states="all")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert tuple(rows[0])[:14] == columns_of(Selection(()))
    assert "'=cmd()" in {row["company"] for row in rows}
    assert {"second-analyst: Équipement 水", "analyst: =see the table; second-analyst: agreed"} < {
        row["notes"] for row in rows
    }


@pytest.mark.parametrize("what", ["findings", "initiatives"])
@pytest.mark.parametrize("name", ["out.txt", "out.html", "out.json"])
def test_other_formats(reviewed, tmp_path, what, name):
    assert reviewed.export(tmp_path / name, what=what).count > 0
    text = (tmp_path / name).read_text(encoding="utf-8")
    assert "Freshwater withdrawal" in text
    assert "accepted" in text


def test_highlighted_copies_are_named_after_their_reports(workspace, fictional_pdf, find, tmp_path):
    workspace.add(fictional_pdf)
    first = next(one for one in workspace.report(4).passages if not one.unit.topics)
    workspace.decide(first.id, "water", "accept")
    done = workspace.export(tmp_path / "copies", format="pdf", states="accepted")
    assert done.count == 1
    assert "Left out, as not PDFs: alder-2025.jsonl" in done.warnings[-1]
    with pypdfium2.PdfDocument(tmp_path / "copies" / "brindlewick.highlighted.pdf") as copy:
        assert pypdfium2.raw.FPDFPage_GetAnnotCount(copy[first.unit.page - 1]) == 1


def test_what_is_missing_is_said(reviewed, empty_workspace, jsonl, tmp_path):
    out = tmp_path / "out.csv"
    assert "The library is empty" in empty_workspace.export(out).warnings[0]
    assert "No report fits" in reviewed.export(out, years=1999).warnings[0]
    reviewed.receive(jsonl([{"text": "We saved water."}], "new.jsonl"))
    shutil.rmtree(reviewed.folder / "cache")
    done = reviewed.export(out)
    assert done.count == 3
    assert "not read yet, or unreadable: new.jsonl" in done.warnings[0]
    assert "3 reports not scored yet" in done.warnings[1]
    assert reviewed.export(out, what="initiatives").count == 1
    assert reviewed.export(tmp_path / "out.html").count == 0


def test_the_readers_warnings_are_counted_and_never_lost(workspace, tmp_path, monkeypatch):
    entries, blank = library.entries, (ReportWarning(message="The page is blank.", pages=(2,)),)
    monkeypatch.setattr(
        library, "entries", lambda view: [replace(one, warnings=blank) for one in entries(view)]
    )
    (line,) = workspace.export(tmp_path / "a.csv").warnings
    assert ("3 reports gave 3 warnings" in line, "esglean list" in line) == (True, True)
    (line,) = workspace.export(tmp_path / "a.xlsx").warnings
    messages = [row["Message"] for row in sheets_of(tmp_path / "a.xlsx")["warnings"]]
    assert ("sheet 'warnings'" in line, messages.count("The page is blank.")) == (True, 3)
    (line,) = workspace.export(tmp_path / "a.csv", sector="energy").warnings
    assert "The page is blank." in line


def test_the_workspace_is_never_overwritten(workspace, tmp_path):
    (tmp_path / "link.csv").symlink_to(workspace.folder / "workspace.db")
    for target in (tmp_path / "link.csv", workspace.entry(1).file, workspace.folder / "models/a"):
        with pytest.raises(esglean.UsageError, match="keeps its own files there"):
            workspace.export(target, format="csv")
    assert workspace.export(workspace.folder / "findings.csv").count


def test_a_stopped_export_leaves_the_old_file(workspace, tmp_path):
    def stop(stage, done, total):
        if done == 2:
            raise KeyboardInterrupt

    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        workspace.export(tmp_path / "out.csv", progress=stop)
    assert (tmp_path / "out.csv").read_text() == "old"


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["decision"], "Did you mean 'decisions'"),
        (["training", "-o", "a.csv"], "End it in .jsonl"),
        (["decisions", "--state", "accepted"], "Leave out --state"),
        (["--state", "done"], "Unknown state 'done'"),
        (["--state", "all", "--format", "html"], "would look like the others"),
        (["--company", "Aldr Mills"], "Did you mean 'Alder Mills'"),
    ],
)
def test_wrong_arguments(workspace, command, arguments, problem):
    outcome = command("export", "-w", workspace.folder, *arguments)
    assert (outcome.code, outcome.out) == (2, "")
    assert problem in outcome.err
