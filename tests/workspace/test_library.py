import json
import shutil
import sqlite3

import pytest

import esglean
from esglean import Failure, UsageError, Workspace, WorkspaceError
from esglean.reading import limits
from esglean.workspace import readings, upkeep
from tests.workspace.dumps import rows_of


def test_a_report_in_the_library_is_what_analyse_gives(tmp_path, fictional_pdf, fictional_report):
    with Workspace(tmp_path / "new", create=True) as workspace:
        (added,) = workspace.add(fictional_pdf, company="Brindlewick", year="FY25")
        stored = workspace.report(added.entry.id).report
    assert (added.entry.year, added.entry.state, added.entry.page_count) == (2025, "ready", 3)
    assert added.entry.file.read_bytes() == fictional_pdf.read_bytes()
    assert added.entry.file.stem == fictional_report.sha256
    assert added.entry.finding_count == len(fictional_report.findings())
    assert stored.initiatives == fictional_report.initiatives != ()
    assert stored.tables == fictional_report.tables
    for kept, fresh in zip(stored.units, fictional_report.units, strict=True):
        assert kept.scores == pytest.approx(fresh.scores, abs=1.1e-4)
        assert repr(kept).partition("scores")[0] == repr(fresh).partition("scores")[0]
        assert kept.kind == fresh.kind


def test_adding_again_changes_nothing(workspace, unit_files, tmp_path, caplog):
    before = rows_of(workspace.folder)
    copy = shutil.copy(unit_files["Alder Mills", 2024, "Paper"], tmp_path / "other name.jsonl")
    (added,) = workspace.add(copy, company="Another", year=2024)
    assert not added.is_new
    assert rows_of(workspace.folder) == before
    assert len(list(workspace.folder.glob("files/*/*"))) == 3
    assert "keeps the company Alder Mills. `esglean edit 1`" in caplog.text


def test_adding_again_fills_in_missing_details(workspace, unit_files):
    workspace.edit(1, company="", sector="")
    workspace.add(unit_files["Alder Mills", 2024, "Paper"], company="ALDER MILLS", sector="Pulp")
    assert (workspace.entry(1).company, workspace.entry(1).sector) == ("Alder Mills", "Pulp")


@pytest.mark.parametrize("step", ["store_reading", "carrying_over"])
def test_an_interrupted_add_resumes(empty_workspace, unit_files, workspace, monkeypatch, step):
    real, calls = getattr(upkeep, step), []

    def interrupted(*arguments):
        calls.append(result := real(*arguments))
        if len(calls) == 2:
            raise KeyboardInterrupt
        return result

    monkeypatch.setattr(upkeep, step, interrupted)
    with pytest.raises(KeyboardInterrupt):
        empty_workspace.add(unit_files.values())
    assert [one.state for one in empty_workspace.reports()] == ["ready", "waiting", "waiting"]
    assert empty_workspace.search("dividend").total == 0  # half a report is never shown
    assert not empty_workspace.is_up_to_date()
    assert [one.is_new for one in empty_workspace.add(unit_files.values())] == [False, True, True]
    assert empty_workspace.is_up_to_date()
    assert empty_workspace.search("water").total == workspace.search("water").total
    assert len(rows_of(empty_workspace.folder)["units"]) == len(rows_of(workspace.folder)["units"])


def test_bad_files_fail_alone_under_their_own_names(empty_workspace, unit_files, tmp_path):
    (fake := tmp_path / "fake.pdf").write_text("<!doctype html><title>404 Not Found</title>")
    (empty := tmp_path / "empty.pdf").touch()
    good = next(iter(unit_files.values()))
    *failures, added = empty_workspace.add([fake, empty, tmp_path / "missing.pdf", good])
    assert all(isinstance(one, Failure) and one.message.startswith(one.source) for one in failures)
    assert failures[0].source == str(fake)
    assert empty_workspace.reports() == [added.entry]
    assert list(empty_workspace.folder.glob("files/*/*")) == [added.entry.file]


def test_a_received_file_that_fails_stays_listed_with_its_error(empty_workspace, tmp_path):
    (upload := tmp_path / "upload").write_bytes(b"%PDF-1.4\n1 0 obj")
    empty_workspace.receive(upload, name="..\\..\\cut.pdf")
    empty_workspace.update()
    (entry,) = empty_workspace.reports()
    assert (entry.name, entry.state) == ("cut.pdf", "failed")
    with pytest.raises(UsageError, match=r"cut\.pdf: the PDF is cut off"):
        empty_workspace.report(entry.id)


def test_files_past_a_limit_are_refused(empty_workspace, unit_files, monkeypatch):
    file = next(iter(unit_files.values()))
    monkeypatch.setattr(readings, "MAX_UNITS", 4)
    assert "limit is 4" in empty_workspace.add(file)[0].message
    monkeypatch.setattr(limits, "MAX_PDF_BYTES", 10)
    assert "the limit is" in empty_workspace.add(file)[0].message


def test_a_file_of_several_reports_gives_one_entry_each(empty_workspace, jsonl):
    file = jsonl([{"report": name, "text": f"Water use in {name} fell."} for name in "aba"])
    assert [(one.entry.name, one.entry.unit_count) for one in empty_workspace.add(file)] == [
        ("a", 2),
        ("b", 1),
    ]
    assert not any(one.is_new for one in empty_workspace.add(file))


def test_a_folder_that_holds_the_workspace_adds_none_of_its_files(empty_workspace, tmp_path):
    (tmp_path / "notes.txt").write_text("We cut our water use by a fifth.")
    empty_workspace.add(tmp_path)
    assert [one.entry.name for one in empty_workspace.add(tmp_path)] == ["notes.txt"]


def test_removing_leaves_nothing_but_the_log(workspace, find):
    workspace.decide(find(workspace, "Water consumption").id, "water", "accept")
    entry = workspace.remove("alder-2025.jsonl")
    assert not entry.file.exists()
    assert workspace.search("dividend").total == 0
    assert {item.passage.report.id for item in workspace.queue(limit=1000)} == {1, 3}
    assert workspace.tally("water")["water"].accepted == 0
    assert len(list(workspace.folder.glob("cache/*/vectors/*"))) == 2
    assert [one.passages for one in workspace.decisions()] == [()]
    with sqlite3.connect(workspace.folder / "workspace.db") as db:
        db.execute("INSERT INTO search (search, rank) VALUES ('integrity-check', 1)")
        assert db.execute("SELECT count(*) FROM units").fetchone() == (14,)


def test_details_can_be_corrected(workspace):
    assert workspace.edit(1, year="2022/23").year == 2023
    assert workspace.entry(1).sector == "Paper"
    workspace.edit(1, company="ALDER mills")
    assert workspace.entry(2).company == "ALDER mills"
    workspace.edit(1, company="Birch")
    assert [workspace.entry(id).company for id in (1, 2)] == ["Birch", "ALDER mills"]
    assert workspace.search("freshwater", company="birch", year=2023).total == 1
    assert workspace.entry(workspace.entry(3).sha256[:10]).id == 3
    with pytest.raises(UsageError, match="no report '99'"):
        workspace.edit(99, year=2020)


@pytest.mark.parametrize("damage", ["deleted", "overwritten", "vectors"])
def test_the_cache_is_rebuilt(workspace, damage):
    before = workspace.queue("water")
    if damage == "overwritten":
        for file in workspace.folder.glob("cache/**/*.*"):
            file.write_bytes(b"nonsense" * 200)
    else:
        shutil.rmtree(
            next(workspace.folder.glob("cache" if damage == "deleted" else "cache/*/vec*"))
        )
    assert not workspace.is_up_to_date()
    assert workspace.search("freshwater").total == 1  # words need no scores
    workspace.update()
    assert workspace.is_up_to_date()
    assert workspace.queue("water") == before


def test_only_a_missing_or_empty_folder_becomes_a_workspace(tmp_path):
    with pytest.raises(WorkspaceError, match="no workspace here"):
        Workspace(tmp_path / "missing")
    assert not (tmp_path / "missing").exists()
    (file := tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(WorkspaceError, match="holds other files"):
        Workspace(tmp_path, create=True)
    with pytest.raises(WorkspaceError, match="a file"):
        Workspace(file, create=True)
    assert list(tmp_path.iterdir()) == [file]


def test_another_model_is_not_taken_silently(workspace):
    Workspace(workspace.folder, model="lexical").close()
    with pytest.raises(UsageError, match="uses the model lexical"):
        Workspace(workspace.folder, model="english")


def test_the_commands(command, tmp_path, unit_files):
    at, (first, second, _) = ("-w", tmp_path / "new"), unit_files.values()
    assert command("add", first, *at).code == command("add", first, "--year", "x", *at).code == 2
    assert not at[1].exists()
    (manifest := tmp_path / "list.csv").write_text(
        f"File;Company;Year\n{first};=Alder;2024\n{second};=Alder;2025\ngone.pdf;Birch;2025\n"
    )
    added = command("add", "--manifest", manifest, "--model", "lexical", *at)
    assert (added.code, added.out) == (1, "")
    assert "gone.pdf: no such file" in added.err
    assert "Added 2 reports" in added.err
    assert "1 was there already" in command("add", first, "--company=x", "--year=2024", *at).err
    assert command("edit", 1, "--sector", "Paper", *at).code == 0
    (hit,) = json.loads(command("search", "freshwater", "--format", "json", *at).out)["hits"]
    assert [hit[key] for key in ("company", "year", "sector", "page")] == [
        "=Alder",
        2024,
        "Paper",
        1,
    ]
    assert command("search", "dividend", "--format", "csv", *at).out.count("\n'=Alder,2025") == 1
    assert "cubic metres" in command("search", "freshwater", "fell", *at).out
    nothing = command("search", "zebra", *at)
    assert (nothing.code, nothing.out) == (0, "")
    assert "No passage in the library has “zebra”" in nothing.err
    assert command("list", "-o", at[1] / "workspace.db", "--format", "csv", *at).code == 2
    assert command("remove", 1, 77, *at).code == 2
    assert command("remove", 1, *at).code == 0
    assert "Read 1 report" in command("update", "--reread", "all", *at).err
    assert [
        json.loads(line)["report"]
        for line in command("list", "--format=jsonl", *at).out.splitlines()
    ] == [2]
    assert "alder-2025.jsonl" in command("list", *at).out
    assert esglean.Workspace(at[1]).is_up_to_date()
